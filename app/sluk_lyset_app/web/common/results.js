// The player's results: the best of each puzzle that was solved without a hint, and the days of the
// streak.

import { addDays, isDay } from "./calendar.js";
import { fieldsOf } from "./links.js";
import { packSize } from "./packs.js";
import { dailiesInPlay, isDealt } from "./shelf.js";
import { addToTable, isLasting, loadTable } from "./storage.js";

const SOLVED = "solved";
const AT_MINIMUM = "at minimum";

// A result's key is its group, a slash, and what tells it from the others in the group.
export const levelKey = (level, dayOrGameId) => `${level}/${dayOrGameId}`;
export const packGroup = (pack) => `pack/${pack}`;
export const packKey = (pack, number) => `${packGroup(pack)}/${number}`;

/** Where a game's result is kept, or null for a board that is in no results. */
export function resultKey({ game, source }) {
  const { pack, level } = fieldsOf(source);
  if (pack) return packKey(pack, level);
  return game.level ? levelKey(game.level, game.daily ?? game.id) : null;
}

/** The day in a daily's key. Any other key has none. */
export const dayIn = (key) => key.match(/^(?:easy|medium|hard)\/(\d{4}-\d\d-\d\d)$/)?.[1];

export function isResult([key, best]) {
  const [, pack, number] = key.match(/^pack\/(\w+)\/([1-9]\d*)$/) ?? [];
  const isGame = /^(easy|medium|hard)\/[0-9a-f]{32}$/.test(key);
  const exists = isGame || isDay(dayIn(key)) || Number(number) <= packSize(pack);
  return exists && (best === SOLVED || best === AT_MINIMUM);
}

/** From each key to SOLVED or AT_MINIMUM. */
export const allResults = () =>
  Object.fromEntries(Object.entries(loadTable("results")).filter(isResult));

export const resultOf = (key) => loadTable("results")[key];

export const hasResults = () => Object.entries(loadTable("results")).some(isResult);

/** Gives a function from a key to its best win: "minimum", "solved", "hinted" or "none". */
export function bestWins() {
  const [results, hinted] = [loadTable("results"), loadTable("hinted")];
  const names = { [AT_MINIMUM]: "minimum", [SOLVED]: "solved" };
  return (key) => names[results[key]] ?? (hinted[key] === true ? "hinted" : "none");
}

/** The days whose daily was solved in time. */
export const solvedDays = () =>
  Object.entries(loadTable("days")).flatMap(([day, solved]) =>
    solved === true && isDay(day) ? [day] : [],
  );

/** Keep whichever of these are new or better, and say how many of each kind were. */
export function merge({ results = {}, days = [] }) {
  const [known, knownDays] = [loadTable("results"), loadTable("days")];
  const better = Object.entries(results).filter(
    ([key, best]) => ![best, AT_MINIMUM].includes(known[key]),
  );
  const newDays = [...new Set(days)].filter((day) => knownDays[day] !== true);
  if (better.length) addToTable("results", Object.fromEntries(better));
  if (newDays.length) addToTable("days", Object.fromEntries(newDays.map((day) => [day, true])));
  return { results: better.length, days: newDays.length };
}

/** A win with hints is no result, but its level or its day gets a mark. */
export function recordWin({ game, source }, { inTime }) {
  const key = resultKey({ game, source });
  if (!key || !game.solved) return;
  if (game.hints_used === 0) {
    const best = game.at_minimum ? AT_MINIMUM : SOLVED;
    merge({ results: { [key]: best }, days: inTime ? [game.daily] : [] });
  } else if (!isDealt({ game })) addToTable("hinted", { [key]: true });
}

export const areLasting = () => isLasting("results") && isLasting("days");

/** How many were solved in a group, and how many of those at minimum. */
export function totals(group) {
  const own = Object.entries(loadTable("results")).filter(
    (entry) => entry[0].startsWith(`${group}/`) && isResult(entry),
  );
  return { solved: own.length, atMinimum: own.filter(([, best]) => best === AT_MINIMUM).length };
}

export const isPackFinished = (pack) => totals(packGroup(pack)).solved === packSize(pack);

/** Days in a row with the daily solved on any level. A day that can still be earned is no gap. */
export function streak(today) {
  const days = loadTable("days");
  const open = [today, ...dailiesInPlay(today).map(({ game }) => game.daily)];
  let length = 0;
  for (let day = today; days[day] === true || open.includes(day); day = addDays(day, -1)) {
    if (days[day] === true) length++;
  }
  return length;
}

export function bestStreak(today) {
  const lengths = new Map(); // of the streak that ends on each day
  for (const day of solvedDays().sort()) lengths.set(day, (lengths.get(addDays(day, -1)) ?? 0) + 1);
  return Math.max(streak(today), ...lengths.values());
}
