// Results as a file, to keep or to take to another browser.

import { isDay } from "../common/calendar.js";
import { allResults, dayIn, isResult, solvedDays } from "../common/results.js";
import { isTable } from "../common/storage.js";

const FORMAT = "sluk-lyset-results";
const VERSION = 1;
const LARGEST_BYTES = 10_000_000; // more than a browser stores

export function resultsFile() {
  const contents = {
    format: FORMAT,
    version: VERSION,
    results: allResults(),
    days: solvedDays().sort(),
  };
  return new Blob([JSON.stringify(contents, null, 2)], { type: "application/json" });
}

/**
 * Gives `{ results, days }` if every part of the file is sound, or else `{ fault }`, the key of a
 * text, with the `day` at fault if there is one.
 */
export async function readResults(file, calendar) {
  const contents =
    file.size > LARGEST_BYTES
      ? null
      : await file
          .text()
          .then(JSON.parse)
          .catch(() => null);
  if (contents?.format !== FORMAT) return { fault: "notResults" };
  const { version, results, days } = contents;
  if (version > VERSION) return { fault: "newerResults" };
  const resultsAreSound = isTable(results) && Object.entries(results).every(isResult);
  const daysAreSound = Array.isArray(days) && days.every(isDay);
  if (version !== VERSION || !resultsAreSound || !daysAreSound) return { fault: "notResults" };
  const { lastDayBegun } = calendar;
  const day = [...days, ...Object.keys(results).map(dayIn)].find((each) => each > lastDayBegun);
  return day ? { fault: "futureResults", day } : { results, days };
}
