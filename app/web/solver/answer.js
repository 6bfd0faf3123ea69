// An answer as the player meets it: marks on the lamps, and a few words.
// `ticks` says, for each lamp with any, how many of its presses have been ticked off.

import { html } from "../common/dom.js";
import { say } from "../common/language.js";
import { explain } from "../common/notices.js";
import { LONGEST_GAME_SIDE, MOST_GAME_MOVES, sizeOf } from "./draft.js";

const keyOf = (row, col) => `${row},${col}`;

/** A tap ticks one more press off, or puts them all back if none is left. */
export function withTick(ticks, answer, { row, col }) {
  const count = answer?.counts?.[row][col] ?? 0;
  return { ...ticks, [keyOf(row, col)]: ((ticks[keyOf(row, col)] ?? 0) + 1) % (count + 1) };
}

export function markOf(answer, ticks, states, row, col) {
  const weight = answer?.proof?.[row][col];
  if (weight) {
    return {
      kind: "proof",
      badge: states > 2 && `×${weight}`,
      words: say("proofMark", states > 2 && weight),
    };
  }
  const count = answer?.counts?.[row][col];
  if (!count) return null;
  const left = count - (ticks[keyOf(row, col)] ?? 0);
  if (left <= 0) return { kind: "done", badge: "✓", words: say("doneMark") };
  return { kind: "press", badge: count > 1 && `×${left}`, words: say("pressMark", left) };
}

export const fitsInGame = (draft, { minimum }) =>
  Math.max(...Object.values(sizeOf(draft))) <= LONGEST_GAME_SIDE && minimum <= MOST_GAME_MOVES;

export function verdict(answer, ticks, draft) {
  const { rules } = draft;
  const said = (kind, headline, ...details) => [
    html("strong", { class: kind }, headline),
    " ",
    details.filter(Boolean).join(" "),
  ];
  if (!answer) return said("waiting", say("solving"));
  if (answer.refusal) return explain(answer.refusal);
  const { minimum, proof, goal, counts } = answer;
  const anyGoal = rules.goal === "same";
  if (proof) {
    return said(
      "unsolvable",
      say("noSolution"),
      say("checkBoard"),
      anyGoal && say("noGoalWorks"),
      say("proof", rules.states),
    );
  }
  if (minimum === 0) return said("waiting", say("atGoal"));
  const ticked = Object.values(ticks).reduce((sum, count) => sum + count, 0);
  if (ticked > 0) {
    return said(
      "solved",
      say("fewestPresses", minimum),
      say("pressesLeft", minimum - ticked, minimum),
    );
  }
  return said(
    "solved",
    say("fewestPresses", minimum),
    say("pressRings"),
    counts.flat().some((count) => count > 1) && say("pressCounts"),
    anyGoal && say("endsAs", say("goalOf", goal, rules.states)),
    !fitsInGame(draft, answer) && say("tooLargeToPlay", LONGEST_GAME_SIDE, MOST_GAME_MOVES),
  );
}
