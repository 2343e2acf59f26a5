// Where "Is it fair?" leads. The host gets the lab's form, filled in, and anybody else a small study.

import { startSmallStudy } from "../api.js";
import { useStableValue } from "../parts/hooks.js";
import { keyOf } from "../parts/owner.js";
import { hostToken } from "../parts/person.js";
import { Problem, useRequest } from "../parts/requests.js";
import { navigate, useTitle } from "../parts/router.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { openForm } from "./draft.js";

/** @param {{ game: import("../games/page").Game }} props */
export function IsItFair({ game }) {
  useTitle(`Is ${game.title} fair?`);
  const options = useStableValue(Object.fromEntries(new URLSearchParams(location.search)));
  const { value: address, error } = useRequest(async () => {
    if (!hostToken()) return `/lab/${(await startSmallStudy(game.name, options, keyOf("studies"))).id}`;
    openForm(game.name, options);
    return "/lab";
  }, [game, options]);
  useEffect(() => {
    if (address) navigate(address, { replace: true });
  }, [address]);
  return h(
    "div",
    { class: "sheet" },
    h("h1", null, `Is ${game.title} fair?`),
    error ? h(Problem, { error }) : h("p", { role: "status" }, "Setting the bots up…"),
  );
}
