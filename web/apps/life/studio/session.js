// A studio's state in the page, apart from the DOM.

import { messageOf } from "../../../parts/requests.js";
import { setAddress } from "../frame.js";
import { Camera } from "./camera.js";
import { Connection } from "./connection.js";
import { Painter } from "./painter.js";

/** @import { Packet } from "../../../api.js" */
/** @import { Area, Command, Shot } from "../messages.generated" */

/** The slow speeds, in generations a second. Each of the rest doubles the step. */
const PACES = [1, 2, 4, 8, 15, 30, 60];
export const SPEEDS = { usual: 4, fastest: PACES.length - 1 + 40 };
/** The words and the chart need not keep up with the cells. */
const NEWS_PERIOD = 90;
const LINK_DELAY = 400;

/** @param {number} speed */
export const speedOf = (speed) => ({
  power: Math.max(0, speed + 1 - PACES.length),
  steps_a_second: PACES[speed] ?? 60,
});

export class Session {
  camera = new Camera();
  /** @type {Packet<Shot> | null} */
  shot = null;
  /** @type {"draw" | "move" | "select"} */
  tool = "draw";
  pen = 1;
  speed = SPEEDS.usual;
  /** Whether the camera backs away to keep the whole pattern in sight. */
  follows = false;
  /** @type {Area | null} A selection that is being dragged out. */
  outline = null;
  /** Whether the cell in the middle is marked, for drawing by keyboard. */
  hasCursor = false;
  problem = "";
  notice = "";
  isLost = false;
  /** @type {HTMLCanvasElement | null} */
  canvas = null;

  #connection = this.#connect();
  #painter = new Painter();
  #unseen = 0;
  #window = "";
  #timers = { paint: 0, news: 0, link: 0 };
  /** What was last asked for, until the server has answered. @type {boolean | null} */
  #wantsToRun = null;
  /** The end of the address, as of the last edit. */
  #link = "";
  /** Whether a reload would lose something that was made by hand. */
  #isUnsaved = false;
  #isHandMade = false;
  /** Who draws it, while it is on screen. @type {(() => void) | null} */
  #viewer = null;

