// From clicks to moves. A move is written as its choices, so the legal moves' texts say what may be clicked next.

/**
 * `parts` are its choices in order. Where two kinds of move have the same choices, the kind's name is a last one.
 * @typedef {{ text: string, parts: string[], cells: string[], words: string[] }} Move
 */
/** The choices that have been made so far. @typedef {string[]} Picks */
/**
 * What a click comes to: a move to send, which the server may refuse with a reason, or else the picks so far.
 * @typedef {{ move?: string, picks: Picks }} Step
 */

/** No word of a move may look like a cell's name. @param {string} part */
export const isCell = (part) => /^[a-z]\d+$/.test(part);

/** @param {string[]} parts */
const sorted = (parts) => ({ cells: parts.filter(isCell), words: parts.filter((part) => !isCell(part)) });

/** @type {(all: string[], start: string[]) => boolean} */
const startsWith = (all, start) => start.every((part, index) => all[index] === part);

export class Moves {
  /** @param {string[]} legal */
  constructor(legal) {
    /** @type {Move[]} */
    this.all = legal.map((text) => {
      const [choices = "", kind] = text.split(":").reverse();
      const parts = [...choices.split("-"), kind ?? ""].filter(Boolean);
      return { text, parts, ...sorted(parts) };
    });
    /** The cells of the moves that need no other cell. */
    this.singles = new Set(this.all.flatMap(({ cells }) => (cells.length === 1 ? cells : [])));
    const first = this.all[0]?.cells[0];
    /** The one piece that can move is picked up already. @type {Picks} */
    this.start = first && this.all.every(({ cells }) => cells.length > 1 && cells[0] === first) ? [first] : [];
  }

  /** Cells and words may be picked in either order, such as a piece in hand before its cell. @param {Picks} picks */
  matching(picks) {
    const { cells, words } = sorted(picks);
    return this.all.filter((move) => startsWith(move.cells, cells) && startsWith(move.words, words));
  }

  /** What can be picked next. @param {Picks} picks */
  offers(picks) {
    const [{ cells, words }, moves] = [sorted(picks), this.matching(picks)];
    /** @param {Move} move */
    const wantsWord = ({ parts }) => !isCell(nextPart(parts, cells.length, words.length));
    /** @type {(moves: Move[]) => string[]} */
    const nextWords = (moves) => [...new Set(moves.flatMap((move) => move.words[words.length] ?? []))];
    return {
      cells: new Set(moves.flatMap((move) => move.cells[cells.length] ?? [])),
      words: nextWords(moves.filter(wantsWord)),
      /** Those that the move would come to later. */
      earlyWords: nextWords(moves),
      /** A move that the picks make as they stand, though they could go on. */
      whole: picks.length > 0 ? moves.find(({ parts }) => parts.length === picks.length) : undefined,
    };
  }

  /**
   * @param {Picks} picks
   * @param {string} part
   * @param {string} [alias] The cell that is meant, if the one that was clicked can start no move.
   * @returns {Step}
   */
  pick(picks, part, alias) {
    if (this.matching([...picks, part]).length > 0) return this.#step([...picks, part]);
    if (part === picks.at(-1)) {
      const { whole } = this.offers(picks);
      return { move: whole?.text, picks: this.start };
    }
    const fresh = [[...sorted(picks).words, part], [part], ...(alias ? [[alias]] : [])];
    const found = fresh.find((picks) => this.matching(picks).length > 0);
    return found ? this.#step(found) : { move: [...picks, part].join("-"), picks: this.start };
  }

  /** @param {Picks} picks @returns {Step} */
  #step(picks) {
    const [only, other] = this.matching(picks);
    const isSettled = only && !other && only.cells.length === sorted(picks).cells.length;
    return isSettled ? { move: only.text, picks: this.start } : { picks };
  }
}

/** The first part that is left once so many cells and words are picked. @type {(parts: string[], cells: number, words: number) => string} */
function nextPart(parts, cells, words) {
  let [cellsLeft, wordsLeft] = [cells, words];
  return parts.find((part) => (isCell(part) ? cellsLeft-- : wordsLeft--) <= 0) ?? "";
}
