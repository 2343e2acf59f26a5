// The rule editor: columns of survival and birth counts, as in Bulkov's article, and the other parts of a rule string.

import { button, choice, Entry, row } from "../../../parts/controls.js";
import { useRef } from "../../../vendor/hooks.js";
import { h } from "../../../vendor/preact.js";

/** @import { ComponentChild } from "../../../vendor/preact" */
/** @import { FamilyKind, Catalogue, Neighbourhood, RuleParts, Snapshot } from "../messages.generated" */

/**
 * Each neighbourhood's value, label, and picture as nine cells in reading order.
 * @type {[Neighbourhood, string, string][]}
 */
const NEIGHBOURHOODS = [
  ["all", "All eight", "OOOO-OOOO"],
  ["adjacent", "Adjacent", ".O.O-O.O."],
  ["diagonal", "Diagonal", "O.O.-.O.O"],
  ["hexagonal", "Hexagonal", "OO.O-O.OO"],
];
/**
 * Each rule family's value and label. One that takes a number also has that number's label and default.
 * @type {[FamilyKind, string, string?, number?][]}
 */
const KINS = [
  ["plain", "Alive or dead"],
  ["ages", "Coloured by age", "Oldest colour", 64],
  ["lifespan", "With a lifespan", "Lifespan", 12],
  ["layers", "In two layers"],
  ["generations", "Fading away", "Last state", 3],
  ["history", "Leaving a trail"],
  ["super", "With labels"],
  ["table", "As its table says"],
  ["larger", "Far-sighted"],
];
/** These are chosen by a rule's name or string, and say so in place of their counts. @type {Partial<Record<FamilyKind, string>>} */
const UNCOUNTED = {
  table: "This rule is a table. Drop a .rule file here to use another.",
  larger:
    "This rule counts cells further off. Its string has the range (R), and the counts for survival (S) and birth (B).",
};
/** @type {[string, string][]} */
const SURFACES = [
  ["", "The open plane"],
  ["T", "A torus"],
  ["P", "Between walls"],
  ["K", "A Klein bottle"],
  ["C", "A cross-surface"],
  ["S", "A sphere"],
];

/**
 * What follows a rule's colon. A side may have Golly's marks after it, as in `30*+1`.
 * @param {string} edge
 * @param {string} size
 */
function surfaceOf(edge, size) {
  const [width = "", height = width.replace(/\D.*/, "")] = size.trim().split(edge === "K" ? /[^\d*+-]+/ : /[^\d+-]+/);
  if (edge === "S") return `S${Math.max(Number(width), Number(height))}`;
  return `${edge}${width}${edge === "K" && !(width + height).includes("*") ? "*" : ""},${height}`;
}

/**
 * Birth on none or one fills the plane at once, so it is left out.
 * @param {RuleParts} parts
 * @returns {RuleParts["counts"]}
 */
const randomCounts = ({ counts }) =>
  Array.from({ length: counts?.length ?? 9 }, (_, count) => [
    Math.random() < 0.45,
    count > 1 && Math.random() < (count === 3 ? 0.75 : 0.25),
  ]);

