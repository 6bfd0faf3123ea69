// The player's results: the best of each game and each daily that was solved without a hint.

import { dailyKey } from "./games.js";
import { load, save } from "./storage.js";

const SOLVED = "solved";
const AT_MINIMUM = "at minimum";
const DAY_MS = 86_400_000;

export function record(game) {
  if (!game.solved || game.hints_used > 0 || !game.level) return;
  const key = game.daily ? dailyKey(game) : `${game.level}/${game.id}`;
  if (load("results")[key] !== AT_MINIMUM) save("results", key, game.at_minimum ? AT_MINIMUM : SOLVED);
}

/** Each result's level, its date or game id, and whether it was at minimum. */
function results() {
  return Object.entries(load("results"))
    .filter(([, best]) => best === SOLVED || best === AT_MINIMUM)
    .map(([key, best]) => [...key.split("/"), best === AT_MINIMUM]);
}

export function totals(level) {
  const own = results().filter(([of]) => of === level);
  return [own.length, own.filter(([, , atMinimum]) => atMinimum).length];
}

/** Days in a row with a daily solved on any level. Today may still be to come. */
export function streak(today) {
  const days = new Set(results().map(([, day]) => day));
  const solved = (daysAgo) => days.has(new Date(Date.parse(today) - daysAgo * DAY_MS).toISOString().slice(0, 10));
  const first = solved(0) ? 0 : 1;
  let length = 0;
  while (solved(first + length)) length++;
  return length;
}
