// Ready rules for the puzzles that other games have.

import { BLANK, grid, puzzleOf } from "./draft.js";

const CUBES = { rows: 1, cols: 5, goal: "same" };
const ARROWS = { states: 4, pattern: "king", guide: "arrows" };
const HEXAGON = {
  rows: 7,
  cols: 7,
  pattern: "hex",
  holes: grid(7, 7, (row, col) => Number(row + col < 3 || row + col > 9)),
  guide: "hexagon",
};

export const SET_UPS = {
  classic: {},
  threeColours: { states: 3 },
  cubes3: { ...CUBES, states: 3, guide: "petals" },
  cubes4: { ...CUBES, states: 4, guide: "cubes" },
  arrows3: { ...ARROWS, rows: 3, cols: 3 },
  arrows4: { ...ARROWS, rows: 4, cols: 4 },
  hexagon2: HEXAGON,
  hexagon6: { ...HEXAGON, states: 6 },
  merlin: {
    pattern: "merlin",
    goal: "picture",
    picture: grid(3, 3, (row, col) => Number(row !== 1 || col !== 1)),
  },
};

/** The lamps stay, and so do any links, which come back with the pattern "own". */
export const withSetUp = ({ board, links }, name) => ({ ...BLANK, ...SET_UPS[name], board, links });

/** The name of the set-up that has this puzzle's size and rules, or "own". */
export function setUpOf({ rules }) {
  const wanted = JSON.stringify(rules);
  const isAlike = (name) => JSON.stringify(puzzleOf(withSetUp(BLANK, name)).rules) === wanted;
  return Object.keys(SET_UPS).find(isAlike) ?? "own";
}
