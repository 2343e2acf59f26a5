// A child's diary: a chart of progress, the facts most often missed, and every grade.

import { button } from "../../parts/controls.js";
import { download, fileStem } from "../../parts/files.js";
import { useAttempt, useRequest } from "../../parts/requests.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { clearDiary, getDiary, getDiaryCsv } from "./api.js";
import { Bar, Deletion, Problem } from "./frame.js";
import { language, words } from "./language.js";
import { summary } from "./settings.js";

/** @import { Diary, DiaryRow } from "./messages.generated" */

const MAX_CHARTED_EXAMS = 20;
/** The percentages needed for grades 3, 4 and 5. */
const MARKS = [50, 75, 90];

/** @param {import("./frame.js").ScreenProps} props */
export function DiaryPage({ path: [id = ""], onSwitch }) {
  const [{ value, error }, work, text] = [useRequest(() => getDiary(id), [id, language()]), useAttempt(), words()];
  const [cleared, setCleared] = useState(/** @type {Diary | null} */ (null));
  const diary = cleared ?? value;
  const onExport = () =>
    work.attempt(async () => download(await getDiaryCsv(id), `${fileStem(`${text.diary} ${diary?.name}`)}.csv`));
  const onConfirm = () => work.attempt(async () => setCleared(await clearDiary(id)));
  return [
    h(Bar, { title: text.diary, back: "/parents", onSwitch }),
    h(Problem, { error: error ?? work.error }),
    diary &&
      h(
        "article",
        { class: "sheet diary" },
        h("h2", null, diary.name),
        diary.unfinished && h(Unfinished, diary.unfinished),
        diary.exams.length === 0
          ? h("p", null, text.emptyDiary)
          : [
              h(
                "div",
                { class: "buttons" },
                button(text.print, () => print()),
                button(text.export, onExport),
                h(Deletion, { label: text.clearDiary, warning: text.clearDiaryWarning, onConfirm }),
              ),
              h(Progress, { exams: diary.exams.slice(-MAX_CHARTED_EXAMS) }),
              diary.often_missed.length > 0 && h(Misses, { misses: diary.often_missed }),
              h(Grades, { exams: diary.exams }),
            ],
      ),
  ];
}

/** @param {Intl.DateTimeFormatOptions} form */
function dating(form) {
  const format = new Intl.DateTimeFormat(
    navigator.language.startsWith(language()) ? navigator.language : language(),
    form,
  );
  return (/** @type {{ finished: string } | undefined} */ exam) => exam && format.format(new Date(exam.finished));
}

/** @param {NonNullable<Diary["unfinished"]>} props */
function Unfinished({ last_answered, settings, right, missed }) {
  const [text, date] = [words(), dating({ dateStyle: "medium", timeStyle: "short" })];
  const items = missed.map((fact) => h("li", null, h("b", null, fact)));
  return h(
    "section",
    null,
    h("h3", null, text.unfinished),
    h("p", null, text.soFar(right + missed.length, settings.questions, missed.length)),
    missed.length > 0 && h("ul", null, items),
    h("small", null, `${date({ finished: last_answered })} · ${summary(settings)}`),
  );
}

/** @param {{ exams: DiaryRow[] }} props */
function Progress({ exams }) {
  const [text, day] = [words(), dating({ day: "numeric", month: "short" })];
  /** @param {DiaryRow} exam */
  const bar = ({ result }) =>
    h("b", { style: { height: `${(100 * result.right) / result.questions}%` } }, result.grade);
  const label = `${text.chart(exams.length)}: ${exams.map(({ result }) => text.score(result)).join(", ")}`;
  return h(
    "section",
    null,
    h("h3", null, text.progress),
    h(
      "div",
      { class: "grade-chart", role: "img", "aria-label": label },
      MARKS.map((mark) => h("small", { style: { bottom: `${mark}%` } }, `${mark}%`)),
      exams.map(bar),
    ),
    h(
      "small",
      null,
      `${text.chart(exams.length)} (${[...new Set([day(exams[0]), day(exams.at(-1))])].join(" – ")}). ${text.chartKey}`,
    ),
  );
}

/** @param {{ misses: Diary["often_missed"] }} props */
function Misses({ misses }) {
  const text = words();
  const items = misses.map(({ fact, missed, asked }) =>
    h("li", null, h("b", null, fact), h("small", null, text.missed(missed, asked))),
  );
  return h(
    "section",
    null,
    h("h3", null, text.oftenMissed),
    h("ul", null, items),
    h("small", null, text.oftenMissedNote),
  );
}

/** @param {{ exams: DiaryRow[] }} props */
function Grades({ exams }) {
  const [text, date] = [words(), dating({ dateStyle: "medium", timeStyle: "short" })];
  const clock = (/** @type {number} */ seconds) =>
    `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  /** @param {DiaryRow} exam */
  const cells = (exam) => [
    date(exam),
    summary(exam.settings),
    `${exam.result.right}/${exam.result.questions}`,
    clock(exam.result.seconds),
    exam.result.grade,
  ];
  const headings = [text.date, text.settings, text.right, text.time, text.grade].map((heading) =>
    h("th", null, heading),
  );
  const rows = exams.map((exam) =>
    h(
      "tr",
      null,
      cells(exam).map((cell) => h("td", null, cell)),
    ),
  );
  return h("table", null, h("thead", null, h("tr", null, headings)), h("tbody", null, rows.reverse()));
}
