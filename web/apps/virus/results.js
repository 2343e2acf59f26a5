// A championship: its bracket, its tables, each virus's record, and any fight to watch again.

import { labelsOf } from "../../games/virus/labels.js";
import { Portrait } from "../../games/virus/marks.js";
import { button } from "../../parts/controls.js";
import { Dialog } from "../../parts/dialog.js";
import { formatCount } from "../../parts/plot.js";
import { Problem, useAttempt, useRequest } from "../../parts/requests.js";
import { navigateAfter, useTitle } from "../../parts/router.js";
import { useState } from "../../vendor/hooks.js";
import { h } from "../../vendor/preact.js";
import { appraise, getChampionship } from "./api.js";
import { FightViewer } from "./fight-viewer.js";
import { tally } from "./tally.js";

/** @import { ComponentChildren } from "../../vendor/preact" */
/** @import { Championship, Design, Meeting, Pool } from "./messages.generated" */

const WHO_GOES_ON = "The first two go on. A tie goes to the larger area, summed over the fights, and then by lot.";

/** @param {{ id: string }} props */
export function Results({ id }) {
  useTitle("A Virus championship");
  const { value: played, error } = useRequest(() => getChampionship(id), [id]);
  if (played) return h(ChampionshipView, { played });
  return error
    ? h("div", { class: "sheet" }, h("h1", null, "This championship cannot be opened"), h(Problem, { error }))
    : null;
}

/**
 * @type {(caption: string, titles: string[], rows: [name: ComponentChildren, ...figures: ComponentChildren[]][],
 *   marked?: boolean[]) => ComponentChildren}
 */
const table = (caption, titles, rows, marked = []) =>
  h(
    "table",
    null,
    h("caption", null, caption),
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        ["Virus", ...titles].map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map(([name, ...figures], at) =>
        h(
          "tr",
          { class: marked[at] ? "goes-on" : "" },
          h("th", { scope: "row" }, name, marked[at] && h("span", { class: "visually-hidden" }, ", who goes on")),
          figures.map((figure) => h("td", null, figure)),
        ),
      ),
    ),
  );

