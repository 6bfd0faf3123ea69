// The player's work in the solver, with Undo and Redo: a draft, and the presses that are ticked off.
// It is plain data, so that `history.state` can hold it, and each change gives a new one.
//
//   draft            see draft.js
//   ticks            "row,col" for each tap that ticked a press off, in order
//   unticked         the ticks that Redo would bring back, the next one last
//   earlier, later   the { draft, ticks } that Undo and Redo would bring back, the next one first

import { draftOf } from "./draft.js";

const UNDOS_KEPT = 100;

export const newWork = (draft) => ({ draft, ticks: [], unticked: [], earlier: [], later: [] });

const present = ({ draft, ticks }) => ({ draft, ticks });

export function withDraft(work, draft) {
  if (JSON.stringify(draft) === JSON.stringify(work.draft)) return work;
  return { ...newWork(draft), earlier: [present(work), ...work.earlier].slice(0, UNDOS_KEPT) };
}

export const withTick = (work, { row, col }) => ({
  ...work,
  ticks: [...work.ticks, `${row},${col}`],
  unticked: [],
});

/**
 * The work after "undo" or "redo", or null if there is nothing to do. While the player is ticking
 * off they move only ticks, so that one too many cannot change the board.
 */
export function afterStep(work, step, { isTicking }) {
  const lists = isTicking ? ["ticks", "unticked"] : ["earlier", "later"];
  const [from, to] = step === "undo" ? lists : lists.reverse();
  if (work[from].length === 0) return null;
  if (isTicking) {
    return {
      ...work,
      [from]: work[from].slice(0, -1),
      [to]: [...work[to], ...work[from].slice(-1)],
    };
  }
  const [next, ...rest] = work[from];
  return { ...work, ...next, unticked: [], [from]: rest, [to]: [present(work), ...work[to]] };
}

/**
 * A tab from before version 1.2 has no `work` in its state. It has a puzzle for each earlier
 * draft, and counts the ticks of each lamp in a table.
 */
export function upgradedWork(draft, { ticks = {}, earlier = [] }) {
  const listOf = (table) => Object.entries(table).flatMap(([key, count]) => Array(count).fill(key));
  return {
    ...newWork(draft),
    ticks: listOf(ticks),
    earlier: earlier.map((step) => ({ draft: draftOf(step.draft), ticks: listOf(step.ticks) })),
  };
}
