// Ready rules for the puzzles that other games have.

import { blank, grid } from "./draft.js";

const CUBES = { rows: 1, cols: 5, goal: "same" };
const HEXAGON = {
  rows: 7,
  cols: 7,
  pattern: "hex",
  holes: grid(7, 7, (row, col) => Number(row + col < 3 || row + col > 9)),
};

export const SET_UPS = {
  classic: blank({ rows: 5, cols: 5 }),
  threeColours: blank({ rows: 5, cols: 5, states: 3 }),
  cubes3: blank({ ...CUBES, states: 3 }),
  cubes4: blank({ ...CUBES, states: 4 }),
  arrows: blank({ rows: 4, cols: 4, states: 4, pattern: "king" }),
  hexagon2: blank(HEXAGON),
  hexagon6: blank({ ...HEXAGON, states: 6 }),
  merlin: blank({
    pattern: "merlin",
    goal: grid(3, 3, (row, col) => Number(row !== 1 || col !== 1)),
  }),
};

/** The name of the set-up that has this draft's size and rules, or "own". */
export function setUpOf(draft) {
  const isAlike = (name) => JSON.stringify(SET_UPS[name].rules) === JSON.stringify(draft.rules);
  return Object.keys(SET_UPS).find(isAlike) ?? "own";
}
