// Which part of the plane is on screen.

/** @import { Area } from "../messages.generated" */

/** A cell is 2 to the power of the level pixels wide. */
const [NEAREST, FARTHEST] = [6, -38];
/** Fitting a small pattern leaves it room to move. */
const NEAREST_FIT = 4;
const REACH = 2 ** 50;
const MOST_PIXELS = 9_000_000;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  /** The point in the middle, in cells. */
  x = 0;
  y = 0;
  level = NEAREST_FIT;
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

  /** Where an area is on screen. Whole pixels keep the cells sharp. @param {Area} area @returns {[number, number, number, number]} */
  place({ x, y, width, height }) {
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
    return { area, zoom: Math.max(0, -this.level, Math.ceil(Math.log2((area.width * area.height) / MOST_PIXELS) / 2)) };
  }

  /** Drags the plane by so many pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.x = clamp(this.x - dx / this.scale, -REACH, REACH);
    this.y = clamp(this.y - dy / this.scale, -REACH, REACH);
  }

  /** The cell under the point stays there. @param {number} steps */
  zoom(steps, [x = 0, y = 0] = [this.width / 2, this.height / 2]) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.pan(-dx, -dy);
    this.level = clamp(this.level + steps, FARTHEST, NEAREST);
    this.pan(dx, dy);
  }

  /** @param {Area} area */
  fit({ x, y, width, height }, nearest = NEAREST_FIT) {
    const level = clamp(Math.floor(Math.log2(Math.min(this.width / width, this.height / height))), FARTHEST, nearest);
    Object.assign(this, { x: x + width / 2, y: y + height / 2, level }).pan(0, 0);
  }

  /** @param {Area} area */
  shows(area) {
    const [x, y, width, height] = this.place(area);
    return x >= 0 && y >= 0 && x + width <= this.width && y + height <= this.height;
  }
}
