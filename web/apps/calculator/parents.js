// The parent's menu: the family, and each child's settings.

import { WayBack } from "../../parts/confirm.js";
import { button } from "../../parts/controls.js";
import { OtherDevice } from "../../parts/other-device.js";
import { addKey, removeKey } from "../../parts/owner.js";
import { useAttempt, useRequest } from "../../parts/requests.js";
import { navigate, navigateAfter } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { childrenOf, enrol, FAMILY, listFamilies } from "./api.js";
import { Bar, NameForm, Problem } from "./frame.js";
import { language, words } from "./language.js";
import { fullSummary } from "./settings.js";

/** @param {import("./frame.js").ScreenProps} props */
export function ParentsPage({ onSwitch }) {
  const [left, setLeft] = useState("");
  const [{ value: families, error }, work, text] = [
    useRequest(listFamilies, [language(), left]),
    useAttempt(),
    words(),
  ];
  /** @type {(key: string, isMember: boolean) => void} */
  const setMember = (key, isMember) => {
    (isMember ? addKey : removeKey)(FAMILY, key);
    setLeft(isMember ? "" : key);
  };
  /** @param {{ key: string, children: { name: string }[] }} family */
  const link = ({ key, children }) => {
    const isOnly = families?.length === 1;
    const title = isOnly ? text.familyLink : children.map(({ name }) => name).join(", ");
    const path = `/calculator/family#${key}`;
    return [
      h(OtherDevice, { title, path, note: text.familyNote, words: text.sharing, copyLabels: text.copying }),
      !isOnly &&
        h(
          "p",
          null,
          button(text.leaveFamily, () => setMember(key, false), { class: "link" }),
        ),
    ];
  };
  /** @param {string} name */
  const onName = (name) =>
    work.attempt(() => navigateAfter(async () => `/calculator/settings/${(await enrol(name)).id}`));
  /** @param {import("./messages.generated").ChildView} child */
  const line = ({ id, name, settings }) =>
    h(
      "section",
      { class: "family-line", "aria-label": name },
      h("div", null, h("h2", null, name), h("small", null, fullSummary(settings))),
      h("a", { class: "button", href: `/calculator/settings/${id}` }, text.settings),
      h("a", { class: "button", href: `/calculator/diary/${id}` }, text.diary),
    );
  return [
    h(Bar, { title: text.forParents, onSwitch }),
    h(
      "div",
      { class: "sheet" },
      families?.flatMap(({ children }) => children).map(line),
      h(NameForm, { label: text.addChild, action: text.add, onName }),
      h(Problem, { error: error ?? work.error }),
      families &&
        families.length > 0 &&
        h("details", null, h("summary", null, text.otherDevice), h("div", { class: "fields" }, families.map(link))),
      left && h(WayBack, { label: text.comeBack, onBack: () => setMember(left, true) }, text.hasLeft),
    ),
  ];
}

/**
 * The screen that a family's link opens. The key is in the fragment, so that it reaches no server's log.
 * @param {import("./frame.js").ScreenProps} props
 */
export function FamilyPage({ onSwitch }) {
  const [key, text] = [location.hash.slice(1), words()];
  const { error } = useRequest(async () => {
    if (!/^\w+$/.test(key) || (await childrenOf(key)).length === 0) throw new Error(words().noFamily);
    addKey(FAMILY, key);
    navigate("/calculator", { replace: true });
  }, [key]);
  return [h(Bar, { title: text.familyLink, onSwitch }), h(Problem, { error })];
}