  constructor() {
    addEventListener("beforeunload", (event) => this.#isUnsaved && event.preventDefault());
  }

  onChange() {
    this.#viewer?.();
  }

  get now() {
    return this.shot?.heading;
  }

  get isRunning() {
    return this.#wantsToRun ?? Boolean(this.now?.is_running || this.now?.goal);
  }

  /** Opens whatever the address names, or else carries on. @param {() => void} viewer */
  async show(viewer) {
    this.#viewer = viewer;
    if (this.isLost) return this.reconnect();
    const shelved = new URLSearchParams(location.search).get("shelf");
    this.setSpeed(this.speed);
    this.moved();
    if (shelved) return this.take(shelved);
    const link = location.hash || this.#link;
    if (link && (link !== this.#link || !this.shot)) await this.do({ do: "open" }, new Blob([link]));
    else setAddress(this.#link);
  }

  hide() {
    [this.#viewer, this.canvas] = [null, null];
    if (this.isRunning) this.toggle(false);
  }

  reconnect() {
    this.#connection = this.#connect();
    Object.assign(this, { shot: null, isLost: false, problem: "" });
    [this.#unseen, this.#window, this.#wantsToRun] = [0, "", null];
    if (this.#viewer) this.show(this.#viewer);
  }

  /** Holds a run still for the length of a gesture. It gives the way to let go. */
  hold() {
    const wasRunning = this.isRunning;
    if (wasRunning) this.toggle(false);
    return () => void (wasRunning && this.toggle(true));
  }

  /** @param {Partial<Session>} change */
  set(change) {
    Object.assign(this, change);
    this.repaint();
    this.onChange();
  }

  /** Gives nothing if it is refused, and shows why. @param {Command} command @param {Blob} [file] */
  async do(command, file) {
    if (this.isLost) return undefined;
    if (this.problem || this.notice) this.set({ problem: "", notice: "" });
    if (["draw", "shift", "paste"].includes(command.do)) this.#isHandMade = true;
    return this.#connection.ask(command, file).catch((error) => void this.set({ problem: messageOf(error) }));
  }

  /** It rejects if it is refused. @param {Command} command */
  ask(command) {
    return this.#connection.ask(command);
  }

  async toggle(isRunning = !this.isRunning) {
    this.#wantsToRun = isRunning;
    this.onChange();
    await this.do({ do: isRunning ? "run" : "pause" });
    if (this.#wantsToRun !== isRunning) return;
    this.#wantsToRun = null;
    if (this.now) Object.assign(this.now, { is_running: isRunning, goal: null });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.set({ speed: Math.max(0, Math.min(SPEEDS.fastest, speed)) });
    this.do({ do: "speed", ...speedOf(this.speed) });
  }

  /** Opens a pattern from the shelf, and runs it. @param {string} name */
  async take(name) {
    if (await this.do({ do: "shelf", name })) await this.toggle(true);
  }

  /** @param {Blob} file */
  async paste(file) {
    const joins = this.now?.bounds;
    const at = this.camera.cellAt([this.camera.width / 2, this.camera.height / 2]);
    if ((await this.do({ do: "paste", at }, file)) && joins)
      this.set({ tool: "select", notice: "Pasted. Drag it into place." });
  }

  fit() {
    this.camera.fit(
      this.now?.selection ?? this.now?.bounds ?? this.now?.surface ?? { x: 0, y: 0, width: 1, height: 1 },
    );
    this.set({ follows: !this.now?.selection });
    this.moved();
  }

  /** For the user's own moves of the camera. @param {(camera: Camera) => void} move */
  steer(move) {
    move(this.camera);
    this.follows = false;
    this.moved();
  }

  moved() {
    this.repaint();
    this.#tell();
  }

  repaint() {
    this.#timers.paint ||= requestAnimationFrame(() => this.#paint());
  }

  #connect() {
    return new Connection({
      onShot: (shot) => this.#receive(shot),
      onHalt: (problem) => this.set({ problem }),
      onLoss: () => this.set({ isLost: true, problem: this.problem || "the connection to the server is lost" }),
    });
  }

  /** @param {Packet<Shot>} shot */
  #receive(shot) {
    const [before, { openings, edits, bounds, surface, parts }] = [this.now, shot.heading];
    const whole = surface && Math.max(surface.width, surface.height) <= 4096 ? surface : bounds;
    const isNew = openings !== (before?.openings ?? 0);
    if (isNew) this.#isHandMade = false;
    if (isNew && whole) {
      this.camera.fit(whole);
      this.follows = true;
    } else if (this.follows && edits === before?.edits && bounds && !this.camera.shows(bounds)) {
      this.#backAway(bounds);
    }
    if (edits !== (before?.edits ?? 0)) this.#relink();
    this.shot = shot;
    this.pen = parts.kin === before?.parts.kin ? Math.min(this.pen, parts.last) : 1;
    this.#unseen++;
    this.moved();
    if (!shot.heading.is_running) this.onChange();
  }

  /** @param {Area} bounds */
  #backAway({ x, y, width, height }) {
    const grown = { x: x - width / 8, y: y - height / 8, width: width * 1.25, height: height * 1.25 };
    this.camera.fit(grown, this.camera.level);
  }

  /** So that a reload, or a lost connection, comes back to the last edit. */
  #relink() {
    clearTimeout(this.#timers.link);
    this.#timers.link = setTimeout(async () => {
      const link = await this.ask({ do: "link", is_of_now: false }).catch(() => null);
      const wasUnsaved = this.#isUnsaved;
      [this.#link, this.#isUnsaved] = [link?.text ?? "", !link && this.#isHandMade];
      if (this.#viewer) setAddress(this.#link);
      if (this.#isUnsaved && !wasUnsaved)
        this.set({ notice: "This is too large for a link. To keep it, save a file." });
    }, LINK_DELAY);
  }

  #tell() {
    this.#timers.news ||= setTimeout(() => {
      this.#timers.news = 0;
      this.onChange();
    }, NEWS_PERIOD);
  }

  #paint() {
    this.#timers.paint = 0;
    if (this.isLost) return;
    const window = this.camera.window();
    if (JSON.stringify(window) !== this.#window) this.#connection.tell({ do: "look", ...window });
    this.#window = JSON.stringify(window);
    for (; this.#unseen > 0; this.#unseen--) this.#connection.tell({ do: "seen" });
    const context = this.canvas?.getContext("2d", { alpha: false });
    if (!context || !this.shot) return;
    const [x, y] = this.camera.cellAt([this.camera.width / 2, this.camera.height / 2]);
    const cursor = this.hasCursor ? { x, y, width: 1, height: 1 } : null;
    this.#painter.paint(context, this.camera, this.shot, [this.outline ?? this.shot.heading.selection, cursor]);
    context.canvas.dataset.generation = this.shot.heading.generation;
  }
}
