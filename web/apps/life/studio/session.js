// The page's state for the studio, independent of the DOM.

import { messageOf } from "../../../parts/requests.js";
import { Autosave } from "./autosave.js";
import { Camera } from "./camera.js";
import { Connection } from "./connection.js";
import { Painter } from "./painter.js";
import { selectedAreas } from "./selection.js";

/** @import { Packet } from "../../../http.js" */
/** @import { Area, Command, Snapshot } from "../messages.generated" */

/** The slow speeds, in generations a second. Each faster speed doubles the generations in a step. */
const PACES = [1, 2, 4, 8, 15, 30, 60];
export const SPEEDS = { usual: 4, fastest: PACES.length - 1 + 40 };
/** The text and the chart are redrawn at most this often, in milliseconds. The canvas is redrawn every frame. */
const REDRAW_PERIOD = 90;

/** @param {number} speed */
export const speedOf = (speed) => ({
  power: Math.max(0, speed + 1 - PACES.length),
  steps_a_second: PACES[speed] ?? 60,
});

/** @param {Area | null} [surface] */
const unlessVast = (surface) => (surface && Math.max(surface.width, surface.height) <= 4096 ? surface : null);

export class Session {
  camera = new Camera();
  autosave = new Autosave(this);
  /** @type {Packet<Snapshot> | null} */
  snapshot = null;
  /** @type {"draw" | "move" | "select"} */
  tool = "draw";
  pen = 1;
  speed = SPEEDS.usual;
  /** Whether the camera zooms out to keep the whole pattern in sight. */
  follows = false;
  /** @type {Area | null} A selection that is being dragged out. */
  outline = null;
  /** Whether the cell in the middle is marked, for drawing by keyboard. */
  hasCursor = false;
  problem = "";
  notice = "";
  /** @type {Snapshot | null} What was last opened in place of a pattern that was made by hand. */
  replacedBy = null;
  /** The count of edits at which a way back was dismissed. */
  dismissedAt = -1;
  /** The text that is typed in the Files panel. */
  typed = "";
  /** What a saved file is called, before its extension. */
  fileStem = "life";
  isLost = false;
  /** @type {HTMLCanvasElement | null} */
  canvas = null;

  #connection = this.#connect();
  #painter = new Painter();
  #unacknowledged = 0;
  #window = "";
  #timers = { paint: 0, redraw: 0 };
  /** Whether the last request was to run or to pause. Null once the server has replied. @type {boolean | null} */
  #wantsToRun = null;
  /** Redraws the studio's screen. Null while another screen is shown. @type {(() => void) | null} */
  #redraw = null;

  onChange() {
    this.#redraw?.();
  }

  get state() {
    return this.snapshot?.heading;
  }

  get isShown() {
    return this.#redraw !== null;
  }

  get isRunning() {
    return this.#wantsToRun ?? Boolean(this.state?.is_running || this.state?.goal);
  }

  /**
   * Attaches the screen. Opens the sample or pattern that the address names, or else keeps the current one.
   * @param {() => void} redraw
   */
  async show(redraw) {
    this.#redraw = redraw;
    if (this.isLost) return this.reconnect();
    const sample = new URLSearchParams(location.search).get("shelf");
    this.setSpeed(this.speed);
    this.moved();
    await (sample ? this.openSample(sample) : this.autosave.followAddress());
  }

