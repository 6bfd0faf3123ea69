// The player's results at a glance.

import { html } from "./dom.js";
import { say } from "./language.js";
import { streak, totals } from "./results.js";
import { LEVELS } from "./rules.js";

/** `groups` has a name and a group of results for each row. */
export function totalsTable(heading, groups) {
  const row = ([name, group]) => {
    const { solved, atMinimum } = totals(group);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      html("td", {}, solved),
      html("td", {}, atMinimum),
    );
  };
  const headings = [heading, "solvedColumn", "atMinimumColumn"].map((key) =>
    html("th", { scope: "col" }, say(key)),
  );
  return html(
    "table",
    { class: "totals" },
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, groups.map(row)),
  );
}

export function summary(calendar) {
  const { today } = calendar;
  return [
    totalsTable(
      "level",
      LEVELS.map((level) => [say(level), level]),
    ),
    today &&
      html(
        "p",
        {},
        html("strong", { class: "streak" }, say("streak", streak(calendar))),
        " ",
        say("nextDaily", calendar.minutesLeft),
      ),
  ];
}
