// The one list of this person's tables, rooms, logs and rule files.

import { WayBack } from "../parts/confirm.js";
import { button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { EntryList } from "../parts/entry-list.js";
import { IconButton } from "../parts/icons.js";
import { hostToken, isLoopback } from "../parts/person.js";
import { Problem, useAttempt } from "../parts/requests.js";
import { useTitle } from "../parts/router.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { UseOnAnotherDevice } from "./device.js";

/** @import { Entry } from "../apps/page" */

/** @param {{ mine: import("./mine.js").Mine }} props */
export function MyGames({ mine: { entries, error, refresh } }) {
  useTitle("My games");
  const [asked, setAsked] = useState(/** @type {Entry | null} */ (null));
  const [removed, setRemoved] = useState(/** @type {Entry | null} */ (null));
  const deletion = useAttempt();

  /** @type {(entry: Entry, isRemoved: boolean) => void} */
  const remove = (entry, isRemoved) => {
    entry.setRemoved?.(isRemoved);
    setAsked(null);
    setRemoved(isRemoved ? entry : null);
    refresh();
  };
  /** @param {Entry} entry */
  const deleteForGood = (entry) => {
    setAsked(null);
    deletion.attempt(async () => entry.delete?.().then(refresh));
  };
  /** @param {Entry} entry */
  const beside = (entry) =>
    h(IconButton, {
      name: "close",
      label: `Remove ${entry.title} ${entry.company ?? ""}`.trim(),
      onClick: () => setAsked(entry),
    });
  /** @type {(title: string, test: (entry: Entry) => unknown) => import("../vendor/preact").ComponentChild} */
  const list = (title, test) => h(EntryList, { title, entries: entries?.filter(test), beside });

  const mayBeHost = isLoopback(location.origin) && !hostToken();
  return h(
    "div",
    { class: "sheet my-games" },
    h("div", { class: "heading" }, h("h1", null, "My games"), h(UseOnAnotherDevice, null)),
    h(Problem, { error: deletion.error || error }),
    entries?.length === 0 && [
      h("p", null, "There are none yet. ", h("a", { href: "/" }, "Choose a game"), "."),
      mayBeHost &&
        h(
          "small",
          null,
          "If you played in another browser here, open the lab's address that Quadrille printed as it started.",
        ),
    ],
    list("Waiting for you", ({ isWaiting }) => isWaiting),
    list("Under way", ({ isWaiting, isOver, isRules }) => !isWaiting && !isOver && !isRules),
    list("Your own rules", ({ isRules }) => isRules),
    list("Finished", ({ isWaiting, isOver }) => !isWaiting && isOver),
    removed &&
      h(WayBack, { label: "Put it back", onBack: () => remove(removed, false) }, `${removed.title} is off the list.`),
    asked &&
      h(
        Dialog,
        { title: `Remove ${asked.title}?`, onClose: () => setAsked(null) },
        h(
          "div",
          { class: "fields" },
          h("p", null, "If you take it off the list, it stays as it is, and comes back when you open its link."),
          asked.delete &&
            h(
              "p",
              null,
              asked.isRules
                ? "If you delete it, all its versions are gone for good. Links and games that you made from it keep their rules."
                : "If you delete it, it is gone for good, for anybody who has its link too.",
            ),
          h(
            "div",
            { class: "buttons" },
            button("Take it off the list", () => remove(asked, true), { class: "primary" }),
            asked.delete && button("Delete it", () => deleteForGood(asked)),
          ),
        ),
      ),
  );
}
