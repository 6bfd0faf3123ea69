// The API's answer about a puzzle, and how the player meets it: marks on the lamps, and a few words.

import { asRefusal, isVerdict, post } from "../common/api.js";
import { html } from "../common/dom.js";
import { say } from "../common/language.js";
import { explain } from "../common/notices.js";
import { isHole } from "../common/rules.js";
import { grid, sizeOf } from "./draft.js";
import { goalWords, lookOf } from "./looks.js";
import { pieceOf } from "./setups.js";

const LONGEST_GAME_SIDE = 32;
const MOST_GAME_MOVES = 2000;

/**
 * Gives `{ refusal }`, or `{ total, minimum, atLeast, proof, goal, counts }`. `counts` says how often
 * to press each lamp, and `total` is their sum. The minimum is null unless that is proved to be it.
 * The goal is the one that was solved for.
 */
export async function solve(puzzle, signal) {
  const body = { ...puzzle, exact: false };
  const found = await post("solve", body, { signal, fits: isVerdict }).catch(asRefusal);
  const { refusal, minimum, at_least: atLeast, proof, presses, goal_value } = found;
  if (refusal) return { refusal };
  const { rows, cols } = sizeOf(puzzle);
  const counts = grid(rows, cols, () => 0);
  for (const { row, col } of presses ?? []) counts[row][col]++;
  const goal = goal_value ?? puzzle.rules.goal;
  return { total: presses?.length, minimum, atLeast, proof, goal, counts };
}

/** For an unsolvable puzzle: `{ distance, suspects }`, or nothing if they are too hard to find. */
export async function findSuspects(puzzle, signal) {
  const fits = ({ suspects }) => Array.isArray(suspects);
  const { distance, suspects } = await post("nearest", puzzle, { signal, fits }).catch(asRefusal);
  return { distance, suspects };
}

/** How often each lamp is still to be pressed. A tick after its last puts all its presses back. */
function pressesLeft({ counts }, ticks) {
  const left = counts.map((row) => [...row]);
  for (const [row, col] of ticks.map((tick) => tick.split(","))) {
    left[row][col] = left[row][col] > 0 ? left[row][col] - 1 : counts[row][col];
  }
  return left;
}

/** Gives the `markOf` that `Lamps` takes. */
export function marksOf(answer, ticks, { states }, { withProof }) {
  if (!answer?.counts) return () => null;
  const left = pressesLeft(answer, ticks);
  const suspects = new Set(answer.suspects?.map(({ row, col }) => `${row},${col}`));
  return (row, col) => {
    if (!withProof && suspects.has(`${row},${col}`)) {
      return { kind: "suspect", badge: "?", words: say("suspectMark") };
    }
    const weight = withProof && answer.proof?.[row][col];
    if (weight) {
      const times = states > 2 && weight;
      return { kind: "proof", times, words: say("proofMark", times) };
    }
    if (answer.counts[row][col] === 0) return null;
    const count = left[row][col];
    if (count === 0) return { kind: "done", badge: "✓", words: say("doneMark") };
    const times = states > 2 && count;
    return { kind: "press", times, words: say("pressMark", times) };
  };
}

const longestSide = (puzzle) => Math.max(...Object.values(sizeOf(puzzle)));

export const fitsInGame = (puzzle, { minimum }) =>
  longestSide(puzzle) <= LONGEST_GAME_SIDE && minimum <= MOST_GAME_MOVES;

/** The API explains in English, so the page has its own words for each way that a draft can fail. */
function whyRefused(refusal, puzzle) {
  if (puzzle.rules.holes.flat().every(Boolean)) return say("onlyHoles");
  return refusal.problem.reason === "too_large" ? say("reason.too_large") : explain(refusal);
}

/** The API gives the toggles only of a size that a game can have. */
export const whyNoLinks = (refusal, puzzle) =>
  longestSide(puzzle) > LONGEST_GAME_SIDE
    ? say("tooLargeForLinks", LONGEST_GAME_SIDE)
    : explain(refusal);

/** For each row, the presses that are left in words, such as "cube 2 three times, cube 3 once". */
function pressesInWords(answer, puzzle, { draft, ticks }) {
  const { rules, board } = puzzle;
  // A hexagon has no columns to count, only the lamps of each row.
  const isHexagon = rules.pattern === "hex";
  const piece = isHexagon || board.length === 1 ? pieceOf(draft) : "column";
  return pressesLeft(answer, ticks).map((counts, row) =>
    counts
      .filter((_, col) => !isHexagon || !isHole(rules, row, col))
      .map((count, index) => [say(`piece.${piece}`, index + 1), count])
      .filter(([, count]) => count > 0)
      .map(([name, count]) => (rules.states > 2 ? `${name} ${say("times", count)}` : name))
      .join(", "),
  );
}

/** The items of a list of the presses. Those of a single row stand in the verdict instead. */
export function pressList(answer, puzzle, work) {
  if (!answer.counts || puzzle.board.length === 1) return [];
  return pressesInWords(answer, puzzle, work).flatMap((words, row) =>
    words ? [html("li", {}, html("b", {}, say("rowNumber", row + 1)), " ", words)] : [],
  );
}

export function proofInWords({ rules }, draft) {
  const sentences = [
    rules.goal === "same" && say("noGoalWorks", goalWords(draft, 0)),
    lookOf(draft) === "arrows" && rules.states > 2 && say("arrowsAsNumbers"),
    say("proof", rules.states),
  ];
  return sentences.filter(Boolean).join(" ");
}

export function verdict(answer, puzzle, work, { isTicking, withProof }) {
  const [{ rules, board }, { draft, ticks }] = [puzzle, work];
  const said = (kind, headline, ...details) => [
    html("strong", { class: kind }, headline),
    " ",
    details.filter(Boolean).join(" "),
  ];
  if (!answer) return said("waiting", say("solving"));
  if (answer.refusal) return whyRefused(answer.refusal, puzzle);
  const { total, minimum, atLeast, proof, goal, distance, suspects } = answer;
  if (proof) {
    const advice = suspects && !withProof && say("suspects", distance, suspects.length);
    return said("unsolvable", say("noSolution"), advice || say("checkBoard"));
  }
  if (total === 0) return said("waiting", say("atGoal"));
  const left = pressesLeft(answer, ticks)
    .flat()
    .reduce((sum, count) => sum + count);
  const inWords = board.length === 1 && left > 0 && pressesInWords(answer, puzzle, work)[0];
  return said(
    "solved",
    minimum === null ? say("unproved", total) : say("fewestPresses", minimum),
    minimum === null && say("atLeast", atLeast),
    left < total && say("pressesLeft", left, total),
    inWords ? say("pressThese", inWords) : left === total && say("pressMarked"),
    !isTicking && say("chooseTicks"),
    rules.goal === "same" && say("endsAs", goalWords(draft, goal)),
    minimum === null && say("unprovedToPlay"),
    !fitsInGame(puzzle, answer) && say("tooLargeToPlay", LONGEST_GAME_SIDE, MOST_GAME_MOVES),
  );
}
