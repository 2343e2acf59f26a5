// The parent's menu: the family, and each child's settings.

import { button } from "../../parts/controls.js";
import { Copyable } from "../../parts/copyable.js";
import { useAttempt, useRequest } from "../../parts/requests.js";
import { navigate } from "../../parts/router.js";
import { h } from "../../vendor/preact.js";
import { enrol, familyKey, listChildren } from "./api.js";
import { Bar, NameForm, Problem } from "./frame.js";
import { language, words } from "./language.js";
import { fullSummary } from "./settings.js";

/** @param {import("./frame.js").ScreenProps} props */
export function ParentsPage({ onSwitch }) {
  const [{ value: children, error }, work, text] = [useRequest(listChildren, [language()]), useAttempt(), words()];
  /** @param {string} name */
  const onName = (name) => work.attempt(async () => navigate(`/calculator/settings/${(await enrol(name)).id}`));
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
      children?.map(line),
      h(NameForm, { label: text.addChild, action: text.add, onName }),
      h(Problem, { error: error ?? work.error }),
      h(
        "details",
        null,
        h("summary", null, text.otherDevice),
        h("div", { class: "fields" }, h("p", null, text.familyNote), familyLink()),
      ),
    ),
  ];
}

const familyLink = () =>
  h(Copyable, {
    title: words().familyLink,
    text: `${location.origin}/calculator/family#${familyKey()}`,
    rows: 2,
    labels: words().copying,
  });

/** @param {string} key */
function joinFamily(key) {
  familyKey(key);
  navigate("/calculator", { replace: true });
}

/**
 * The screen that a family's link opens. The key is in the fragment, so that it reaches no server's log.
 * @param {import("./frame.js").ScreenProps} props
 */
export function FamilyPage({ onSwitch }) {
  const [key, text] = [location.hash.slice(1), words()];
  const { value: isAsking, error } = useRequest(async () => {
    if (!/^\w+$/.test(key) || (await listChildren(key)).length === 0) throw new Error(words().noFamily);
    return (key !== familyKey() && (await listChildren()).length > 0) || joinFamily(key);
  }, [key]);
  return [
    h(Bar, { title: text.familyLink, onSwitch }),
    h(Problem, { error }),
    isAsking &&
      h(
        "div",
        { class: "sheet" },
        h("p", null, text.joinNote),
        familyLink(),
        button(text.join, () => joinFamily(key), { class: "primary" }),
      ),
  ];
}
