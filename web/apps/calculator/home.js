// Calculator's first screen: a card for each child.

import { button } from "../../parts/controls.js";
import { useAttempt, useRequest } from "../../parts/requests.js";
import { h } from "../../vendor/preact.js";
import { enrol, listChildren } from "./api.js";
import { Curtained } from "./curtain.js";
import { Bar, NameForm, Problem, startExam } from "./frame.js";
import { language, words } from "./language.js";
import { PICTURE_COUNT } from "./pictures.js";

/** @param {import("./frame.js").ScreenProps} props */
export function HomePage({ onSwitch }) {
  const [{ value: children, error }, work, text] = [useRequest(listChildren, [language()]), useAttempt(), words()];
  const onName = (/** @type {string} */ name) => work.attempt(async () => startExam((await enrol(name)).id));
  const teaser = h(Curtained, { name: "fox", lifted: 0.34 });
  /** @param {import("./messages.generated").ChildView} child */
  const card = ({ id, name, exam, gallery }) =>
    h(
      "section",
      { class: "pupil", "aria-label": name },
      exam ? h(Curtained, { name: exam.picture, lifted: exam.lifted }) : teaser,
      h("h2", null, name),
      h("p", null, text.won(gallery.length, PICTURE_COUNT)),
      h(
        "div",
        { class: "buttons" },
        button(exam?.question ? text.goOn : text.play, () => work.attempt(() => startExam(id)), { class: "go" }),
        h("a", { class: "button", href: `/calculator/gallery/${id}` }, text.gallery),
      ),
    );
  return [
    h(Bar, { title: text.title, back: null, onSwitch }),
    h(
      "div",
      { class: "pupils" },
      children?.map(card),
      children?.length === 0 &&
        h(
          "section",
          { class: "pupil" },
          teaser,
          h("h2", null, text.tagline),
          h(NameForm, { label: text.yourName, action: text.play, onName }),
        ),
    ),
    h(Problem, { error: error ?? work.error }),
    h("p", { class: "calculator-foot" }, h("a", { class: "button", href: "/calculator/parents" }, text.forParents)),
  ];
}
