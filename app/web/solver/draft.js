// The board that is being entered: `{ board, rules }`, as the API takes them, except that the goal
// may be "same". Each change gives a new draft that keeps within the limits below.

import { range } from "../common/dom.js";
import { goalValue } from "../common/rules.js";

export const PATTERNS = ["plus", "x", "king", "row_col", "knight", "hex", "merlin"];
export const MOST_STATES = 10;
export const LONGEST_SIDE = 64; // with the classic toggles; the API names the limit of any others
export const LONGEST_GAME_SIDE = 32;
export const MOST_GAME_MOVES = 2000;

export const grid = (rows, cols, valueAt) =>
  range(rows).map((row) => range(cols).map((col) => valueAt(row, col)));

export const sizeOf = ({ board }) => ({ rows: board.length, cols: board[0].length });

const within = (least, value, most) => Math.max(least, Math.min(Math.trunc(value) || least, most));

/** `changes` may have `board`, `rows`, `cols` and any of the rules. What still fits is kept. */
export function changed(draft, changes) {
  const board = changes.board ?? draft.board;
  const wanted = { ...sizeOf({ board }), ...draft.rules, ...changes };
  const pattern = PATTERNS.includes(wanted.pattern) ? wanted.pattern : "plus";
  const isMerlin = pattern === "merlin";
  const [rows, cols] = [wanted.rows, wanted.cols].map((side) =>
    isMerlin ? 3 : within(1, side, LONGEST_SIDE),
  );
  const states = within(2, wanted.states, MOST_STATES);
  const holes = grid(rows, cols, (row, col) => Number(wanted.holes?.[row]?.[col] === 1));
  const fitted = (values) =>
    grid(rows, cols, (row, col) =>
      holes[row][col] ? 0 : within(0, values[row]?.[col], states - 1),
    );
  const keepsToggles = !changes.pattern && wanted.toggles?.length === rows * cols;
  const wiring = keepsToggles
    ? { toggles: wanted.toggles }
    : { pattern, wrap: Boolean(wanted.wrap) && !isMerlin };
  const rules = { states, ...wiring, holes };
  const goal = fittedGoal(wanted.goal, rules, fitted);
  return {
    board: sharingRows(fitted(board), draft.board),
    rules: {
      ...rules,
      holes: sharingRows(holes, draft.rules.holes),
      goal: Array.isArray(goal) ? sharingRows(goal, draft.rules.goal) : goal,
    },
  };
}

/** Undo keeps many drafts in `history.state`, which has little room but stores a shared row once. */
const sharingRows = (values, old) =>
  values.map((line, row) => (String(line) === String(old?.[row]) ? old[row] : line));

function fittedGoal(goal, rules, fitted) {
  if (goal === "same") return goal;
  if (!Array.isArray(goal)) return within(0, goal, rules.states - 1);
  return goalValue({ ...rules, goal: fitted(goal) }) ?? fitted(goal);
}

export const blank = (settings) => changed({ board: [[0]], rules: {} }, settings);

const withValue = (values, cell, value) =>
  values.map((line, row) =>
    line.map((old, col) => (row === cell.row && col === cell.col ? value : old)),
  );

export function withNextValue(draft, cell) {
  const value = (draft.board[cell.row][cell.col] + 1) % draft.rules.states;
  return changed(draft, { board: withValue(draft.board, cell, value) });
}

export function withHoleSwitched(draft, cell) {
  const { holes } = draft.rules;
  return changed(draft, { holes: withValue(holes, cell, 1 - holes[cell.row][cell.col]) });
}
