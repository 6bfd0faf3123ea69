// Asks the API about a draft.

import { asRefusal, isVerdict, post } from "../common/api.js";
import { range } from "../common/dom.js";
import { grid, sizeOf } from "./draft.js";

async function shortest({ board, rules }, signal) {
  let best = null;
  for (const goal of rules.goal === "same" ? range(rules.states) : [rules.goal]) {
    const body = { board, rules: { ...rules, goal } };
    const found = await post("solve", body, { signal, fits: isVerdict });
    if (!best || (found.minimum ?? Infinity) < (best.minimum ?? Infinity)) {
      best = { ...found, goal };
    }
    if (best.minimum === 0) break;
  }
  return best;
}

/**
 * Gives `{ refusal }`, or `{ minimum, proof, goal, counts }`. The goal is the one that was solved
 * for, and `counts` says how often to press each lamp.
 */
export async function solve(draft, signal) {
  const { refusal, minimum, proof, goal, presses } = await shortest(draft, signal).catch(asRefusal);
  if (refusal) return { refusal };
  const { rows, cols } = sizeOf(draft);
  const counts = grid(rows, cols, () => 0);
  for (const { row, col } of presses ?? []) counts[row][col]++;
  return { minimum, proof, goal, counts };
}
