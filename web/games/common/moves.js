// From clicks to moves. A move is written as its choices, so the legal moves' texts say what may be clicked next.

import { cellName, coordinatesOf } from "../../parts/layout.js";

/** @import { MoveKind, Scene } from "./scene.generated" */
/**
 * `parts` are its `choices`, with its kind's name wherever those alone would not tell a player which move it is.
 * @typedef {{ text: string, kind?: MoveKind, choices: string[], parts: string[], cells: string[], words: string[] }} Move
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
  #scene;

  /** @param {string[]} legal @param {Scene} scene */
  constructor(legal, scene) {
    this.#scene = scene;
    const kinds = scene.kinds.flatMap((kind) => Array.from({ length: kind.count }, () => kind));
    const inHand = Object.keys(scene.hands).map((piece) => piece.toLowerCase());
    /** @type {Move[]} */
    this.all = legal.map((text, index) => {
      const [written = "", prefix] = text.split(":").reverse();
      const [kind, choices] = [kinds[index], written.split("-").filter(Boolean)];
      const [first = "", name = prefix] = [choices[0], kind?.name];
      // A button that said only "3" or "Blue" would not say what it starts.
      const isNamedFirst = scene.kinds.length > 1 && !isCell(first) && !inHand.includes(first) && written !== name;
      const parts = isNamedFirst && name ? [name, ...choices] : prefix ? [...choices, prefix] : choices;
      return { text, kind, choices, parts, ...sorted(parts) };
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
    const wanting = moves.filter(({ parts }) => !isCell(nextPart(parts, cells.length, words.length)));
    /** @type {(moves: Move[]) => string[]} */
    const nextWords = (moves) => [...new Set(moves.flatMap((move) => move.words[words.length] ?? []))];
    const kinds = [...new Set(moves.map(({ kind }) => kind))];
    return {
      cells: new Set(moves.flatMap((move) => move.cells[cells.length] ?? [])),
      words: nextWords(wanting),
      /** Those that the move would come to later. */
      earlyWords: nextWords(moves),
      /** A direction may also be picked by the cell that lies that way. */
      towards: new Map(nextWords(wanting).flatMap((word) => this.#towards(cells.at(-1), word))),
      /** A move that the picks make as they stand, though they could go on. */
      whole: picks.length > 0 ? moves.find(({ parts }) => parts.length === picks.length) : undefined,
      /** The kind of move, once the picks have settled it. */
      kind: kinds.length === 1 ? kinds[0] : undefined,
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
    const { whole, towards } = this.offers(picks);
    if (part === picks.at(-1)) return { move: whole?.text, picks: this.start };
    const [way, { words }] = [towards.get(part), sorted(picks)];
    if (way) return this.#step([...picks, way]);
    // A click on a cell never drops a word that was chosen, or it could make another kind of move.
    const fresh = isCell(part) ? [part, alias].flatMap((cell) => (cell ? [[...words, cell]] : [])) : [[part]];
    const found = fresh.find((picks) => this.matching(picks).length > 0);
    return found ? this.#step(found) : { move: this.#attempt(picks, part), picks: this.start };
  }

  /** @param {Picks} picks @returns {Step} */
  #step(picks) {
    const [only, other] = this.matching(picks);
    const isSettled = only && !other && only.cells.length === sorted(picks).cells.length;
    return isSettled ? { move: only.text, picks: this.start } : { picks };
  }

  /** An illegal move, shaped like a legal one so that the server blames the right rule. @param {Picks} picks @param {string} part */
  #attempt(picks, part) {
    const { cells, words } = sorted(picks);
    const like = this.matching(picks).find((move) => move.cells.length > cells.length);
    if (!like || !isCell(part)) return [...picks, part].join("-");
    const place = like.choices.flatMap((choice, index) => (isCell(choice) ? [index] : []))[cells.length];
    const attempt = [...like.choices.slice(0, place), part].join("-");
    return words.length > 0 && like.kind && this.#scene.kinds.length > 1 ? `${like.kind.name}:${attempt}` : attempt;
  }

  /** @param {string | undefined} from @param {string} word @returns {[cell: string, word: string][]} */
  #towards(from, word) {
    const { width, height, ways } = this.#scene.look;
    const way = ways[word];
    if (!from || !way) return [];
    const { x, y } = coordinatesOf(from);
    const [column, row] = [x + way[0], y + (this.#scene.look.upwards ? -way[1] : way[1])];
    return column >= 0 && column < width && row >= 0 && row < height ? [[cellName(column, row), word]] : [];
  }
}

/** The first part that is left once so many cells and words are picked. @type {(parts: string[], cells: number, words: number) => string} */
function nextPart(parts, cells, words) {
  let [cellsLeft, wordsLeft] = [cells, words];
  return parts.find((part) => (isCell(part) ? cellsLeft-- : wordsLeft--) <= 0) ?? "";
}