  hide() {
    [this.#redraw, this.canvas] = [null, null];
    if (this.isRunning) this.toggle(false);
  }

  reconnect() {
    this.#connection = this.#connect();
    Object.assign(this, { snapshot: null, isLost: false, problem: "", replacedBy: null, dismissedAt: -1 });
    [this.#unacknowledged, this.#window, this.#wantsToRun] = [0, "", null];
    this.autosave.restore();
    if (this.#redraw) this.show(this.#redraw);
  }

  /** Pauses a running pattern during a gesture. Returns a function that resumes it. */
  pauseForGesture() {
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

  /**
   * Sends a command. If it is refused, shows the error and resolves to undefined.
   * @param {Command} command
   * @param {Blob} [file]
   */
  async do(command, file) {
    if (this.isLost) return undefined;
    if (this.problem || this.notice) this.set({ problem: "", notice: "" });
    this.autosave.expect(command);
    return this.#connection.ask(command, file).catch((error) => void this.set({ problem: messageOf(error) }));
  }

  /** Sends a command, and rejects if it is refused. @param {Command} command */
  ask(command) {
    return this.#connection.ask(command);
  }

  async toggle(isRunning = !this.isRunning) {
    this.#wantsToRun = isRunning;
    this.onChange();
    await this.do({ do: isRunning ? "run" : "pause" });
    if (this.#wantsToRun !== isRunning) return;
    this.#wantsToRun = null;
    if (this.state) Object.assign(this.state, { is_running: isRunning, goal: null });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.set({ speed: Math.max(0, Math.min(SPEEDS.fastest, speed)) });
    this.do({ do: "speed", ...speedOf(this.speed) });
  }

  /** Opens a sample pattern, and runs it. @param {string} name */
  async openSample(name) {
    this.fileStem = "life";
    if (await this.do({ do: "shelf", name })) await this.toggle(true);
  }

  /** Opens a pattern, after any `.rule` files that came with it. @param {File[]} files */
  async open(files) {
    const isRule = (/** @type {File} */ file) => /\.rule(\.txt)?$/i.test(file.name);
    for (const file of [...files.filter(isRule), ...files.filter((file) => !isRule(file)).slice(0, 1)]) {
      const reply = await this.do({ do: "open" }, file);
      if (!reply) return this.set({ problem: files.length > 1 ? `in ${file.name}: ${this.problem}` : this.problem });
      if (reply.text) this.set({ notice: `The rule is now ${reply.text}.` });
      if (!isRule(file)) this.fileStem = file.name.replace(/(\.[^.]+)?(\.gz)?$/i, "") || "life";
    }
  }

  /** @param {Blob} file */
  async paste(file) {
    const { bounds: joins, rule = "" } = this.state ?? {};
    const at = this.camera.cellAt([this.camera.width / 2, this.camera.height / 2]);
    // Running would put the paste down before it could be moved.
    if (joins && this.isRunning) this.toggle(false);
    const reply = await this.do({ do: "paste", at }, file);
    if (!reply) return;
    const named = reply.text || rule;
    if (/^\s*@RULE/i.test(await file.slice(0, 100).text())) {
      this.set({ notice: `The rule is now ${named}.` });
    } else if (joins) {
      const isForeign = named.split(":")[0] !== rule.split(":")[0];
      const warning = isForeign ? ` It was made for ${named}, but the rule here is ${rule}.` : "";
      this.set({ tool: "select", notice: `Pasted. Drag it into place.${warning}` });
    } else if (named !== rule) {
      this.set({ notice: `Pasted with its own rule, ${named}. Undo brings back ${rule}.` });
    }
  }

  fit() {
    this.camera.fit(
      this.state?.selection ??
        this.state?.bounds ??
        unlessVast(this.state?.surface) ?? { x: 0, y: 0, width: 1, height: 1 },
    );
    this.set({ follows: !this.state?.selection });
    this.moved();
  }

  /**
   * Moves the camera for the user, which stops it from following the pattern.
   * @param {(camera: Camera) => void} move
   */
  moveCamera(move) {
    move(this.camera);
    this.follows = false;
    this.moved();
  }

  moved() {
    this.repaint();
    this.#scheduleRedraw();
  }

  repaint() {
    this.#timers.paint ||= requestAnimationFrame(() => this.#paint());
  }

  #connect() {
    return new Connection({
      onSnapshot: (snapshot) => this.#receive(snapshot),
      onHalt: (problem) => this.set({ problem }),
      onLoss: () => this.set({ isLost: true, problem: this.problem || "the connection to the server is lost" }),
    });
  }

  /** @param {Packet<Snapshot>} snapshot */
  #receive(snapshot) {
    const [before, { openings, source, edits, bounds, surface, parts }] = [this.state, snapshot.heading];
    const whole = unlessVast(surface) ?? bounds;
    if (openings !== (before?.openings ?? 0)) {
      const hadWork = before?.bounds && before.openings === openings - 1 && this.autosave.isHandMade(before);
      this.replacedBy = hadWork ? snapshot.heading : null;
    }
    if (source !== (before?.source ?? 0) && whole) {
      this.camera.fit(whole);
      this.follows = true;
      // On a phone, the shelf is a screen below the plane.
      this.canvas?.scrollIntoView({ block: "nearest" });
    } else if (this.follows && edits === before?.edits && bounds && !this.camera.shows(bounds)) {
      this.#zoomOutTo(bounds);
    }
    snapshot.heading.states ??= before?.states;
    this.snapshot = snapshot;
    this.pen = parts.kin === before?.parts.kin ? Math.min(this.pen, parts.last) : 1;
    this.#unacknowledged++;
    this.moved();
    if (!snapshot.heading.is_running) this.onChange();
  }

  /** @param {Area} bounds */
  #zoomOutTo({ x, y, width, height }) {
    const grown = { x: x - width / 8, y: y - height / 8, width: width * 1.25, height: height * 1.25 };
    this.camera.fit(grown, this.camera.level);
  }

  #scheduleRedraw() {
    this.#timers.redraw ||= setTimeout(() => {
      this.#timers.redraw = 0;
      this.onChange();
    }, REDRAW_PERIOD);
  }

  #paint() {
    this.#timers.paint = 0;
    if (this.isLost) return;
    const window = this.camera.window();
    if (JSON.stringify(window) !== this.#window) this.#connection.send({ do: "look", ...window });
    this.#window = JSON.stringify(window);
    for (; this.#unacknowledged > 0; this.#unacknowledged--) this.#connection.send({ do: "seen" });
    const context = this.canvas?.getContext("2d", { alpha: false });
    if (!context || !this.snapshot) return;
    const [x, y] = this.camera.cellAt([this.camera.width / 2, this.camera.height / 2]);
    const cursor = this.hasCursor ? { x, y, width: 1, height: 1 } : null;
    const selected = this.outline ? [this.outline] : selectedAreas(this.snapshot.heading);
    this.#painter.paint(context, this.camera, this.snapshot, [...selected, cursor]);
    context.canvas.dataset.generation = this.snapshot.heading.generation;
  }
}
