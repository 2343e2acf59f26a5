// Draws the server's latest snapshot from the camera's current viewpoint.

import { blend, isDark, paintCells, valueAt } from "../../../parts/pixels.js";
import { paletteOf, shadesOf, themeColours } from "../palette.js";

/** @import { Packet } from "../../../http.js" */
/** @import { Area, Snapshot } from "../messages.generated" */
/** @import { Camera } from "./camera.js" */

/** From this many pixels a cell, grid lines are drawn, and a two-layer cell is split into triangles. */
const MIN_DETAILED_SCALE = 8;

export class Painter {
  #picture = document.createElement("canvas");
  /** @type {{ snapshot?: Packet<Snapshot>, isDark?: boolean }} What `#picture` currently shows. */
  #painted = {};

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Packet<Snapshot>} snapshot
   * @param {(Area | null)[]} outlined
   */
  paint(context, camera, snapshot, outlined) {
    const { area, zoom, bits, parts, surface, states } = snapshot.heading;
    const [{ beyond, mark }, { width, height }] = [themeColours(isDark()), camera];
    const own = states?.[0]?.colour;
    const paper = own ?? themeColours(isDark()).paper;
    if (this.#painted.snapshot !== snapshot || this.#painted.isDark !== isDark()) {
      const cells = { bytes: snapshot.bytes, bits, columns: area.width / 2 ** zoom, rows: area.height / 2 ** zoom };
      paintCells(this.#picture, cells, zoom === 0 ? paletteOf(parts, isDark(), states) : shadesOf(isDark(), paper));
      this.#painted = { snapshot, isDark: isDark() };
    }
    /**
     * Clips an area to just outside the screen, because a canvas drops shapes with huge coordinates.
     * @param {Area} area
     * @returns {[number, number, number, number]}
     */
    const onScreen = (area) => {
      const [x, y, across, down] = camera.toScreen(area);
      const [left, top] = [Math.max(-9, x), Math.max(-9, y)];
      return [
        left,
        top,
        Math.max(1, Math.min(width + 9, x + across) - left),
        Math.max(1, Math.min(height + 9, y + down) - top),
      ];
    };
    context.setTransform(context.canvas.width / width, 0, 0, context.canvas.height / height, 0, 0);
    Object.assign(context, { imageSmoothingEnabled: false, fillStyle: paper }).fillRect(0, 0, width, height);
    context.drawImage(this.#picture, ...camera.toScreen(area));
    if (camera.scale >= MIN_DETAILED_SCALE && zoom === 0) {
      if (parts.kin === "layers") drawLayers(context, camera, snapshot);
      drawGridLines(context, camera, own ? blend([own, "#808080"], 0.4) : beyond);
    }
    if (surface) {
      const outside = new Path2D();
      outside.rect(-9, -9, width + 18, height + 18);
      outside.rect(...onScreen(surface));
      Object.assign(context, { fillStyle: beyond }).fill(outside, "evenodd");
    }
    Object.assign(context, { fillStyle: `${mark}30`, strokeStyle: mark, lineWidth: 2 });
    for (const area of outlined.filter((area) => area !== null)) {
      context.fillRect(...onScreen(area));
      context.strokeRect(...onScreen(area));
    }
  }
}

/** @type {(context: CanvasRenderingContext2D, camera: Camera, colour: string) => void} */
function drawGridLines(context, camera, colour) {
  const [x, y] = camera.cellAt([0, 0]);
  const [left, top, side] = camera.toScreen({ x, y, width: 1, height: 1 });
  context.fillStyle = `${colour}90`;
  for (let at = left; at < camera.width; at += side) context.fillRect(at, 0, 1, camera.height);
  for (let at = top; at < camera.height; at += side) context.fillRect(0, at, camera.width, 1);
}

/**
 * Draws the first layer in each cell's upper left half, and the second in its lower right.
 * @type {(context: CanvasRenderingContext2D, camera: Camera, snapshot: Packet<Snapshot>) => void}
 */
function drawLayers(context, camera, { heading: { area, bits }, bytes }) {
  const [{ paper, blue, orange }, side, [left, top]] = [themeColours(isDark()), camera.scale, camera.toScreen(area)];
  for (let at = 0; at < area.width * area.height; at++) {
    const state = valueAt(bytes, bits, at);
    const [x, y] = [left + (at % area.width) * side, top + Math.floor(at / area.width) * side];
    if (state === 0 || x < -side || y < -side || x > camera.width || y > camera.height) continue;
    Object.assign(context, { fillStyle: state & 1 ? blue : paper }).fillRect(x, y, side, side);
    context.fillStyle = state & 2 ? orange : paper;
    context.beginPath();
    context.moveTo(x + side, y);
    context.lineTo(x + side, y + side);
    context.lineTo(x, y + side);
    context.fill();
  }
}
