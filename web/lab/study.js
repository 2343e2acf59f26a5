// One study's page, which polls for results while the study runs.

import { controlStudy, deleteStudy, getRules, getStudy, studyFile } from "../api.js";
import { useGame } from "../games/catalogue.js";
import { useConfirm } from "../parts/confirm.js";
import { download as saveFile } from "../parts/files.js";
import { hostToken } from "../parts/person.js";
import { Swatch } from "../parts/player-choice.js";
import { Problem, useAttempt, useRequest } from "../parts/requests.js";
import { navigate, navigateAfter, useTitle } from "../parts/router.js";
import { useCallback, useEffect, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { editFile, ruleFileOf } from "./draft.js";

/** @import { Progress, StudyView } from "../messages.generated" */

const POLL_MILLISECONDS = 500;

/** @param {{ id: string }} props */
export function StudyPage({ id }) {
  const [polls, setPolls] = useState(0);
  const answer = useRequest(() => getStudy(id, hostToken()), [id, polls]);
  const { error, busy, attempt } = useAttempt();
  const { ask, dialog } = useConfirm();
  const study = answer.value;
  const { game } = useGame(study?.game);
  const isRunning = study?.state === "running";
  const refresh = useCallback(() => setPolls((polls) => polls + 1), []);
  useTitle(study?.title ?? "Lab");
  useEffect(() => {
    const timer = isRunning ? setTimeout(refresh, POLL_MILLISECONDS) : 0;
    return () => clearTimeout(timer);
  }, [answer, isRunning, refresh]);
  if (!study) return h("div", { class: "sheet" }, h("h1", null, "The lab"), h(Problem, { error: answer.error }));

  /** @type {(label: string, work: () => Promise<unknown>) => import("../vendor/preact").ComponentChild} */
  const button = (label, work) => h("button", { type: "button", disabled: busy, onClick: () => attempt(work) }, label);
  /** @param {"cancel" | "resume"} action */
  const control = (action) => () => controlStudy(id, action, hostToken()).then(refresh);
  const edit = async () => {
    editFile(study.text);
    navigate("/lab");
  };
  const remove = () => navigateAfter(() => deleteStudy(id, hostToken()).then(() => "/lab"), { replace: true });
  const askToRemove = () =>
    ask({
      title: "Delete this study?",
      detail: "Its games and its report go with it.",
      yes: "Delete the study",
      onYes: () => attempt(remove),
    });
  const ruleFile = ruleFileOf(study.game);
  const picks = study.rows.flatMap(({ label, pick }) =>
    pick ? [h("li", null, h("strong", null, label), ` ${pick}.`)] : [],
  );
  /** @type {(label: string, name: string) => import("../vendor/preact").ComponentChild} */
  const download = (label, name) => h("a", { class: "button", href: studyFile(id, name), download: name }, label);
  return h(
    "div",
    { class: "sheet study" },
    h("h1", null, study.title),
    study.limits && h("p", { class: "credit" }, study.limits),
    study.state !== "finished" && h(Meter, { isRunning, progress: study.progress }),
    h(Problem, { error: answer.error || error || study.error || "" }),
    h(
      "div",
      { class: "buttons" },
      isRunning
        ? button("Cancel", control("cancel"))
        : [
            h("a", { class: "button primary", href: studyFile(id, "report.html"), target: "_self" }, "Read the report"),
            study.state === "stopped"
              ? button("Resume", control("resume"))
              : [download("CSV", "summary.csv"), download("JSON", "summary.json")],
            ruleFile &&
              button("Rule file", async () => saveFile(new Blob([(await getRules(study.game)).text]), ruleFile)),
            hostToken() && [
              button("Edit a copy", edit),
              h("button", { type: "button", disabled: busy, onClick: askToRemove }, "Delete"),
            ],
          ],
    ),
    study.state === "finished" &&
      h(
        "div",
        { class: "answer" },
        h("p", null, h("strong", null, study.findings[0])),
        study.next.map(({ why, command }) => h("p", null, `${why}: `, h("code", null, command))),
      ),
    h(Results, { study, page: game }),
    picks.length > 0 && [h("h2", null, "Worth playing by hand"), h("ul", { class: "findings" }, picks)],
    h("h2", null, study.state === "finished" ? "Findings" : "Findings so far"),
    h(
      "ul",
      { class: "findings" },
      study.findings.slice(study.state === "finished" ? 1 : 0).map((finding) => h("li", null, finding)),
    ),
    dialog,
  );
}

/** @param {{ isRunning: boolean, progress: Progress }} props */
function Meter({ isRunning, progress: { done, planned, seconds_left } }) {
  const count = `${done.toLocaleString("en")} of ${planned.toLocaleString("en")} games`;
  const left = seconds_left === null ? "" : `, about ${duration(seconds_left)} left`;
  return h(
    "label",
    { class: "meter" },
    h("progress", { max: planned, value: done }),
    isRunning ? count + left : `Stopped after ${count}`,
  );
}

/** @param {number} seconds */
function duration(seconds) {
  const [unit, size] = seconds > 5400 ? ["hour", 3600] : seconds > 90 ? ["minute", 60] : ["second", 1];
  return Math.max(1, Math.round(seconds / size)).toLocaleString("en", { style: "unit", unit, unitDisplay: "long" });
}

/** @param {{ study: StudyView, page?: import("../games/page").Game }} props */
function Results({ study: { game, rows, measures }, page }) {
  /** @param {StudyView["rows"][number]} row */
  const line = ({ label, options, games, verdict, wins, figures }) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        page
          ? h("a", { href: `/new/${game}?${new URLSearchParams(options)}`, title: "Play it yourself" }, label)
          : label,
      ),
      h("td", null, games),
      h(
        "td",
        { class: "wins" },
        wins.map(([seat, share], index) =>
          h(
            "span",
            null,
            page?.has_common_page === false && h(Swatch, { colour: page.seatColours[index] }),
            `${seat} ${Math.round(100 * share)}%`,
          ),
        ),
        h("small", null, verdict),
      ),
      figures.map((figure) => h("td", null, figure ?? "")),
    );
  const headings = [["Combination"], ["Games"], ["Wins"], ...measures].map(([title, meaning]) =>
    h("th", { scope: "col", title: meaning }, title),
  );
  return h(
    "section",
    { class: "results", tabIndex: 0, "aria-label": "Results" },
    h("table", null, h("thead", null, h("tr", null, headings)), h("tbody", null, rows.map(line))),
  );
}
