// One table as this page knows it, apart from the DOM: what the server said, what is shown, and what is queued.

import { act, createTable, exportSaves, getAdvice, getFrames, getTable, MAX_FRAMES, Refusal } from "../api.js";
import { messageOf } from "../parts/requests.js";
import { navigate } from "../parts/router.js";
import { nearestStop, stops } from "./log.js";

/** @import { Action, Frame, TableView } from "../messages.generated" */

const STALE = 409;
/** A short turn plays at this pace, in milliseconds a move. A long one speeds up, and then leaves frames out. */
const SLOWEST_STEP = 420;
const LONGEST_ANIMATION = 4500;
/** A person's own play is animated only if it was a shortcut for more moves than this. */
const OWN_MOVES_AT_ONCE = 4;

export class Session {
  /** @type {"bot" | "own" | "replay" | null} What is being animated. */
  animation = null;
  /** @type {{ message: string, canRetry: boolean } | null} */
  problem = null;

  #onChange;
  #queue = Promise.resolve();
  /** The place that is shown, or on its way to being. */
  #wanted;
  /** Goes up whenever something else takes over the screen. */
  #showing = 0;
  /** Skipping one bot's turn skips them all, until a person is to move. */
  #hurried = false;
  #closed = false;
  /** When the table's clock was read. */
  #heard = performance.now();
  #wake = () => {};

