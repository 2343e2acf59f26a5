// This page's membership of a room, as a player or a spectator: the socket, the seat's token and who else is connected.

import { roomSource, takeSeat } from "../api.js";
import { Refusal } from "../http.js";
import { messageOf } from "../parts/requests.js";
import { navigate } from "../parts/router.js";
import { addressOf, myNickname, rematchSeatToken, saveSeatToken, setMyNickname, tokensFor } from "./seat-tokens.js";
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
  /** Whether a seat has been asked for, and the room has yet to show it. */
  isSitting = false;

  #id;
  #socket;
  #onChange;
  #at;
  /** @type {RoomSession | null} */
  #session = null;

  /** The tokens to try if this one holds no seat. */
  #spares;
  #linked;

  /**
   * @param {{ id: string, linked: string | null, stored: string[], at?: number }} wanted
   *   The token in the link that was opened, and those that the person has.
   * @param {() => void} onChange
   */
  constructor({ id, linked, stored, at }, onChange) {
    this.#id = id;
    this.#linked = linked;
    this.#spares = [...new Set(linked ? [linked, ...stored] : stored)];
    this.token = this.#spares.shift();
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
    // The other free seats are offered until the room says that this person has one.
    if (this.isSitting) return;
    this.isSitting = true;
    return this.#attempt(async () => {
      const seatToken = await takeSeat(this.#id, { seat, nickname: myNickname() }, tokensFor(this.#id)[0]);
      saveSeatToken(seatToken);
      this.token = seatToken.token;
      this.#session?.forgetLog();
      this.#socket.reopen();
    }).then((isSeated) => {
      this.isSitting &&= isSeated;
      this.#onChange();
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
    if (view.seat === null && this.#spares.length > 0) {
      this.token = this.#spares.shift();
      return this.#socket.reopen();
    }
    this.#spares = [];
    const before = this.#session?.table;
    const source = roomSource(this.#id, this.token);
    this.loss = null;
    this.isSitting &&= view.seat === null && view.after > 0;
    if (view.seat !== before?.seat) this.#noteSeat(view.seat);
    if (this.#session) {
      this.#session.receive(view, source);
      if (view.rematch && !before?.rematch) this.goToRematch();
    } else if (view.setup) {
      const session = new RoomSession(view, view.setup, source, this.#onChange, (action) => this.act(action));
      this.#session = session;
      if (this.#linked && (view.seat === null || this.token !== this.#linked)) {
        const instead = view.seat === null ? "you are watching" : "you keep the seat that you had";
        session.problem = { message: `your link holds no seat here, so ${instead}`, canRetry: false };
      }
      session.start(this.#at).then(() => {
        this.session = session;
        this.#onChange();
      });
    }
  }

  /**
   * Stores the token once the server has accepted it.
   * @param {number | null} seat
   */
  #noteSeat(seat) {
    if (!this.token || seat === null) return;
    const held = { id: this.#id, token: this.token, seat };
    saveSeatToken(held);
    history.replaceState(null, "", addressOf(held));
  }
}
