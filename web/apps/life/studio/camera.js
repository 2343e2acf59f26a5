// Which part of the plane is on screen.

/** @import { Area } from "../messages.generated" */

/** A cell is 2 to the power of the level pixels wide. */
const [MAX_LEVEL, MIN_LEVEL] = [6, -38];
/** Fitting zooms in no further than this, so that a small pattern has room to move. */
const MAX_FIT_LEVEL = 4;
const MAX_COORDINATE = 2 ** 50;
const MAX_PIXELS = 9_000_000;

/** @type {(value: number, min: number, max: number) => number} */
const clamp = (value, min, max) => Math.max(min, Math.min(max, value));

export class Camera {
  /** The point in the middle, in cells. */
  x = 0;
  y = 0;
  level = MAX_FIT_LEVEL;
  /** In CSS pixels. */
  width = 1;
  height = 1;

  get scale() {
    return 2 ** this.level;
  }

  /** The cell under a point. @param {number[]} point @returns {[number, number]} */
  cellAt([x = 0, y = 0]) {
    return [
      Math.floor(this.x + (x - this.width / 2) / this.scale),
      Math.floor(this.y + (y - this.height / 2) / this.scale),
    ];
  }

  /**
   * An area's rectangle on screen. It starts on a whole pixel, which keeps the cells sharp.
   * @param {Area} area
   * @returns {[number, number, number, number]}
   */
  toScreen({ x, y, width, height }) {
    const { scale } = this;
    return [
      Math.round((x - this.x) * scale + this.width / 2),
      Math.round((y - this.y) * scale + this.height / 2),
      width * scale,
      height * scale,
    ];
  }

  /** What to ask the server for: a little more than is on screen, so that panning shows no gap. */
  window() {
    const margin = this.level > 0 ? 96 : 24;
    const [[x, y], [right, bottom]] = [
      this.cellAt([-margin, -margin]),
      this.cellAt([this.width + margin, this.height + margin]),
    ];
    const area = { x, y, width: right - x + 1, height: bottom - y + 1 };
    return { area, zoom: Math.max(0, -this.level, Math.ceil(Math.log2((area.width * area.height) / MAX_PIXELS) / 2)) };
  }

  /** Moves the plane by a distance in pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.x = clamp(this.x - dx / this.scale, -MAX_COORDINATE, MAX_COORDINATE);
    this.y = clamp(this.y - dy / this.scale, -MAX_COORDINATE, MAX_COORDINATE);
  }

  /** Zooms around a point on screen, which stays over the same cell. @param {number} steps */
  zoom(steps, [x = 0, y = 0] = [this.width / 2, this.height / 2]) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.pan(-dx, -dy);
    this.level = clamp(this.level + steps, MIN_LEVEL, MAX_LEVEL);
    this.pan(dx, dy);
  }

  /** @param {Area} area */
  fit({ x, y, width, height }, maxLevel = MAX_FIT_LEVEL) {
    const level = clamp(Math.floor(Math.log2(Math.min(this.width / width, this.height / height))), MIN_LEVEL, maxLevel);
    Object.assign(this, { x: x + width / 2, y: y + height / 2, level }).pan(0, 0);
  }

  /** @param {Area} area */
  shows(area) {
    const [x, y, width, height] = this.toScreen(area);
    return x >= 0 && y >= 0 && x + width <= this.width && y + height <= this.height;
  }
}
