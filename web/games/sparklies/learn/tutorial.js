import { useTitle } from "../../../parts/router.js";
import { useStored } from "../../../parts/storage.js";
import { useState } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";
import { Challenge, challengeOf } from "./challenge.js";
import { LESSONS } from "./lessons.js";

/** If the address names no lesson, it shows the first one that is not done. @param {{ path: string[] }} props */
export function Tutorial({ path: [name] }) {
  const [done, setDone] = useStored("sparklies.lessons", /** @type {string[]} */ ([]));
  const [lesson] = useState(
    LESSONS.find((lesson) => (name ? lesson.name === name : !done.includes(lesson.name))) ?? LESSONS[0],
  );
  useTitle("Sparklies tutorial");
  if (!lesson) return null;
  const index = LESSONS.indexOf(lesson);
  const following = LESSONS[index + 1];
  const links = LESSONS.map(({ name, title }, at) => {
    const label = `${at + 1}. ${title}${done.includes(name) ? " (done)" : ""}`;
    const marks = {
      "aria-label": label,
      title: label,
      "aria-current": at === index,
      class: done.includes(name) ? "done" : "",
    };
    return h("a", { href: `/sparklies/tutorial/${name}`, ...marks }, done.includes(name) ? "✓" : at + 1);
  });
  const next = following
    ? h("a", { class: "button primary", href: `/sparklies/tutorial/${following.name}` }, "Next")
    : [
        h("a", { class: "button primary", href: "/new/sparklies" }, "Play a game"),
        h("a", { class: "button", href: "/sparklies/puzzles" }, "Try the puzzles"),
      ];
  return h(
    "div",
    { class: "sheet learning" },
    h("nav", { class: "progress", "aria-label": "Lessons" }, links),
    h(
      Challenge,
      { ...challengeOf(lesson), next, onSolved: () => setDone([...new Set([...done, lesson.name])]) },
      h("h1", null, lesson.title),
      h("p", null, lesson.text),
    ),
  );
}
