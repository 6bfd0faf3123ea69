// The player's results: the best of each puzzle that was solved without a hint, and the days of the
// streak.

import { addDays, isDay } from "./calendar.js";
import { packSize } from "./packs.js";
import { daysInPlay } from "./shelf.js";
import { addToTable, isLasting, loadTable } from "./storage.js";

export const SOLVED = "solved";
export const AT_MINIMUM = "at minimum";

// A result's key is its group, a slash, and what tells it from the others in the group.
export const levelKey = (level, dayOrGameId) => `${level}/${dayOrGameId}`;
export const packGroup = (pack) => `pack/${pack}`;
export const packKey = (pack, number) => `${packGroup(pack)}/${number}`;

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
export function streak({ today, now }) {
  const [days, open] = [loadTable("days"), [today, ...daysInPlay(now)]];
  let length = 0;
  for (let day = today; days[day] === true || open.includes(day); day = addDays(day, -1)) {
    if (days[day] === true) length++;
  }
  return length;
}
