// The exam: a curtain, one question and a number pad.

import { button } from "../../parts/controls.js";
import { useRedraw } from "../../parts/hooks.js";
import { Icon, IconButton } from "../../parts/icons.js";
import { useShortcuts } from "../../parts/keys.js";
import { useRemembered } from "../../parts/remembered.js";
import { Problem, useAnswer, useAttempt } from "../../parts/requests.js";
import { useMemo, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { beginExam, getChild } from "./api.js";
import { Curtained } from "./curtain.js";
import { Bar } from "./frame.js";
import { words } from "./language.js";
import { caption } from "./pictures.js";
import { Sitting } from "./sitting.js";
import { chime, wakeSound } from "./sound.js";

/** @import { ChildView, Grade } from "./messages.generated" */

const KEYS = [..."123456789", "backspace", "0", "enter"];

/** @param {import("./frame.js").ScreenProps} props */
export function ExamPage({ path: [id = ""], onSwitch }) {
  const { value: child, error } = useAnswer(() => getChild(id).then((one) => (one.exam ? one : beginExam(id))), [id]);
  const [hasSound, setSound] = useRemembered("calculator.sound", true);
  const text = words();
  const toggle = { label: text.sound, "aria-pressed": hasSound, onClick: () => setSound(!hasSound) };
  return [
    h(
      Bar,
      { title: child?.name ?? text.title, onSwitch },
      h(IconButton, { name: hasSound ? "sound" : "silence", ...toggle }),
    ),
    h(Problem, { error }),
    child && h(Exam, { first: child, hasSound }),
  ];
}

/** @param {{ first: ChildView, hasSound: boolean }} props */
function Exam({ first, hasSound }) {
  const [start, setStart] = useState(first);
  const redraw = useRedraw();
  const work = useAttempt();
  const sitting = useMemo(() => new Sitting(start, () => {}), [start]);
  sitting.onChange = (marked) => {
    if (marked && hasSound) chime(marked.child.exam?.result ? "finished" : marked.is_right ? "right" : "miss");
    redraw();
  };
  /** @param {string} key */
  const press = (key) => {
    if (hasSound) wakeSound();
    sitting.press(key);
  };
  useShortcuts(Object.fromEntries(KEYS.map((key) => [key, () => press(key)])));
  const { id, exam } = sitting.child;
  const onAgain = () => work.attempt(async () => setStart(await beginExam(id)));
  // A parent has ended it, in another window.
  if (!exam) return h("p", { class: "calculator-foot" }, button(words().play, onAgain, { class: "go" }));
  return h(
    "div",
    { class: "exam" },
    h("div", { class: "exam-stage" }, h(Curtained, { name: exam.picture, lifted: exam.lifted })),
    h(
      "div",
      { class: "exam-desk" },
      exam.result
        ? h(Result, { id, picture: exam.picture, result: exam.result, onAgain })
        : [h(Question, { sitting }), h(Pad, { isPaused: sitting.solved !== "", press })],
      h(Problem, { error: sitting.error || work.error }),
    ),
  );
}

/** @param {{ sitting: Sitting }} props */
function Question({ sitting: { child, typed, mood, solved } }) {
  const text = words();
  const remarks = { "": [""], empty: [text.typeFirst], right: text.praise, miss: text.comfort }[mood];
  const [question = "", answer = ""] = solved ? solved.split(" = ") : [child.exam?.question ?? "", typed];
  const digits = question.replace(/\D/g, "").length + Math.max(2, answer.length);
  const style = { "--digits": Math.max(5, digits) };
  return h(
    "div",
    { class: "exam-slate", "data-mood": mood, "data-revision": child.revision },
    h(
      "p",
      { class: "exam-sum", style, "aria-live": "polite", "aria-atomic": true },
      h("span", null, question),
      " = ",
      h("b", null, answer || h("i", null, "?")),
    ),
    h("p", { class: "exam-remark", role: "status" }, remarks[child.revision % remarks.length]),
  );
}

/** @param {{ isPaused: boolean, press: (key: string) => void }} props */
function Pad({ isPaused, press }) {
  const text = words();
  /** @param {string} key */
  const pad = (key) => {
    const onClick = () => press(key);
    if (key === "enter")
      return button(h(Icon, { name: isPaused ? "arrow" : "tick" }), onClick, {
        class: "go",
        "aria-label": isPaused ? text.next : text.check,
      });
    if (key === "backspace")
      return button(h(Icon, { name: "erase" }), onClick, { disabled: isPaused, "aria-label": text.erase });
    return button(key, onClick, { disabled: isPaused });
  };
  // A click must not take the focus, or Enter would type that digit again.
  return h(
    "fieldset",
    { class: "exam-pad", "aria-label": text.pad, onMouseDown: (event) => event.preventDefault() },
    KEYS.map(pad),
  );
}

/** @param {{ id: number, picture: string, result: Grade, onAgain: () => void }} props */
function Result({ id, picture, result, onAgain }) {
  const text = words();
  return h(
    "div",
    { class: "exam-result" },
    h(
      "div",
      { role: "status" },
      h("h2", null, caption(picture)),
      h("p", { class: "medal" }, h("span", { class: "unseen" }, `${text.yourGrade}: `), result.grade),
      h("p", { class: "exam-stars", "aria-hidden": true }, "★".repeat(result.grade).padEnd(5, "☆")),
      h("p", null, h("strong", null, text.verdicts[result.grade - 2])),
      h("p", null, `${text.atFirstTry}: ${text.score(result)}`),
    ),
    h(
      "div",
      { class: "buttons" },
      button(text.again, onAgain, { class: "go" }),
      h("a", { class: "button", href: `/calculator/gallery/${id}` }, text.gallery),
    ),
  );
}