/** @param {{ played: Championship }} props */
function ChampionshipView({ played }) {
  const { entrants, qualifiers, groups, knockout, champion } = played;
  const [watched, setWatched] = useState(/** @type {Meeting | null} */ (null));
  const { error, attempt } = useAttempt();
  const labels = labelsOf(entrants.map(({ design }) => design.name));
  const nameOf = (/** @type {number} */ virus) => labels[virus] ?? "";
  const winner = entrants[champion];
  /** @param {Design} design */
  const study = (design) =>
    attempt(() => navigateAfter(async () => `/virus/designer${(await appraise(design)).forms?.link ?? ""}`));

  /** @param {Meeting} meeting */
  const knockoutMatch = (meeting) => {
    const through = meeting.wins.indexOf(Math.max(...meeting.wins));
    const sides = meeting.viruses.map((virus, at) =>
      h(
        "span",
        { class: at === through ? "goes-on" : "" },
        h("span", null, nameOf(virus)),
        h("span", null, meeting.wins[at]),
      ),
    );
    return button(sides, () => setWatched(meeting), { class: "match", title: "Watch" });
  };
  /** @param {Meeting} meeting */
  const fixture = (meeting) => {
    const [one = "", other = ""] = meeting.viruses.map(nameOf);
    const label = meeting.viruses.length > 2 ? "Watch its fights" : `${one} ${meeting.wins.join("–")} ${other}`;
    return button(label, () => setWatched(meeting), { class: "link" });
  };
  /** @param {Pool} pool */
  const pool = ({ name, table: rows, meetings }) =>
    h(
      "div",
      { class: "pool" },
      table(
        name,
        ["Won", "Drawn", "Lost", "Points", "Area"],
        rows.map(({ virus, record, points, area }) => [
          nameOf(virus),
          record.won,
          record.drawn,
          record.lost,
          points,
          formatCount(area),
        ]),
        rows.map(({ goes_on }) => goes_on),
      ),
      meetings.length > 1
        ? h("details", null, h("summary", null, "Its matches"), meetings.map(fixture))
        : meetings.map(fixture),
    );
  /** @type {(title: string, help: string, pools: Pool[]) => ComponentChildren} */
  const stage = (title, help, pools) =>
    pools.length > 0 &&
    h(
      "section",
      null,
      h("h2", null, title),
      h("small", null, `${help} ${WHO_GOES_ON}`),
      h("div", { class: "pools" }, pools.map(pool)),
    );

  return h(
    "div",
    { class: "sheet virus-sheet championship" },
    winner &&
      h(
        "header",
        null,
        h(Portrait, { design: winner.design }),
        h("h1", null, `${nameOf(champion)} is the champion`),
        h(
          "p",
          null,
          `Of ${entrants.length} viruses. Its fights: ${tally(winner.record)}. `,
          h("a", { href: "/virus/championships" }, "Hold another"),
        ),
      ),
    h(
      "section",
      null,
      h("h2", null, "Knockout"),
      h("small", null, "Choose any match to watch it."),
      h(
        "div",
        { class: "bracket" },
        stagesOf(knockout).map((meetings) =>
          h("div", null, h("h3", null, meetings[0]?.stage), h("div", null, meetings.map(knockoutMatch))),
        ),
      ),
    ),
    stage("Groups", "A match gives 3 points for a win and 1 for a draw.", groups),
    stage(
      "Qualifiers",
      "All fight at once, from each place in turn. A fight gives a point for each rival that is outdone.",
      qualifiers,
    ),
    h(
      "section",
      { class: "pool" },
      h(Problem, { error }),
      table(
        "Every virus's fights",
        ["Won", "Drawn", "Lost"],
        entrants
          .map((entrant, virus) => ({ ...entrant, virus }))
          .toSorted((one, other) => other.record.won - one.record.won || one.record.lost - other.record.lost)
          .map(({ design, record, virus }) => [
            button(nameOf(virus), () => study(design), { class: "link", title: "Open it in the designer" }),
            record.won,
            record.drawn,
            record.lost,
          ]),
      ),
    ),
    watched && h(Replay, { played, nameOf, meeting: watched, onClose: () => setWatched(null) }),
  );
}

/**
 * Groups the knockout by stage, ordered so that each match is beside the one that its winner plays next.
 * @param {Meeting[]} knockout
 */
function stagesOf(knockout) {
  const stages = [...Map.groupBy(knockout, ({ stage }) => stage).values()];
  for (let at = stages.length - 2; at >= 0; at--) {
    const next = stages[at + 1]?.flatMap(({ viruses }) => viruses) ?? [];
    const nextIndex = (/** @type {Meeting} */ { viruses }) => next.findIndex((virus) => viruses.includes(virus));
    stages[at]?.sort((one, other) => nextIndex(one) - nextIndex(other));
  }
  return stages;
}

/** @param {{ played: Championship, nameOf: (virus: number) => string, meeting: Meeting, onClose: () => void }} props */
function Replay({ played: { entrants, dish }, nameOf, meeting: { stage, fights }, onClose }) {
  const [shown, setShown] = useState(0);
  const { viruses = [], outcome } = fights[shown] ?? {};
  const tabs = fights.map((_, at) => button(`Fight ${at + 1}`, () => setShown(at), { "aria-current": at === shown }));
  const setup = { viruses: viruses.flatMap((virus) => entrants[virus]?.design ?? []), dish, seed: outcome?.seed ?? 0 };
  return h(
    Dialog,
    { title: stage, onClose },
    h("div", { class: "tabs" }, tabs),
    h(FightViewer, { setup, labels: viruses.map(nameOf) }),
  );
}
