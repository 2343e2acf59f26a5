// The page's copy of a table: the server's latest state, and the queue of actions to send.

import { act, createTable, exportSaves, getAdvice, getTable, letBotPlay, tableSource, whatIf } from "../api.js";
import { Refusal } from "../http.js";
import { messageOf } from "../parts/requests.js";
import { navigateAfter } from "../parts/router.js";
import { tableKey } from "./my-tables.js";
import { Playback } from "./playback.js";

/** @import { Action, TableView } from "../messages.generated" */

const STALE = 409;

/** @extends {Playback<TableView>} */
export class Session extends Playback {
  #queue = Promise.resolve();
  /** Skipping one bot's turn skips them all, until a person is to move. */
  #isSkippingBots = false;
  #closed = false;
  /** When the table's elapsed time arrived. */
  #receivedAt = performance.now();

  /**
   * @param {TableView} table
   * @param {() => void} onChange
   */
  constructor(table, onChange) {
    super(table, tableSource(table.id), onChange);
  }

  get isOver() {
    return this.table.frame.over || this.table.resigned !== null;
  }

  get isBotToMove() {
    const seat = this.table.frame.to_move;
    return seat !== null && !this.isOver && this.table.players[seat] !== null;
  }

  get isPlayable() {
    return this.isLatest && !this.isBotToMove && !this.isOver;
  }

  /** @returns {import("../games/page").TableContext} */
  get tableContext() {
    const { options, assisted, players, milliseconds } = this.table;
    const [receivedAt, isOver] = [this.#receivedAt, this.isOver];
    return {
      options,
      isMine: tableKey(this.table.id) !== undefined,
      isUnaided: !assisted && !players.some(Boolean),
      milliseconds: () => (milliseconds === null ? 0 : milliseconds + (isOver ? 0 : performance.now() - receivedAt)),
      advise: () => this.assistedBy(getAdvice),
      playAgain: (others) => this.playAgain(others),
    };
  }

  exportSaves() {
    return this.assistedBy(exportSaves);
  }

  /**
   * Makes a request for the shown position that marks the table as assisted, such as for a hint.
   * @template T
   * @param {(id: string, ply: number) => Promise<T>} request
   */
  async assistedBy(request) {
    const answer = await request(this.table.id, this.shown.ply);
    this.table = { ...this.table, assisted: this.table.assisted || !this.isOver };
    this.onChange();
    return answer;
  }

  playAgain(options = this.table.options) {
    const { game, players } = this.table;
    this.skip();
    this.#goTo(() => createTable({ game, options, players }));
  }

  /** Lets a bot move, if one should. */
  start() {
    this.#enqueue(async () => {});
  }

  close() {
    this.#closed = true;
    this.interrupt();
  }

  /** @param {import("../games/page").Intent} intent */
  input(intent) {
    // A click during a bot's moves only skips the animation, since the user has not yet seen the resulting position.
    const isIgnored = this.animation === "other" || this.isBotToMove;
    if (this.animation === "other" || this.animation === "own") this.skip();
    if (isIgnored) return;
    this.#enqueue(async () => {
      const moves = this.isPlayable && intent(this.table.frame);
      if (!moves) return;
      const from = this.table.log.length;
      await this.#send({ action: "play", moves });
      await this.animate("own", from);
    });
  }

  /** A finished game is undone in a copy, since the next move would erase its ending. */
  undo() {
    const { log, players, can_undo, is_what_if } = this.table;
    if (!this.isOver || !can_undo || is_what_if) this.#change(() => this.table.can_undo && { action: "undo" });
    else this.#goTo(async () => act(await whatIf(this.source, log.length, players), { action: "undo" }));
  }

  redo() {
    this.#change(() => this.table.can_redo && { action: "redo" });
  }

  resign() {
    this.#change(() => this.table.can_resign && { action: "resign" });
  }

  /** Plays on from the position that is shown. It does so in a copy, so that the later moves are not lost. */
  playFromHere() {
    const { ply } = this.shown;
    this.#goTo(() => whatIf(this.source, ply, this.table.players));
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
    this.#isSkippingBots = this.animation === "other";
    this.showLatest();
  }

  /** @param {() => Promise<TableView>} makeTable */
  #goTo(makeTable) {
    this.#enqueue(() => navigateAfter(async () => `/play/${(await makeTable()).id}`));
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

  /**
   * Runs work strictly in order. When the queue empties and a bot is to move, queues the bot's turn.
   * @param {() => Promise<void>} work
   */
  #enqueue(work) {
    const done = this.#queue.then(() => (this.#closed ? undefined : work())).catch((error) => this.#recover(error));
    const queue = done.then(() => {
      if (!this.isBotToMove) this.#isSkippingBots = false;
      else if (this.#queue === queue && !this.problem?.canRetry && !this.#closed) this.#enqueue(() => this.#botTurn());
      this.onChange();
    });
    this.#queue = queue;
  }

  async #botTurn() {
    const before = this.table;
    this.#receive(await letBotPlay(before));
    // Somebody who is looking back through the game is left where they are.
    if (!this.wasAtEndOf(before)) return;
    if (this.#isSkippingBots) this.showLatest();
    else await this.animate("other", before.log.length);
  }

  /** @param {Action} action */
  async #send(action) {
    this.#receive(await act(this.table, action));
  }

  async #refresh() {
    this.#receive(await getTable(this.table.id));
    this.showLatest();
  }

  /** @param {TableView} next */
  #receive(next) {
    this.table = { ...next, log: this.table.log.slice(0, next.kept).concat(next.log) };
    this.#receivedAt = performance.now();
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
