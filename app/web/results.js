// The player's results: the best of each game and each daily that was solved without a hint.

import { dailyKey } from "./games.js";
import { load, save } from "./storage.js";

const SOLVED = "solved";
const AT_MINIMUM = "at minimum";
const DAY_MS = 86_400_000;

const keyOf = (game) => (game.daily ? dailyKey(game) : `${game.level}/${game.id}`);

export const hasResult = (game) => keyOf(game) in load("results");

export function record(game, today) {
  // Only a daily that was opened on its day is in the streak, so an old one from a link mends none.
  if (game.daily && game.daily === today && !(today in load("days"))) save("days", today, false);
  if (!game.solved || game.hints_used > 0 || !game.level) return;
  if (load("results")[keyOf(game)] !== AT_MINIMUM) {
    save("results", keyOf(game), game.at_minimum ? AT_MINIMUM : SOLVED);
  }
  if (game.daily in load("days")) save("days", game.daily, true);
}

/** How many were solved on a level, and how many of those at minimum. */
export function totals(level) {
  const own = Object.entries(load("results")).filter(([key]) => key.startsWith(`${level}/`));
  const count = (kind) => own.filter(([, best]) => best === kind).length;
  return [count(SOLVED) + count(AT_MINIMUM), count(AT_MINIMUM)];
}

/** Days in a row with the daily solved on any level. Today's may still be to come. */
export function streak(today) {
  const days = load("days");
  const solved = (ago) => days[new Date(Date.parse(today) - ago * DAY_MS).toISOString().slice(0, 10)];
  const first = solved(0) ? 0 : 1;
  let length = 0;
  while (solved(first + length)) length++;
  return length;
}