/** @param {{ session: import("./session.js").Session, state: Snapshot, config: Catalogue }} props */
export function RuleEditor({ session, state, config }) {
  // Holds the rule last sent, so that clicks made before the server replies build on each other.
  const asked = useRef(/** @type {{ parts: RuleParts, isDone: boolean, edits: number } | null} */ (null));
  if (asked.current?.isDone && asked.current.edits !== state.edits) asked.current = null;
  const parts = asked.current?.parts ?? state.parts;
  const { counts, neighbourhood, kin, last, surface } = parts;

  /** @param {Partial<RuleParts>} change */
  const set = async (change) => {
    const request = { parts: { ...parts, ...change }, isDone: false, edits: state.edits };
    asked.current = request;
    session.onChange();
    request.isDone = Boolean(await session.do({ do: "parts", parts: request.parts }));
    if (!request.isDone) asked.current = null;
    session.onChange();
    return request.isDone;
  };
  /** @param {string} text */
  const setText = async (text) => Boolean(await session.do({ do: "rule", text }));

  /** @type {(column: 0 | 1, title: string) => ComponentChild} */
  const column = (column, title) => {
    /** @type {(fates: [boolean, boolean], count: number) => ComponentChild} */
    const toggle = (fates, count) => {
      const flipped = /** @type {[boolean, boolean]} */ (fates.with(column, !fates[column]));
      return button(count, () => set({ counts: counts?.with(count, flipped) }), {
        "aria-pressed": fates[column],
        "aria-label": `${title} on ${count}`,
      });
    };
    return h("div", { class: `column ${kin}` }, h("small", null, `${title} on`), counts?.map(toggle));
  };
  /** @param {(typeof NEIGHBOURHOODS)[number]} choice */
  const around = ([value, label, cells]) => {
    const squares = [...cells].map((cell, at) =>
      h("rect", {
        x: at % 3,
        y: Math.floor(at / 3),
        width: 0.85,
        height: 0.85,
        opacity: cell === "O" ? 1 : 0.15,
        rx: cell === "-" ? 1 : 0,
      }),
    );
    const more = { "aria-pressed": value === neighbourhood, disabled: kin === "layers" || !counts };
    return button(
      [h("svg", { viewBox: "0 0 2.85 2.85", "aria-hidden": true }, squares), label],
      () => set({ neighbourhood: value }),
      more,
    );
  };
  const [baseRule = ""] = state.rule.split(":");
  const [, , meaning] = KINS.find(([value]) => value === kin) ?? [];
  /** @type {[string, string][]} */
  const named = config.rules.map(([name, text]) => [text, name]);
  const [edge, size] = [surface.slice(0, 1), surface.slice(1)];
  const roomy = 2 ** Math.ceil(Math.log2(Math.max(64, state.bounds?.width ?? 0, state.bounds?.height ?? 0)));

  return h(
    "div",
    { class: "fields" },
    h(
      "div",
      { class: `rule-name ${state.rule.length > 11 || kin === "table" ? "long" : ""}` },
      h(Entry, { label: "Rule", value: state.rule, onEnter: setText }),
      choice({
        label: "Named rules",
        choices: named.some(([text]) => text === baseRule) ? named : [[baseRule, "Named…"], ...named],
        value: baseRule,
        onChoose: (text) => setText(surface ? `${text}:${surface}` : text),
      }),
      button("Random", () => set({ counts: randomCounts(parts), kin: UNCOUNTED[kin] ? "plain" : kin })),
    ),
    h(
      "div",
      { class: "rule-counts" },
      counts
        ? [column(0, "Survives"), column(1, "Born")]
        : h(
            "small",
            { class: "uncounted" },
            UNCOUNTED[kin] ?? "Under this rule it matters where the neighbours are, so only its string can say it.",
          ),
      kin !== "larger" &&
        h("div", { class: "column around" }, h("small", null, "Neighbours"), NEIGHBOURHOODS.map(around)),
    ),
    row(
      "Cells are",
      choice({
        choices: KINS.filter(([value]) => value === kin || !UNCOUNTED[value]).map(([value, label]) => [value, label]),
        value: kin,
        onChoose: (kin) => set({ kin, last: KINS.find(([value]) => value === kin)?.[3] ?? 1 }),
      }),
    ),
    meaning &&
      row(
        meaning,
        h(Entry, {
          value: String(last),
          onEnter: (text) => set({ last: Math.max(0, Math.min(255, Number.parseInt(text, 10) || 0)) }),
        }),
      ),
    row(
      "Surface",
      choice({
        choices: SURFACES,
        value: edge,
        onChoose: (edge) => set({ surface: edge && surfaceOf(edge, size.replace(/\*|[+-]\d+/g, "") || String(roomy)) }),
      }),
    ),
    edge &&
      row(
        "Its size",
        h(Entry, {
          value: size.replace(",", " × "),
          onEnter: (text) => set({ surface: surfaceOf(edge, text) }),
        }),
      ),
  );
}
