// The exam: a curtain, one question and a number pad.

import { button } from "../../parts/controls.js";
import { useRedraw } from "../../parts/hooks.js";
import { Icon, IconButton } from "../../parts/icons.js";
import { useShortcuts } from "../../parts/keys.js";
import { useAttempt, useRequest } from "../../parts/requests.js";
import { useStored } from "../../parts/storage.js";
import { useMemo, useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { beginExam, getChild } from "./api.js";
import { Curtained } from "./curtain.js";
import { ExamSession } from "./exam-session.js";
import { Bar, Problem } from "./frame.js";
import { language, words } from "./language.js";
import { caption } from "./pictures.js";
import { chime, wakeSound } from "./sound.js";

/** @import { ChildView, Grade } from "./messages.generated" */

const KEYS = [..."123456789", "backspace", "0", "enter"];

/** @param {import("./frame.js").ScreenProps} props */
export function ExamPage({ path: [id = ""], onSwitch }) {
  const { value: child, error } = useRequest(
    () => getChild(id).then((one) => (one.exam ? one : beginExam(id))),
    [id, language()],
  );
  const [hasSound, setSound] = useStored("calculator.sound", true);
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
  const session = useMemo(() => new ExamSession(start, () => {}), [start]);
  session.onChange = (marked) => {
    if (marked && hasSound) chime(marked.child.exam?.result ? "finished" : marked.is_right ? "right" : "miss");
    redraw();
  };
  /** @param {string} key */
  const press = (key) => {
    if (hasSound) wakeSound();
    session.press(key);
  };
  useShortcuts(Object.fromEntries(KEYS.map((key) => [key, () => press(key)])), { repeats: true });
  const { id, exam } = session.child;
  const onAgain = () => work.attempt(async () => setStart(await beginExam(id)));
  if (!exam)
    return [
      h("p", { class: "calculator-foot", role: "status" }, words().examEnded),
      h("p", { class: "calculator-foot" }, button(words().play, onAgain, { class: "go" })),
      h(Problem, { error: work.error }),
    ];
  return h(
    "div",
    { class: "exam", "data-ready": session.isReady },
    h("div", { class: "exam-picture" }, h(Curtained, { name: exam.picture, lifted: exam.lifted })),
    h(
      "div",
      { class: "exam-panel" },
      exam.result
        ? h(Result, { id, picture: exam.picture, result: exam.result, isReady: session.isReady, onAgain })
        : [h(Question, { session }), h(Pad, { session, press })],
    ),
    h(Problem, { error: session.error || work.error }),
  );
}

/** @param {{ session: ExamSession }} props */
function Question({ session: { child, typed, mood, correction } }) {
  const text = words();
  const remarks = {
    "": [""],
    empty: [text.typeFirst],
    waiting: [text.checking],
    early: [text.lookFirst],
    right: text.praise,
    miss: text.comfort,
  }[mood];
  const [question = "", answer = ""] = correction ? correction.split(" = ") : [child.exam?.question ?? "", typed];
  const digits = question.replace(/\D/g, "").length + Math.max(2, answer.length);
  const style = { "--digits": Math.max(5, digits) };
  return h(
    "div",
    { class: "exam-card", "data-mood": mood, "data-revision": child.revision },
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

/** @param {{ session: ExamSession, press: (key: string) => void }} props */
function Pad({ session: { isReady, correction }, press }) {
  const text = words();
  /** The keys are never `disabled`, since the session must hear those that it ignores. @param {string} key */
  const pad = (key) => {
    const onClick = () => press(key);
    if (key === "enter")
      return button(h(Icon, { name: correction ? "arrow" : "check" }), onClick, {
        class: "go",
        "aria-disabled": !isReady,
        "aria-label": correction ? text.next : text.check,
      });
    const more = { "aria-disabled": !isReady || correction !== "", "data-repeats": true };
    if (key === "backspace") return button(h(Icon, { name: "erase" }), onClick, { ...more, "aria-label": text.erase });
    return button(key, onClick, more);
  };
  // A click must not take the focus, or Enter would type that digit again.
  return h(
    "fieldset",
    { class: "exam-pad", "aria-label": text.pad, onMouseDown: (event) => event.preventDefault() },
    KEYS.map(pad),
  );
}

/** @param {{ id: number, picture: string, result: Grade, isReady: boolean, onAgain: () => void }} props */
function Result({ id, picture, result, isReady, onAgain }) {
  const text = words();
  return h(
    "div",
    { class: "exam-result" },
    h(
      "div",
      { role: "status" },
      h("h2", null, caption(picture)),
      h("p", { class: "medal" }, h("span", { class: "visually-hidden" }, `${text.yourGrade}: `), result.grade),
      h("p", { class: "exam-stars", "aria-hidden": true }, "★".repeat(result.grade).padEnd(5, "☆")),
      h("p", null, h("strong", null, text.verdicts[result.grade - 2])),
      h("p", null, `${text.atFirstTry}: ${text.score(result)}`),
    ),
    h(
      "div",
      // These appear where the keys were, so a late tap on a key would sweep away the grade.
      { class: "buttons", inert: !isReady },
      button(text.again, onAgain, { class: "go" }),
      h("a", { class: "button", href: `/calculator/gallery/${id}` }, text.gallery),
    ),
  );
}
