// The study form's state, and its conversion to a TOML file.

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {string} title
 * @property {string} bot Empty for the game's strongest, at several efforts.
 * @property {string} games
 * @property {string} precision
 * @property {Record<string, string>} options Each option's values, as they were typed.
 * @property {string | null} text The file, once it has been edited by hand.
 */

/** @type {(game: string) => Draft} */
export const blankDraft = (game) => ({ game, title: "", bot: "", games: "", precision: "", options: {}, text: null });

/** Splits at semicolons if there are any, and otherwise at commas. @param {string} typed */
export const valuesOf = (typed) => [
  ...new Set(
    typed
      .split(typed.includes(";") ? ";" : ",")
      .map((value) => value.trim())
      .filter(Boolean),
  ),
];

/** Writes a value as TOML. A JSON string is also a valid TOML string. @param {string} value */
const written = (value) => (/^(0|[1-9]\d{0,14})(\.\d+)?$/.test(value) ? value : JSON.stringify(value));

/** A lone dash leaves an option unset. @param {string} value */
const option = (value) => written(value === "-" ? "" : value);

/** @type {(draft: Draft) => string} */
export function fileOf({ game, title, bot, games, precision, options, text }) {
  if (text !== null) return text;
  const all = Object.entries(options).map(([name, typed]) => ({ name, values: valuesOf(typed).map(option) }));
  /** @type {(heading: string, lines: string[]) => string[]} */
  const table = (heading, lines) => (lines.length > 0 ? ["", heading, ...lines] : []);
  /** @type {(key: string, value: string) => string[]} */
  const given = (key, value) => (value.trim() ? [`${key} = ${written(value.trim())}`] : []);
  const lines = [
    ...given("title", title),
    `game = ${written(game)}`,
    ...(bot.trim() ? [`bots = [${written(bot.trim())}]`] : []),
    ...given("games", games),
    ...given("precision", precision),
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
