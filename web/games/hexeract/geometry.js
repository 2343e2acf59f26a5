// Where each space is on the nested map, and which spaces are adjacent. A space's ID is the digits of its location.

export const CELL = 20;
const GAP = 5;
export const MARGIN = 34;

/** @typedef {ReturnType<typeof measure>} Geometry */

/** Formats a space as, for example, `[0,1,1,1,1,2]`. @param {string} space */
export const locationOf = (space) => `[${[...space].join()}]`;

/** @param {number[]} widths */
export const centreOf = (widths) => widths.map((width) => width >> 1).join("");

/** Dimensions are lettered from A, as in the original proposal. @param {number} axis */
export const axisName = (axis) => String.fromCharCode(65 + axis);

/** @type {(space: string, axis: number, entry: number) => string} */
export const withEntry = (space, axis, entry) => space.slice(0, axis) + entry + space.slice(axis + 1);

/** Every string of digits, in order, in which each digit is less than its width. @param {number[]} widths */
const counting = (widths) =>
  widths.reduce((stems, width) => stems.flatMap((stem) => Array.from({ length: width }, (_, at) => stem + at)), [""]);

/**
 * Lays out the map. Dimensions A, C, E… run across and B, D, F… run down. Earlier ones choose larger blocks.
 * @param {{ widths: number[], wraps: boolean[] }} shape
 */
export function measure({ widths, wraps }) {
  /** @type {(space: string, side: number) => string} */
  const half = (space, side) => [...space].filter((_, axis) => axis % 2 === side).join("");
  /** Maps the digits of each column (side 0) or row (side 1) to the offset of its centre. @param {number} side */
  const ruling = (side) => {
    let at = MARGIN - CELL / 2;
    const keys = counting(widths.filter((_, axis) => axis % 2 === side));
    return new Map(
      keys.map((key, index) => {
        at += CELL + (index > 0 ? GAP * (key.length - key.replace(/0+$/, "").length) : 0);
        return [key, at];
      }),
    );
  };
  const [columns, rows] = [ruling(0), ruling(1)];
  const spaces = counting(widths);
  /** @param {string} space */
  const centre = (space) => ({ x: columns.get(half(space, 0)) ?? 0, y: rows.get(half(space, 1)) ?? 0 });
  const byCentre = new Map(spaces.map((space) => [Object.values(centre(space)).join(), space]));
  const [xs, ys] = [[...columns.values()], [...rows.values()]];
  /** @type {(all: number[], at: number) => number} */
  const nearest = (all, at) => all.reduce((best, one) => (Math.abs(one - at) < Math.abs(best - at) ? one : best));
  return {
    widths,
    spaces,
    columns,
    rows,
    centre,
    /** The SVG transform that moves the origin to the centre of a space. @param {string} space */
    transformTo: (space) => `translate(${centre(space).x} ${centre(space).y})`,
    across: Math.max(...xs) + CELL / 2 + 2,
    down: Math.max(...ys) + CELL / 2 + 2,
    /**
     * The space nearest to a point, so that a click in a gap still hits one.
     * @type {(x: number, y: number) => string}
     */
    spaceNear: (x, y) => byCentre.get([nearest(xs, x), nearest(ys, y)].join()) ?? "",
    /**
     * The next space on the map in a direction. It need not be adjacent in the game.
     * @type {(space: string, by: number[]) => string}
     */
    beside(space, [dx = 0, dy = 0]) {
      const { x, y } = centre(space);
      return byCentre.get([xs[xs.indexOf(x) + dx], ys[ys.indexOf(y) + dy]].join()) ?? space;
    },
    /** @param {string} space */
    neighbours: (space) =>
      widths.flatMap((width, axis) => {
        const entries = [-1, 1].map((step) => Number(space[axis]) + step);
        const onGrid = wraps[axis]
          ? entries.map((at) => (at + width) % width)
          : entries.filter((at) => at >= 0 && at < width);
        return [...new Set(onGrid)].map((entry) => ({ axis, space: withEntry(space, axis, entry) }));
      }),
    /** @type {(one: string, other: string) => number} */
    distance: (one, other) =>
      widths.reduce((steps, width, axis) => {
        const apart = Math.abs(Number(one[axis]) - Number(other[axis]));
        return steps + (wraps[axis] ? Math.min(apart, width - apart) : apart);
      }, 0),
  };
}
