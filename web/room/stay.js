// One stay in a room, apart from the DOM: the socket, the seat that is held, and who else is there.

import { Refusal, roomSource, takeSeat } from "../api.js";
import { messageOf } from "../parts/requests.js";
import { navigate } from "../parts/router.js";
import { Line } from "./line.js";
import { RoomSession } from "./session.js";
import { addressOf, forgetTickets, keepTicket, myNickname, rematchTicket, setMyNickname } from "./tickets.js";

/** @import { News, RoomAction, RoomView } from "../messages.generated" */

export class Stay {
  /** @type {RoomSession | null} There is none until the board can be drawn. */
  session = null;
  /** @type {{ why?: string, isFinal: boolean, since: number } | null} Set while the server cannot be heard. */
  loss = null;
  /** @type {Omit<Extract<News, { type: "presence" }>, "type">} */
  presence = { seats: [], spectators: 0, nicknames: [] };

  #id;
  #line;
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
    this.#line = new Line(id, {
      hello: () => ({ token: this.token, after: this.#session?.table.number, nickname: myNickname() }),
      onNews: (news) => this.#hear(news),
      onLoss: (why, isFinal) => {
        this.loss = { why, isFinal, since: this.loss?.since ?? performance.now() };
        onChange();
      },
    });
  }

  close() {
    this.#line.close();
    this.#session?.close();
  }

  /** Says whether it was done. If not, the session shows why. @param {RoomAction} action */
  act(action) {
    return this.#attempt(() => this.#line.ask(action));
  }

  /** @param {number} seat */
  sit(seat) {
    return this.#attempt(async () => {
      const ticket = await takeSeat(this.#id, { seat, nickname: myNickname() });
      keepTicket(ticket);
      this.token = ticket.token;
      this.#session?.forgetLog();
      this.#line.reopen();
    });
  }

  /** @param {string} nickname */
  rename(nickname) {
    setMyNickname(nickname);
    if (this.#session?.table.seat === null) this.#line.reopen();
    else this.act({ action: "rename", nickname });
  }

  goToRematch() {
    const { rematch, seat = null, seats = [] } = this.#session?.table ?? {};
    if (!rematch) return;
    if (seat === null || !this.token) return navigate(`/room/${rematch}`);
    const ticket = rematchTicket({ id: this.#id, token: this.token, seat }, rematch, seats.length);
    keepTicket(ticket);
    navigate(addressOf(ticket));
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

  /** @param {News} news */
  #hear(news) {
    if (news.type === "presence") this.presence = news;
    if (news.type === "room") this.#hearRoom(news);
    this.#onChange();
  }

  /** @param {RoomView} view */
  #hearRoom(view) {
    const before = this.#session?.table;
    const source = roomSource(this.#id, this.token);
    this.loss = null;
    if (view.seat !== before?.seat) this.#noteSeat(view.seat);
    if (this.#session) {
      this.#session.hear(view, source);
      if (view.rematch && !before?.rematch) this.goToRematch();
    } else if (view.setup) {
      const session = new RoomSession(view, view.setup, source, this.#onChange, (action) => this.act(action));
      this.#session = session;
      if (this.token && view.seat === null)
        session.problem = { message: "your link or token holds no seat here, so you are watching", canRetry: false };
      session.arrive(this.#at).then(() => {
        this.session = session;
        this.#onChange();
      });
    }
  }

  /**
   * A token from a link is kept only once the server has honoured it, and any token only for as long as it does.
   * @param {number | null} seat
   */
  #noteSeat(seat) {
    if (!this.token) return;
    const held = { id: this.#id, token: this.token };
    if (seat === null) return forgetTickets([held]);
    keepTicket({ ...held, seat });
    history.replaceState(null, "", addressOf({ ...held, seat }));
  }
}
