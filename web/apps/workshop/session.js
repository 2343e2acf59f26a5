// The game that is played beside the editor. The server replays its moves on the text after every change.

import { Refusal } from "../../http.js";
import { readLocal, writeLocal } from "../../parts/local.js";
import { prefersReducedMotion } from "../../parts/motion.js";
import { messageOf } from "../../parts/requests.js";
import { getBotsTurn, tryOut } from "./api.js";

/** @import { Outcome, Replay } from "./messages.generated" */
/**
 * `entries` stay as they are when an edit makes one illegal, so that the next edit can bring them back. `person` is the
 * one seat that the bot does not play, or null if it plays none.
 * @typedef {{ entries: string[], seed: number, person: number | null }} Play
 */

const RETRY_MILLISECONDS = 2000;
/** A quick bot would seem to move at the same instant as the person. */
const BOT_PAUSE_MILLISECONDS = 350;

const newSeed = () => Math.floor(Math.random() * 2 ** 32);
/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
/** A tab keeps its game across a reload. */
const playKey = () => `quadrille:play:${location.pathname}`;

export class Session {
  /** The latest answer, and the text that it is about. @type {(Outcome & { text: string }) | null} */
  outcome = null;
  /** The game under the latest text that had no mistakes. @type {Replay | null} */
  game = null;
  /** Why the move that was just tried is not allowed. @type {{ move: string, why: string, line: number | null } | null} */
  refusal = null;
  problem = "";
  isBotThinking = false;
  /** @type {Play} */
  play;
  #queue = Promise.resolve();
  #isCheckQueued = false;
  #isClosed = false;
  #onChange;

  /** @param {string} text @param {() => void} onChange */
  constructor(text, onChange) {
    this.text = text;
    this.#onChange = onChange;
    this.play = /** @type {Play | undefined} */ (readLocal(playKey(), "sessionStorage")) ?? {
      entries: [],
      seed: newSeed(),
      person: 0,
    };
    this.#check();
  }

  /** Whether the game that is shown is that of the text, as last checked. */
  get isSound() {
    return Boolean(this.outcome?.game) && !this.problem;
  }

  get isBotToMove() {
    const seat = this.game?.frame.to_move ?? null;
    return seat !== null && this.play.person !== null && seat !== this.play.person;
  }

  get isPlayable() {
    return this.isSound && !this.game?.frame.over && !this.isBotToMove;
  }

  get canUndo() {
    return this.#undoPoint() >= 0;
  }

  /** @param {string} text */
  setText(text) {
    [this.text, this.refusal] = [text, null];
    // The first edit of a copy changes the page's address, and so the key.
    this.#keepPlay();
    this.#check();
    this.#onChange();
  }

  /** @param {Partial<Play>} change */
  change(change) {
    [this.play, this.refusal] = [{ ...this.play, ...change }, null];
    this.#check();
  }

  restart() {
    this.change({ entries: [], seed: newSeed() });
  }

  undo() {
    if (this.canUndo) this.change({ entries: this.#made().slice(0, this.#undoPoint()) });
  }

  /** Gives up the moves that are no longer legal. */
  playOn() {
    this.change({ entries: this.#made() });
  }

  /** @param {import("../../games/page").Intent} intent */
  input(intent) {
    if (this.isBotToMove) return;
    this.#enqueue(async () => {
      const move = this.game && this.isPlayable && intent(this.game.frame);
      if (!move) return;
      const [text, play, entries] = [this.text, this.play, [...this.#made(), move]];
      const outcome = await tryOut({ text, entries, seed: play.seed });
      if (this.play !== play || !outcome.game) return;
      const { refused } = outcome.game;
      this.refusal = refused && { move, why: refused.why, line: refused.line };
      if (refused) return;
      this.play = { ...play, entries };
      this.#receive(text, outcome);
    });
  }

  close() {
    this.#isClosed = true;
  }

  #made() {
    return this.game?.log.map(([, text]) => text) ?? [];
  }

  #undoPoint() {
    return this.game?.log.findLastIndex(([seat]) => seat !== null && (this.play.person ?? seat) === seat) ?? -1;
  }

  /** One request is under way at a time, and the next has all that was typed meanwhile. */
  #check() {
    if (this.#isCheckQueued) return;
    this.#isCheckQueued = true;
    this.#enqueue(async () => {
      this.#isCheckQueued = false;
      const { text, play } = this;
      this.#receive(text, await tryOut({ text, entries: play.entries, seed: play.seed }));
    });
  }

  /** @param {string} text @param {Outcome} outcome */
  #receive(text, outcome) {
    [this.outcome, this.game, this.problem] = [{ ...outcome, text }, outcome.game ?? this.game, ""];
    // An edit may have taken the person's seat away.
    if (outcome.game && (this.play.person ?? 0) >= outcome.game.seats.length) this.play = { ...this.play, person: 0 };
    this.#keepPlay();
  }

  #keepPlay() {
    if (!this.#isClosed) writeLocal(playKey(), this.play, "sessionStorage");
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    const done = this.#queue.then(() => (this.#isClosed ? undefined : work())).catch((error) => this.#report(error));
    this.#queue = done.then(() => {
      this.#letBotPlay();
      this.#onChange();
    });
  }

  /** It thinks outside the queue, so that the board follows the typing meanwhile. */
  async #letBotPlay() {
    const isDue = this.isSound && this.isBotToMove && !this.game?.refused && !this.#isCheckQueued;
    if (!isDue || this.isBotThinking || this.#isClosed || !this.outcome) return;
    const [play, entries] = [this.play, this.#made()];
    this.isBotThinking = true;
    try {
      const thinking = getBotsTurn({ text: this.outcome.text, entries, seed: play.seed });
      const [turn] = await Promise.all([thinking, pause(prefersReducedMotion() ? 0 : BOT_PAUSE_MILLISECONDS)]);
      if (this.play === play) this.play = { ...play, entries: [...entries, ...turn] };
      this.#check();
    } catch (error) {
      this.#report(error);
    }
    this.isBotThinking = false;
    this.#onChange();
  }

  /** @param {unknown} error */
  #report(error) {
    const isLasting = error instanceof Refusal && [400, 413].includes(error.status);
    this.problem = isLasting ? messageOf(error) : `${messageOf(error)}. Your text is kept, and this page keeps trying`;
    if (!isLasting) setTimeout(() => this.#check(), RETRY_MILLISECONDS);
  }
}
