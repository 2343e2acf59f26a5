// This page's membership of a room, as a player or a spectator: the socket, the seat's token and who else is connected.

import { Refusal, roomSource, takeSeat } from "../api.js";
import { messageOf } from "../parts/requests.js";
import { navigate } from "../parts/router.js";
import {
  addressOf,
  forgetSeatTokens,
  myNickname,
  rematchSeatToken,
  saveSeatToken,
  setMyNickname,
} from "./seat-tokens.js";
import { RoomSession } from "./session.js";
import { RoomSocket } from "./socket.js";

/** @import { RoomMessage, RoomAction, RoomView } from "../messages.generated" */

export class Membership {
  /** @type {RoomSession | null} Null until the board can be drawn. */
  session = null;
  /** @type {{ why?: string, isFinal: boolean, since: number } | null} Set while disconnected. */
  loss = null;
  /** @type {Omit<Extract<RoomMessage, { type: "presence" }>, "type">} */
  presence = { seats: [], spectators: 0, nicknames: [] };

  #id;
  #socket;
  #onChange;
  #at;
  /** @type {RoomSession | null} */
  #session = null;

  /**
   * @param {{ id: string, token?: string, at?: number }} wanted
   * @param {() => void} onChange
   */
  constructor({ id, token, at }, onChange) {
    this.#id = id;
    this.token = token;
    this.#at = at;
    this.#onChange = onChange;
    this.#socket = new RoomSocket(id, {
      hello: () => ({ token: this.token, after: this.#session?.table.number, nickname: myNickname() }),
      onMessage: (message) => this.#receive(message),
      onLoss: (why, isFinal) => {
        this.loss = { why, isFinal, since: this.loss?.since ?? performance.now() };
        onChange();
      },
    });
  }

  close() {
    this.#socket.close();
    this.#session?.close();
  }

  /**
   * Resolves to whether the action succeeded. If it did not, the session holds the error.
   * @param {RoomAction} action
   */
  act(action) {
    return this.#attempt(() => this.#socket.send(action));
  }

  /** @param {number} seat */
  sit(seat) {
    return this.#attempt(async () => {
      const seatToken = await takeSeat(this.#id, { seat, nickname: myNickname() });
      saveSeatToken(seatToken);
      this.token = seatToken.token;
      this.#session?.forgetLog();
      this.#socket.reopen();
    });
  }

  /** @param {string} nickname */
  rename(nickname) {
    setMyNickname(nickname);
    if (this.#session?.table.seat === null) this.#socket.reopen();
    else this.act({ action: "rename", nickname });
  }

  goToRematch() {
    const { rematch, seat = null, seats = [] } = this.#session?.table ?? {};
    if (!rematch) return;
    if (seat === null || !this.token) return navigate(`/room/${rematch}`);
    const seatToken = rematchSeatToken({ id: this.#id, token: this.token, seat }, rematch, seats.length);
    saveSeatToken(seatToken);
    navigate(addressOf(seatToken));
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    /** @type {RoomSession["problem"]} */
    const problem = await work().then(
      () => null,
      (error) => ({ message: error instanceof Refusal ? error.reason : messageOf(error), canRetry: false }),
    );
    if (this.#session) this.#session.problem = problem;
    this.#onChange();
    return problem === null;
  }

  /** @param {RoomMessage} message */
  #receive(message) {
    if (message.type === "presence") this.presence = message;
    if (message.type === "room") this.#receiveRoom(message);
    this.#onChange();
  }

  /** @param {RoomView} view */
  #receiveRoom(view) {
    const before = this.#session?.table;
    const source = roomSource(this.#id, this.token);
    this.loss = null;
    if (view.seat !== before?.seat) this.#noteSeat(view.seat);
    if (this.#session) {
      this.#session.receive(view, source);
      if (view.rematch && !before?.rematch) this.goToRematch();
    } else if (view.setup) {
      const session = new RoomSession(view, view.setup, source, this.#onChange, (action) => this.act(action));
      this.#session = session;
      if (this.token && view.seat === null)
        session.problem = { message: "your link or token holds no seat here, so you are watching", canRetry: false };
      session.start(this.#at).then(() => {
        this.session = session;
        this.#onChange();
      });
    }
  }

  /**
   * Stores the token once the server has accepted it, and forgets it once the server no longer does.
   * @param {number | null} seat
   */
  #noteSeat(seat) {
    if (!this.token) return;
    const held = { id: this.#id, token: this.token };
    if (seat === null) return forgetSeatTokens([held]);
    saveSeatToken({ ...held, seat });
    history.replaceState(null, "", addressOf({ ...held, seat }));
  }
}
