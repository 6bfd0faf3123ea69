// What the rules of a puzzle mean. Which lamps a press toggles is the server's to say.

import { post, remembered } from "./api.js";

export const LEVELS = ["easy", "medium", "hard"];

const askForToggles = remembered(async (body) => {
  return (await post("toggles", body, { fits: ({ toggles }) => Array.isArray(toggles) })).toggles;
});

/** For each lamp in reading order, the lamps that a press on it toggles. */
export const togglesOf = ({ rows, cols, rules }) => askForToggles({ rows, cols, rules });

export const statesOf = (rules) => rules?.states ?? 2;

/** Rules that list their `toggles`, as those of a Flip ID may, have no pattern of the API's. */
export const patternOf = (rules) => (rules?.toggles ? "own" : (rules?.pattern ?? "plus"));

// In rules from a link, the rows of `holes` and `goal` are strings.
const valuesOf = (board) => board.flatMap((row) => [...row].map(Number));

export const hasHoles = (rules) =>
  Boolean(rules?.holes) && valuesOf(rules.holes).some((value) => value !== 0);

export const isHole = (rules, row, col) => Number(rules?.holes?.[row][col]) === 1;

export function goalAt(rules, row, col) {
  const goal = rules?.goal ?? 0;
  return Array.isArray(goal) ? Number(goal[row][col]) : goal;
}

/** The value that the goal wants of every lamp, or null if it wants several. */
export function goalValue(rules) {
  const goal = rules?.goal ?? 0;
  if (!Array.isArray(goal)) return goal;
  const holes = rules.holes ? valuesOf(rules.holes) : [];
  const [first = 0, ...others] = valuesOf(goal).filter((_, lamp) => holes[lamp] !== 1);
  return others.every((value) => value === first) && !Number.isNaN(first) ? first : null;
}

/** Whether they are those of Lights Out itself. */
export const isClassic = (rules) =>
  patternOf(rules) === "plus" &&
  statesOf(rules) === 2 &&
  goalValue(rules) === 0 &&
  !rules?.wrap &&
  !hasHoles(rules);

export const isAtGoal = (board, rules) =>
  board.every((values, row) =>
    values.every((value, col) => isHole(rules, row, col) || value === goalAt(rules, row, col)),
  );

export function afterPresses(start, presses, rules, toggles) {
  const [board, cols, states] = [start.map((row) => [...row]), start[0].length, statesOf(rules)];
  for (const { row, col } of presses) {
    for (const lamp of toggles[row * cols + col]) {
      const values = board[Math.floor(lamp / cols)];
      values[lamp % cols] = (values[lamp % cols] + 1) % states;
    }
  }
  return board;
}
