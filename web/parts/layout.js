// Cells' names, and where each cell lies on screen.

/** The width of a cell in SVG units. Each cell is drawn around its centre. */
export const CELL = 100;
/** Rows of hexagons nest, so they are closer than a cell is wide. */
const HEX_PITCH = 87;

/** @typedef {{ x: number, y: number }} Coordinates A column and a row, from 0. */
/** @typedef {ReturnType<typeof layOut>} Layout */

/** Columns run from a to z and then on from aa, as in a spreadsheet. @type {(x: number) => string} */
export const columnName = (x) =>
  (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));

/** @type {(x: number, y: number) => string} */
export const cellName = (x, y) => `${columnName(x)}${y + 1}`;

/** @param {string} name */
export function coordinatesOf(name) {
  const letters = [...name.replace(/\d+$/, "")];
  const x = letters.reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 96, 0) - 1;
  return { x, y: Number(name.slice(letters.length)) - 1 };
}

/**
 * @typedef {object} BoardShape
 * @property {number} width
 * @property {number} height
 * @property {"flat" | "wrap" | "hex" | "hexagon" | "rhombus"} [surface]
 * @property {boolean} [upwards] Whether row 1 is the bottom one.
 * @property {string[]} [holes]
 * @property {boolean} [isTurned] Whether it is seen from the other side.
 * @property {number} [border] Room around the cells, for coloured edges.
 */

/**
 * Works out a board's geometry. Screen coordinates differ from board coordinates on a board that is turned round or
 * numbered upwards, and on a wrapping board that has been panned.
 * @param {BoardShape} board
 * @param {Coordinates} [pan]
 */
export function layOut(board, pan = { x: 0, y: 0 }) {
  const { width, height, surface = "flat", upwards = false, isTurned = false, border = 0 } = board;
  const [isHex, holes] = [surface !== "flat" && surface !== "wrap", new Set(board.holes)];
  const [pitch, radius] = [isHex ? HEX_PITCH : CELL, width >> 1];
  /** @type {(value: number, count: number) => number} */
  const wrapped = (value, count) => ((value % count) + count) % count;
  /** It is its own inverse. @type {(at: Coordinates) => Coordinates} */
  const mirrored = ({ x, y }) => ({ x: isTurned ? width - 1 - x : x, y: upwards === isTurned ? y : height - 1 - y });
  /** @param {Coordinates} shown */
  const onBoard = ({ x, y }) => mirrored({ x: wrapped(x - pan.x, width), y: wrapped(y - pan.y, height) });

  /** The name of the cell at these screen coordinates, if there is one. @param {Coordinates} shown */
  const nameAt = (shown) => {
    const isOn = shown.x >= 0 && shown.x < width && shown.y >= 0 && shown.y < height;
    const isCutOff = surface === "hexagon" && Math.abs(shown.x + shown.y - 2 * radius) > radius;
    const { x, y } = onBoard(shown);
    return isOn && !isCutOff && !holes.has(cellName(x, y)) ? cellName(x, y) : null;
  };
  /** The screen coordinates of every cell, in reading order. */
  const places = Array.from({ length: width * height }, (_, index) => ({
    x: index % width,
    y: Math.floor(index / width),
  })).filter(nameAt);

  // A triangle is a rhombus with half of it cut off, and so is narrower.
  const slanted =
    surface === "rhombus" ? places.map(({ x, y }) => 2 * x + y) : [0, 2 * width - (surface === "hex" ? 1 : 2)];
  const [leftmost, columns] = [Math.min(...slanted), (Math.max(...slanted) - Math.min(...slanted)) / 2 + 1];
  /** How many half cells a row is shifted to the right. @param {number} y */
  const shift = (y) => (surface === "hexagon" ? y - radius : surface === "hex" ? y % 2 : isHex ? y - leftmost : 0);
  /** @param {Coordinates} shown */
  const centre = ({ x, y }) => ({ x: border + (x + 0.5 + shift(y) / 2) * CELL, y: border + y * pitch + CELL / 2 });
  // The margin for row and column labels grows with the board, so that they stay legible.
  const margin = Math.min(95, 12 + 3.5 * Math.max(width, Math.floor(columns)));

  return {
    width,
    height,
    surface,
    isHex,
    margin,
    across: margin + columns * CELL + 2 * border,
    down: margin + (height - 1) * pitch + CELL + (isHex ? 6 : 0) + 2 * border,
    places,
    onBoard,
    centre,
    nameAt,
    /** The screen coordinates of a cell. @param {string} name */
    find(name) {
      const { x, y } = mirrored(coordinatesOf(name));
      return { x: wrapped(x + pan.x, width), y: wrapped(y + pan.y, height) };
    },
    /** Columns that slant are each named just above their first cell. @param {number} x */
    columnLabel(x) {
      const first = surface === "hexagon" || surface === "rhombus" ? places.find((place) => place.x === x) : undefined;
      if (!first) return { x: centre({ x, y: 0 }).x, y: -margin * 0.55 };
      return {
        x: centre(first).x - 42 - border / 2,
        y: centre(first).y - 66 - border - (surface === "rhombus" ? margin / 5 : 0),
      };
    },
    /** @param {number} y */
    rowLabel(y) {
      const first = surface === "rhombus" ? places.find((place) => place.y === y) : undefined;
      return { x: (first ? centre(first).x - CELL / 2 - border : 0) - margin * 0.55, y: centre({ x: 0, y }).y };
    },
  };
}
