// Where lamps stand: in a grid of squares, or for the `hex` pattern in a honeycomb. A lamp is 1
// wide.

import { range } from "./dom.js";
import { isHole } from "./rules.js";

// `outline` is drawn in a box 100 wide with its centre at 50,50, and a thick stroke rounds it.
const SQUARE = { name: "square", height: 1, rowStep: 1, rowShift: 0, outline: "M16 16H84V84H16z" };
const HEXAGON = {
  name: "hexagon",
  height: 2 / Math.sqrt(3),
  rowStep: Math.sqrt(3) / 2,
  rowShift: 0.5,
  outline: "M50 9.6 85 29.8V70.2L50 90.4 15 70.2V29.8z",
};

/** Gives the `tile`, the board's `width` and `height`, and the lamps' `places`. */
export function layOut({ rows, cols, rules }, { withHoles = false } = {}) {
  const tile = rules?.pattern === "hex" ? HEXAGON : SQUARE;
  const places = range(rows)
    .flatMap((row) =>
      range(cols).map((col) => ({ row, col, x: col + row * tile.rowShift, y: row * tile.rowStep })),
    )
    .filter(({ row, col }) => withHoles || !isHole(rules, row, col));
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    tile,
    width: Math.max(0, Math.max(...xs) - left) + 1,
    height: Math.max(0, Math.max(...ys) - top) + tile.height,
    places: places.map((place) => ({ ...place, x: place.x - left, y: place.y - top })),
  };
}