  /**
   * @param {TableView} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    /** Its log is the whole log. */
    this.table = table;
    this.shown = { place: table.log.length, frame: table.frame };
    this.#wanted = this.shown.place;
    this.#onChange = onChange;
  }

  get isLatest() {
    return this.shown.frame === this.table.frame;
  }

  get isBotToMove() {
    const seat = this.table.frame.to_move;
    return seat !== null && this.table.players[seat] !== null;
  }

  get isPlayable() {
    return this.isLatest && !this.isBotToMove && !this.table.frame.over;
  }

  /** @returns {import("../games/page").Sitting} */
  get sitting() {
    const { options, assisted, players, milliseconds, frame } = this.table;
    const heard = this.#heard;
    return {
      options,
      isUnaided: !assisted && !players.some(Boolean),
      milliseconds: () => (milliseconds === null ? 0 : milliseconds + (frame.over ? 0 : performance.now() - heard)),
      advise: () => this.#assistedBy(getAdvice),
      playAgain: (others) => this.playAgain(others),
    };
  }

  exportSaves() {
    return this.#assistedBy(exportSaves);
  }

  playAgain(options = this.table.options) {
    const { game, players } = this.table;
    this.skip();
    this.#enqueue(async () => navigate(`/play/${(await createTable({ game, options, players })).id}`));
  }

  /** Lets a bot move, if one should. */
  start() {
    this.#enqueue(async () => {});
  }

  close() {
    this.#closed = true;
    this.#takeScreen();
  }

  /** @param {import("../games/page").Intent} intent */
  input(intent) {
    // A click on a bot's moves only skips them: it was not aimed at the position that they lead to.
    const isBlind = this.animation === "bot" || this.isBotToMove;
    if (this.animation === "bot" || this.animation === "own") this.skip();
    if (isBlind) return;
    this.#enqueue(async () => {
      const moves = this.isPlayable && intent(this.table.frame);
      if (!moves) return;
      const from = this.table.log.length;
      await this.#send({ action: "play", moves });
      if (stops(this.table.log, from + 1).length > OWN_MOVES_AT_ONCE) await this.#animate("own", from);
      else this.#showLatest();
    });
  }

  undo() {
    this.#change(() => this.table.can_undo && { action: "undo" });
  }

  redo() {
    this.#change(() => this.table.can_redo && { action: "redo" });
  }

  /** Takes back everything after the position that is shown. */
  playFromHere() {
    const to = this.shown.place;
    this.#change(() => ({ action: "rewind", to }));
  }

  /**
   * @param {number} seat
   * @param {string | null} player
   */
  seat(seat, player) {
    this.#change(() => ({ action: "players", players: this.table.players.with(seat, player) }));
  }

  retry() {
    this.#enqueue(() => this.#refresh());
  }

  skip() {
    this.#hurried = this.animation === "bot";
    this.#showLatest();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.jump(nearestStop(this.table.log, this.#wanted + direction, direction));
  }

  /** @param {number} near */
  async jump(near) {
    const place = nearestStop(this.table.log, near);
    if (place === this.table.log.length) return this.#showLatest();
    const isCurrent = this.#takeScreen();
    this.#wanted = place;
    const [frame] = await this.#frames([place], isCurrent);
    if (frame && isCurrent()) this.#show(place, frame);
  }

  /** Plays the game through from the position shown, or from the start. While that runs, pauses it. */
  async replay() {
    if (this.animation === "replay") return this.jump(this.shown.place);
    const places = stops(this.table.log, this.isLatest ? 0 : this.shown.place + 1);
    await this.#playThrough("replay", places, SLOWEST_STEP);
  }

  /** @param {() => Action | false} decide */
  #change(decide) {
    if (this.animation) this.skip();
    this.#enqueue(async () => {
      const action = decide();
      if (action) await this.#send(action);
      this.#showLatest();
    });
  }

  /** Work is done strictly in order, each piece on the result of the last. @param {() => Promise<void>} work */
  #enqueue(work) {
    const done = this.#queue.then(() => (this.#closed ? undefined : work())).catch((error) => this.#recover(error));
    const queue = done.then(() => {
      if (!this.isBotToMove) this.#hurried = false;
      else if (this.#queue === queue && !this.problem?.canRetry && !this.#closed) this.#enqueue(() => this.#botTurn());
      this.#onChange();
    });
    this.#queue = queue;
  }

  async #botTurn() {
    const { log, frame } = this.table;
    await this.#send({ action: "bot" });
    // Somebody who is looking back through the game is left where they are.
    if (this.shown.frame !== frame || this.#wanted !== log.length) return;
    if (this.#hurried) this.#showLatest();
    else await this.#animate("bot", log.length);
  }

  /** @param {Action} action */
  async #send(action) {
    this.#hear(await act(this.table, action));
  }

  async #refresh() {
    this.#hear(await getTable(this.table.id));
    this.#showLatest();
  }

  /** @param {TableView} next */
  #hear(next) {
    this.table = { ...next, log: this.table.log.slice(0, next.kept).concat(next.log) };
    this.#heard = performance.now();
    this.problem = null;
  }

  /**
   * @template T
   * @param {(id: string, place: number) => Promise<T>} request
   */
  async #assistedBy(request) {
    const answer = await request(this.table.id, this.shown.place);
    this.table = { ...this.table, assisted: this.table.assisted || !this.table.frame.over };
    this.#onChange();
    return answer;
  }

  /** @param {unknown} error */
  async #recover(error) {
    if (!(error instanceof Refusal && error.status === STALE)) return this.#report(error);
    const wasBot = this.isBotToMove;
    await this.#refresh().catch((error) => this.#report(error));
    const message = "this game had moved on in another window, and is now up to date";
    if (!wasBot) this.problem ??= { message, canRetry: false };
  }

  /** @param {unknown} error */
  #report(error) {
    const isRefusedMove = error instanceof Refusal && error.status === 400 && !this.isBotToMove;
    this.problem = { message: isRefusedMove ? error.reason : messageOf(error), canRetry: !isRefusedMove };
  }

  /**
   * @param {"bot" | "own"} whose
   * @param {number} from
   */
  async #animate(whose, from) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#showLatest();
    const all = stops(this.table.log, from + 1);
    const stride = Math.ceil(all.length / MAX_FRAMES);
    const places = all.filter((_, index) => (all.length - 1 - index) % stride === 0);
    const pace = Math.min(SLOWEST_STEP, LONGEST_ANIMATION / places.length);
    await this.#playThrough(whose, places, whose === "own" ? pace / 2 : pace);
  }

  /**
   * @param {NonNullable<Session["animation"]>} animation
   * @param {number[]} places
   * @param {number} pace
   */
  async #playThrough(animation, places, pace) {
    const isCurrent = this.#takeScreen();
    this.animation = animation;
    this.#onChange();
    /** @type {Frame[]} */
    let frames = [];
    for (const [index, place] of places.entries()) {
      if (index % MAX_FRAMES === 0) frames = await this.#frames(places.slice(index, index + MAX_FRAMES), isCurrent);
      // A bot that answers at once would seem to have moved with the person.
      if (isCurrent() && (index > 0 || animation === "bot")) await this.#pause(pace);
      const frame = frames[index % MAX_FRAMES];
      if (!isCurrent()) return;
      if (!frame) break;
      this.#show(place, frame);
    }
    this.#showLatest();
  }

  /**
   * @param {number[]} places
   * @param {() => boolean} isCurrent
   */
  async #frames(places, isCurrent) {
    try {
      return await getFrames(this.table.id, places);
    } catch (error) {
      if (isCurrent()) this.problem = { message: messageOf(error), canRetry: true };
      this.#onChange();
      return [];
    }
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    return new Promise((wake) => {
      this.#wake = () => wake(null);
      setTimeout(wake, milliseconds);
    });
  }

  /** Stops any animation, and gives a test of whether anything has taken over since. */
  #takeScreen() {
    const showing = ++this.#showing;
    this.animation = null;
    this.#wake();
    return () => showing === this.#showing;
  }

  #showLatest() {
    this.#takeScreen();
    this.#show(this.table.log.length, this.table.frame);
  }

  /**
   * @param {number} place
   * @param {Frame} frame
   */
  #show(place, frame) {
    this.#wanted = place;
    this.shown = { place, frame };
    this.#onChange();
  }
}
