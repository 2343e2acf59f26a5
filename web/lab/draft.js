// What the lab's form holds: how it is stored, and how it is written as a study's TOML file.

import { isVisitorsGame } from "../games/links.js";
import { readStored, useStored, writeStored } from "../parts/storage.js";

/**
 * The form for one game.
 * @typedef {object} Draft
 * @property {string} game
 * @property {string} title
 * @property {string} bot Empty for the game's strongest, at several efforts.
 * @property {string} games
 * @property {string} precision
 * @property {boolean} [tunes] Whether it looks only for the fairest combination.
 * @property {[name: string, values: string[]][]} options An empty value leaves its option unset.
 */

/**
 * @typedef {object} Drafts
 * @property {Draft[]} forms One for each game that was tried, the current one first.
 * @property {string | null} text The file that is being edited by hand, in place of the form.
 * @property {string[]} setAside Earlier such files, the latest first.
 */

/** @typedef {Omit<Draft, "options"> & { options: Record<string, string>, text: string | null }} FirstDraft */

const [KEY, FIRST_KEY] = ["studies", "study"];

/** @type {(game: string) => Draft} */
export const blankDraft = (game) => ({ game, title: "", bot: "", games: "", precision: "", options: [] });

/** The first format has each option's values as they were typed, with a dash for unset. @returns {Drafts} */
function readFirstFormat() {
  const stored = readStored(FIRST_KEY, /** @type {FirstDraft | null} */ (null));
  if (!stored) return { forms: [], text: null, setAside: [] };
  const { options, text, ...rest } = stored;
  /** @type {Draft["options"]} */
  const lists = Object.entries(options).map(([name, typed]) => {
    const values = typed.split(typed.includes(";") ? ";" : ",").map((value) => value.trim());
    return [name, values.filter(Boolean).map((value) => (value === "-" ? "" : value))];
  });
  return { forms: [{ ...rest, options: lists.filter(([, values]) => values.length > 0) }], text, setAside: [] };
}

/** A change keeps what another tab or device has written meanwhile. @returns {[Drafts, (next: Drafts) => void]} */
export function useDrafts() {
  const [drafts, setDrafts] = useStored(KEY, readFirstFormat());
  /** @param {Drafts} next */
  const change = (next) => {
    const stored = readStored(KEY, drafts);
    const known = [drafts, next].flatMap(filesOf);
    const [form] = next.forms;
    setDrafts({
      forms: form ? [form, ...stored.forms.filter(({ game }) => game !== form.game)] : stored.forms,
      text: next.text,
      setAside: [...filesOf(stored).filter((file) => !known.includes(file)), ...next.setAside],
    });
  };
  return [drafts, change];
}

/** @param {Drafts} drafts */
const filesOf = ({ text, setAside }) => [...new Set([text ?? "", ...setAside])].filter((file) => file.trim());

/**
 * Turns to another file, or with null to the form. The file that was being edited is set aside.
 * @type {(drafts: Drafts, text: string | null) => Drafts}
 */
export const turnedTo = (drafts, text) => ({
  ...drafts,
  text,
  setAside: filesOf(drafts).filter((file) => file !== text),
});

/** Makes this the file that the lab's first page opens with. @param {string} text */
export const editFile = (text) => writeStored(KEY, turnedTo(readStored(KEY, readFirstFormat()), text));

/**
 * Makes this the game that the lab's form opens with. Its other options stay as they were left.
 * @type {(game: string, options: Record<string, string>) => void}
 */
export function openForm(game, options) {
  const drafts = turnedTo(readStored(KEY, readFirstFormat()), null);
  const form = drafts.forms.find((form) => form.game === game) ?? blankDraft(game);
  const given = new Map(form.options);
  for (const [name, value] of Object.entries(options)) if (!given.get(name)?.includes(value)) given.set(name, [value]);
  writeStored(KEY, {
    ...drafts,
    forms: [{ ...form, options: [...given] }, ...drafts.forms.filter((other) => other !== form)],
  });
}

/** A visitor's rule file is named as a file, so that `quadrille sweep` takes the same study. @param {string} game */
export const ruleFileOf = (game) => (isVisitorsGame(game) ? `${game}.game` : undefined);

/** Writes a value as TOML. A JSON string is also a valid TOML string. @param {string} value */
const written = (value) => (/^(0|[1-9]\d{0,14})(\.\d+)?$/.test(value) ? value : JSON.stringify(value));

/** @type {(draft: Draft) => string} */
export function fileOf({ game, title, bot, games, precision, tunes, options }) {
  const all = options.map(([name, values]) => ({ name, values: [...new Set(values)].map(written) }));
  /** @type {(heading: string, lines: string[]) => string[]} */
  const table = (heading, lines) => (lines.length > 0 ? ["", heading, ...lines] : []);
  /** @type {(key: string, value: string) => string[]} */
  const given = (key, value) => (value.trim() ? [`${key} = ${written(value.trim())}`] : []);
  const lines = [
    ...given("title", title),
    `game = ${written(ruleFileOf(game) ?? game)}`,
    ...(bot.trim() ? [`bots = [${written(bot.trim())}]`] : []),
    ...given("games", games),
    ...(tunes ? ["tune = true"] : given("precision", precision)),
    ...table(
      "[set]",
      all.filter(({ values }) => values.length === 1).map(({ name, values }) => `${name} = ${values[0]}`),
    ),
    ...table(
      "[vary]",
      all.filter(({ values }) => values.length > 1).map(({ name, values }) => `${name} = [${values.join(", ")}]`),
    ),
  ];
  return `${lines.join("\n")}\n`;
}
