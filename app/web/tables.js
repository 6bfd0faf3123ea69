// The two tables below the game: the player's results, and the chase table.

import { $, element, write } from "./dom.js";
import { LEVELS } from "./games.js";
import { say } from "./language.js";
import { streak, totals } from "./results.js";

const cell = (content) => element("td", {}, content);

export function showResults(today) {
  const rows = LEVELS.map((level) =>
    element("tr", {}, element("th", { scope: "row" }, say(level)), ...totals(level).map(cell)),
  );
  $("#results").replaceChildren(...rows);
  write("#streak", today ? say("streak", streak(today)) : "");
}

export function showChaseTable(entries) {
  const rows = entries.map(({ bottom_row, top_row }) =>
    element("tr", {}, cell(strip(bottom_row)), cell(strip(top_row))),
  );
  $("#chase-table").replaceChildren(...rows);
}

function strip(columns) {
  const lamps = [0, 1, 2, 3, 4].map((col) =>
    columns.includes(col) ? element("span", { className: "marked" }, col + 1) : element("span"),
  );
  const ariaLabel = say("columns", columns.map((col) => col + 1));
  return element("div", { className: "strip", role: "img", ariaLabel }, ...lamps);
}
