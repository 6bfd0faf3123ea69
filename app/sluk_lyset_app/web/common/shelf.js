// The games that this browser has begun. Each has an entry of its own, so no tab writes over
// another's.
//
//   game         as the server last gave it
//   source       the link to its puzzle, such as "level=easy" or "board=010/111/010"
//   queue        steps that are shown but not yet sent: { action, cell?, hint? }
//   undone       the lamps that Redo would press, the next one first
//   restarts     the presses that each Restart swept away, which can be brought back
//   playedAt     when it was last chosen or played
//   inPlayUntil  for a daily that was begun on its day: the server's time when its play lapses

import { load, namesStartingWith, remove, save } from "./storage.js";

const PREFIX = "game:";
const ACTIONS = ["press", "undo", "redo", "restart", "hint"];
const KEPT = { unfinished: 200, daily: 30, other: 30 };

export const isGameId = (id) => typeof id === "string" && /^[\w-]+$/.test(id);

export const nameOf = (id) => PREFIX + id;

export const newEntry = (game, source) => ({
  game,
  source,
  queue: [],
  undone: [],
  restarts: [],
  playedAt: 0,
});

export function find(id) {
  const entry = load(nameOf(id));
  return isSound(entry) && entry.game.id === id ? entry : null;
}

export const put = (entry) => save(nameOf(entry.game.id), entry);

export const forget = (id) => remove(nameOf(id));

/** The last played first. */
export function entries() {
  const found = namesStartingWith(PREFIX).map((name) => find(name.slice(PREFIX.length)));
  return found.filter(Boolean).sort((a, b) => b.playedAt - a.playedAt);
}

/** A time that is after every other, even if the device's clock has been set back. */
export const nextPlayedAt = () => Math.max(Date.now(), (entries()[0]?.playedAt ?? 0) + 1);

/** Whether the player has put work into it that is not finished. */
export const isUnfinished = ({ game, queue }) =>
  queue.length > 0 || (game.revision > 0 && !game.solved);

/** The sources of the unfinished games, the last played first. */
export const unfinishedSources = () =>
  entries()
    .filter(isUnfinished)
    .map(({ source }) => source);

/** The days of the dailies that are being played, and that a win would still earn. */
export const daysInPlay = (now) =>
  entries()
    .filter(({ game, inPlayUntil }) => now < inPlayUntil && game.hints_used === 0)
    .map(({ game }) => game.daily);

/** Each kind has its own room, so that no number of new puzzles pushes an unfinished game out. */
export function prune() {
  const room = { ...KEPT };
  for (const entry of entries()) {
    const kind = isUnfinished(entry) ? "unfinished" : entry.game.daily ? "daily" : "other";
    if (room[kind]-- <= 0) forget(entry.game.id);
  }
}

/** Other versions, extensions and accidents write to storage too, so nothing in it is trusted. */
export function isSound(entry) {
  try {
    const { game, source, queue, undone, restarts, playedAt } = entry;
    const isBoard = (board) =>
      board.length === game.rows && board.every((row) => row.length === game.cols);
    const isCell = ({ row, col }) => Number.isInteger(game.start[row][col]);
    const isStep = ({ action, cell, hint }) =>
      ACTIONS.includes(action) &&
      (cell ? isCell(cell) : action !== "press") &&
      (action !== "hint" || isCell(hint.cell));
    return (
      isGameId(game.id) &&
      [game.revision, game.minimum, playedAt].every(Number.isFinite) &&
      [game.start, game.board].every(isBoard) &&
      [game.presses, undone, ...restarts].every((cells) => cells.every(isCell)) &&
      queue.every(isStep) &&
      typeof source === "string"
    );
  } catch {
    return false;
  }
}
