// Drawing a scene's cells and pieces. The shapes and colours come with the scene.

import { tile } from "../../parts/grid.js";
import { layOut } from "../../parts/layout.js";
import { h } from "../../vendor/preact.js";

/** @import { ComponentChild } from "../../vendor/preact" */
/** @import { Layout } from "../../parts/layout.js" */
/** @import { Look, Scene, SceneCell, Sprite } from "./scene.generated" */

const EDGE_ROOM = 16;
/** Where marks stand on a cell that also has a piece or other marks. */
const CORNERS = ["27 -24", "-27 -24", "27 24", "-27 24"];
const SQUARE_STEPS = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];
const HEXAGON_STEPS = [...SQUARE_STEPS, { x: 1, y: -1 }, { x: -1, y: 1 }];

/** @param {import("../../messages.generated").Frame} frame */
export const sceneOf = (frame) => /** @type {Scene} */ (frame.scene);

/** All of a look that decides where its cells lie. @type {(look: Look, isTurned: boolean) => import("../../parts/layout.js").BoardShape} */
export const shapeOf = ({ width, height, surface, upwards, holes, edges }, isTurned) => ({
  width,
  height,
  surface,
  upwards,
  holes,
  isTurned,
  border: Object.keys(edges).length > 0 ? EDGE_ROOM : 0,
});

/** @type {(layout: Layout, name: string) => string} */
export function transformTo(layout, name) {
  const { x, y } = layout.centre(layout.find(name));
  return `translate(${x} ${y})`;
}

/** @type {(look: Look, sprite: Sprite, turn?: number, transform?: string) => ComponentChild} */
export function drawSprite(look, { shape, colour, angle }, turn = 0, transform = "") {
  const { piece, ink } = look.colours[colour] ?? {};
  // Only what has a direction turns with the board.
  const rotation = shape === "arrow" || shape === "domino" ? `rotate(${angle + turn})` : "";
  return h(
    "g",
    { class: "sprite", style: { "--piece": piece, "--ink": ink }, transform: `${transform}${rotation}` || undefined },
    look.shapes[shape]?.map(([paint, d]) => h("path", { class: paint, d })),
  );
}

/** A cell's piece, marks and numbers. @type {(look: Look, cell: SceneCell, turn?: number) => ComponentChild[]} */
export function drawContents(look, { sprite, signs = [], numbers }, turn = 0) {
  const text = Object.values(numbers).join("/");
  const isAlone = signs.length === 1 && !sprite && !text;
  /** @type {(sign: Sprite, index: number) => ComponentChild} */
  const drawSign = (sign, index) =>
    drawSprite(
      look,
      sign,
      turn,
      isAlone ? "" : `translate(${CORNERS[index]}) scale(${sign.shape === "dot" ? 0.9 : 0.4}) `,
    );
  const style = {
    "font-size": `${Math.min(46, 120 / text.length)}px`,
    fill: sprite ? look.colours[sprite.colour]?.ink : undefined,
  };
  return [
    sprite && drawSprite(look, sprite, turn),
    signs.slice(0, CORNERS.length).map(drawSign),
    text && h("text", { class: "number", style }, text),
  ];
}

/** @type {(scene: Scene, name: string) => string | undefined} */
export const tintOf = ({ cells, look }, name) => cells[name]?.tint ?? look.tints[name];

/** What lies under a cell's piece. @type {(scene: Scene, layout: Layout, name: string) => ComponentChild} */
export function drawGround(scene, layout, name) {
  const [{ look }, at] = [scene, layout.find(name)];
  const { tint, piece } = look.colours[tintOf(scene, name) ?? ""] ?? {};
  /** @param {{ x: number, y: number }} step */
  const line = (step) => {
    const [from, next] = [layout.centre(at), { x: at.x + step.x, y: at.y + step.y }];
    const to = layout.centre(next);
    return layout.nameAt(next) ? `M0 0l${(to.x - from.x) / 2} ${(to.y - from.y) / 2}` : "";
  };
  return h(
    "g",
    { class: "ground", style: { "--tint": tint, "--frame": piece } },
    tile(layout.isHex),
    look.style === "points" &&
      h("path", { class: "lines", d: (layout.isHex ? HEXAGON_STEPS : SQUARE_STEPS).map(line).join("") }),
    look.style === "standing" && h("circle", { class: "hole", r: 41 }),
  );
}

/** @type {(look: Look, layout: Layout, turn: number) => ComponentChild} */
export function drawEdges(look, layout, turn) {
  const d = layout.isHex ? "M-33-57H33" : "M-50-57H50";
  const sides = Object.entries(look.edges).flatMap(([name, sides]) =>
    sides.map(([angle, colour]) => ({ colour, transform: `${transformTo(layout, name)} rotate(${angle + turn})` })),
  );
  // All the outlines go first, so that the sides join into one band.
  return h(
    "g",
    { class: "edges" },
    sides.map(({ transform }) => h("path", { class: "outline", d, transform })),
    sides.map(({ colour, transform }) => h("path", { d, transform, stroke: look.colours[colour]?.piece })),
  );
}

/** A sprite by itself, as on a button. @type {(look: Look, sprite: Sprite | undefined, turn?: number) => ComponentChild} */
export const drawIcon = (look, sprite, turn) =>
  sprite && h("svg", { class: "token", viewBox: "-46 -46 92 92", "aria-hidden": true }, drawSprite(look, sprite, turn));

/** A position that takes no input. @param {{ scene: Scene }} props */
export function Picture({ scene }) {
  const { look, cells } = scene;
  const layout = layOut(shapeOf(look, false));
  const names = layout.places.flatMap((place) => layout.nameAt(place) ?? []);
  const viewBox = `0 -4 ${layout.across - layout.margin} ${layout.down - layout.margin + 4}`;
  return h(
    "svg",
    { class: `diagram common ${look.style}`, viewBox, "aria-hidden": true },
    names.map((name) => h("g", { transform: transformTo(layout, name) }, drawGround(scene, layout, name))),
    drawEdges(look, layout, 0),
    Object.entries(cells).map(([name, cell]) =>
      h("g", { transform: transformTo(layout, name) }, drawContents(look, cell)),
    ),
  );
}
