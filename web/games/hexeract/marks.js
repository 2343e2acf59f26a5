// What is on a space, as a drawing and in words. Each person has a letter as well as a colour.

import { h } from "../../vendor/preact.js";

/** @import { Scene } from "./scene.generated" */

const COLOURS = 6;
const MINES = { Fence: "F", Fencehop: "H", Movie: "M", Point: "" };
const list = new Intl.ListFormat("en");

/** @param {string[]} items */
export const listed = (items) => list.format(items);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} who */
export const tint = (who) => `climber-${who % COLOURS}`;

/** @param {Scene} scene */
export const playersOf = ({ people }) =>
  people.map((person, who) => ({ ...person, who })).filter(({ standing }) => standing !== "outside");

/** The players on each space. @param {Scene} scene */
export const crowdsOf = (scene) => Map.groupBy(playersOf(scene), ({ at }) => at);

/**
 * Draws what is on a space, centred on the origin, for a cell 20 units wide.
 * @type {(scene: Scene, space: string, crowd?: { who: number, mark: string }[]) =>
 *   import("../../vendor/preact").ComponentChild[]}
 */
export function drawContents({ spaces, people }, space, crowd = []) {
  const { mountain = null, holders = [], fences = [], mine = null } = spaces[space] ?? {};
  const [holder] = holders;
  /** @type {(person: { who: number, mark: string }, index: number) => import("../../vendor/preact").ComponentChild} */
  const pawn = ({ who, mark }, index) => {
    const turn = (2 * Math.PI * index) / Math.min(crowd.length, 4) + 1.25 * Math.PI;
    const transform =
      crowd.length > 1
        ? `translate(${6 * Math.cos(turn)} ${6 * Math.sin(turn)}) scale(0.72)`
        : mountain
          ? "translate(0 -4) scale(0.85)"
          : "";
    const text = index === 3 && crowd.length > 4 ? "+" : mark;
    return h("g", { class: `pawn ${tint(who)}`, transform }, h("circle", { r: 8.5 }), h("text", null, text));
  };
  return [
    // If several players have fenced the space, their dashes alternate.
    fences.slice(0, 4).map((who, index, all) =>
      h("rect", {
        class: `fence ${tint(who)}`,
        x: -8.6,
        y: -8.6,
        width: 17.2,
        height: 17.2,
        pathLength: 12,
        "stroke-dasharray": `0.7 ${all.length - 0.7}`,
        "stroke-dashoffset": index + 0.35,
      }),
    ),
    mountain !== null &&
      h(
        "g",
        { class: `mountain ${holder === undefined ? "" : tint(holder)}` },
        h("path", { d: "M-8.5 7.5 0-8.5 8.5 7.5Z" }),
        holder === undefined
          ? h("path", { class: "snow", d: "M-2.9-3 0-8.5 2.9-3 1-4 0-2.6-1-4Z" })
          : h("text", { y: 2.6 }, holders.length > 1 ? "+" : people[holder]?.mark),
      ),
    mine && h("text", { class: "mine" }, MINES[mine]),
    crowd.slice(0, 4).map(pawn),
  ];
}

/** @type {(scene: Scene, space: string) => string[]} */
export function factsOf(scene, space) {
  const { mountain = null, holders = [], fences = [], mine = null, notes = [] } = scene.spaces[space] ?? {};
  const names = (/** @type {number[]} */ all) => listed(all.map((who) => scene.people[who]?.name ?? ""));
  const crowd = playersOf(scene).flatMap(({ at, who }) => (at === space ? [who] : []));
  const peak = mountain === "Unnamed" ? "A mountain" : `“${mountain}”, a mountain`;
  return [
    mountain !== null && (holders.length > 0 ? `${peak} held by ${names(holders)}` : `${peak} that nobody holds`),
    mine && `A ${mine} mine`,
    fences.length > 0 && `Fenced by ${names(fences)}`,
    crowd.length > 0 && `${names(crowd)} ${crowd.length > 1 ? "are" : "is"} here`,
    ...notes,
  ].filter((fact) => typeof fact === "string");
}
