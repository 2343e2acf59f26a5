// The kinds of start: what is promised of the first cell that is opened.

/** @type {Record<import("./scene.generated").Start, [name: string, promise: string]>} */
export const STARTS = {
  open: ["Open", "The first cell opens an area."],
  safe: ["Safe", "The first cell is no mine."],
  "no-guess": ["No-guess", "The whole board can be worked out by logic."],
  blind: ["Blind", "Even the first cell may be a mine."],
};
