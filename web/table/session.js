// One table as this page knows it, apart from the DOM: what the server said, and what is queued.

import { act, createTable, exportSaves, getAdvice, getTable, Refusal, tableSource } from "../api.js";
import { messageOf } from "../parts/requests.js";
import { navigate } from "../parts/router.js";
import { Playback } from "./playback.js";

/** @import { Action, TableView } from "../messages.generated" */

const STALE = 409;

/** @extends {Playback<TableView>} */
export class Session extends Playback {
  #queue = Promise.resolve();
  /** Skipping one bot's turn skips them all, until a person is to move. */
  #hurried = false;
  #closed = false;
  /** When the table's clock was read. */
  #heard = performance.now();

  /**
   * @param {TableView} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    super(table, tableSource(table.id), onChange);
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
      advise: () => this.assistedBy(getAdvice),
      playAgain: (others) => this.playAgain(others),
    };
  }

  exportSaves() {
    return this.assistedBy(exportSaves);
  }

  /**
   * Asks for help with the position that is shown.
   * @template T
   * @param {(id: string, place: number) => Promise<T>} request
   */
  async assistedBy(request) {
    const answer = await request(this.table.id, this.shown.place);
    this.table = { ...this.table, assisted: this.table.assisted || !this.table.frame.over };
    this.onChange();
    return answer;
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
    this.takeScreen();
  }

  /** @param {import("../games/page").Intent} intent */
  input(intent) {
    // A click on a bot's moves only skips them: it was not aimed at the position that they lead to.
    const isBlind = this.animation === "other" || this.isBotToMove;
    if (this.animation === "other" || this.animation === "own") this.skip();
    if (isBlind) return;
    this.#enqueue(async () => {
      const moves = this.isPlayable && intent(this.table.frame);
      if (!moves) return;
      const from = this.table.log.length;
      await this.#send({ action: "play", moves });
      await this.animate("own", from);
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
    this.#hurried = this.animation === "other";
    this.showLatest();
  }

  /** @param {() => Action | false} decide */
  #change(decide) {
    if (this.animation) this.skip();
    this.#enqueue(async () => {
      const action = decide();
      if (action) await this.#send(action);
      this.showLatest();
    });
  }

  /** Work is done strictly in order, each piece on the result of the last. @param {() => Promise<void>} work */
  #enqueue(work) {
    const done = this.#queue.then(() => (this.#closed ? undefined : work())).catch((error) => this.#recover(error));
    const queue = done.then(() => {
      if (!this.isBotToMove) this.#hurried = false;
      else if (this.#queue === queue && !this.problem?.canRetry && !this.#closed) this.#enqueue(() => this.#botTurn());
      this.onChange();
    });
    this.#queue = queue;
  }

  async #botTurn() {
    const before = this.table;
    await this.#send({ action: "bot" });
    // Somebody who is looking back through the game is left where they are.
    if (!this.wasAtEndOf(before)) return;
    if (this.#hurried) this.showLatest();
    else await this.animate("other", before.log.length);
  }

  /** @param {Action} action */
  async #send(action) {
    this.#hear(await act(this.table, action));
  }

  async #refresh() {
    this.#hear(await getTable(this.table.id));
    this.showLatest();
  }

  /** @param {TableView} next */
  #hear(next) {
    this.table = { ...next, log: this.table.log.slice(0, next.kept).concat(next.log) };
    this.#heard = performance.now();
    this.problem = null;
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
}
