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
 * Works out a board's geometry. Screen coordinates differ from board coordinates only on a wrapping board that has been
 * panned.
 * @param {{ width: number, height: number, surface?: "flat" | "wrap" | "hex" | "hexagon" }} board
 * @param {Coordinates} [pan]
 */
export function layOut({ width, height, surface = "flat" }, pan = { x: 0, y: 0 }) {
  const isHex = surface.startsWith("hex");
  const [pitch, radius] = [isHex ? HEX_PITCH : CELL, width >> 1];
  // The margin for row and column labels grows with the board, so that they stay legible.
  const margin = Math.min(95, 12 + 3.5 * width);
  /** @type {(value: number, count: number) => number} */
  const wrapped = (value, count) => ((value % count) + count) % count;
  /** How many half cells a row is shifted to the right. @param {number} y */
  const shift = (y) => (surface === "hexagon" ? y - radius : surface === "hex" ? y % 2 : 0);
  /** @param {Coordinates} shown */
  const onBoard = ({ x, y }) => ({ x: wrapped(x - pan.x, width), y: wrapped(y - pan.y, height) });
  /** @param {Coordinates} shown */
  const centre = ({ x, y }) => ({ x: (x + 0.5 + shift(y) / 2) * CELL, y: y * pitch + CELL / 2 });
  return {
    width,
    height,
    surface,
    isHex,
    margin,
    across: margin + (width + (surface === "hex" ? 0.5 : 0)) * CELL,
    down: margin + (height - 1) * pitch + CELL + (isHex ? 6 : 0),
    onBoard,
    centre,
    /** The name of the cell at these screen coordinates, if there is one. @param {Coordinates} shown */
    nameAt(shown) {
      const isOn = shown.x >= 0 && shown.x < width && shown.y >= 0 && shown.y < height;
      const { x, y } = onBoard(shown);
      return isOn && (surface !== "hexagon" || Math.abs(x + y - 2 * radius) <= radius) ? cellName(x, y) : null;
    },
    /** The screen coordinates of a cell. @param {string} name */
    find(name) {
      const { x, y } = coordinatesOf(name);
      return { x: wrapped(x + pan.x, width), y: wrapped(y + pan.y, height) };
    },
    /** A hexagon's columns slant, so each is named just above its first cell. @param {number} x */
    columnLabel(x) {
      if (surface !== "hexagon") return { x: (x + 0.5) * CELL, y: -margin * 0.55 };
      const first = centre({ x, y: Math.max(0, radius - x) });
      return { x: first.x - 42, y: first.y - 66 };
    },
  };
}
