// The player's results: the best of each puzzle that was solved without a hint, and the days of the
// streak.

import { addDays, isDay } from "./calendar.js";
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
  const isKey = /^(easy|medium|hard)\/[0-9a-f]{32}$|^pack\/[a-z_]{1,40}\/[1-9]\d{0,2}$/.test(key);
  return (isKey || isDay(dayIn(key))) && (best === SOLVED || best === AT_MINIMUM);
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

/** Days in a row with the daily solved on any level. Today's may still be to come. */
export function streak(today) {
  const days = loadTable("days");
  const solved = (ago) => days[addDays(today, -ago)] === true;
  const first = solved(0) ? 0 : 1;
  let length = 0;
  while (solved(first + length)) length++;
  return length;
}
