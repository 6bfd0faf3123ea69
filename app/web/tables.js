// The two tables below the game: the player's results, and the chase table.

import { LEVELS } from "./games.js";
import { say } from "./language.js";
import { streak, totals } from "./results.js";

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function showResults(today) {
  const rows = LEVELS.map((level) => {
    const heading = Object.assign(element("th", say(level)), { scope: "row" });
    return element("tr", heading, ...totals(level).map((count) => element("td", count)));
  });
  document.querySelector("#results").replaceChildren(...rows);
  document.querySelector("#streak").textContent = today ? say("streak", streak(today)) : "";
}

export function showChaseTable(entries) {
  const rows = entries.map(({ bottom_row, top_row }) =>
    element("tr", element("td", strip(bottom_row)), element("td", strip(top_row))),
  );
  document.querySelector("#chase-table").replaceChildren(...rows);
}

function strip(columns) {
  const lamps = [0, 1, 2, 3, 4].map((col) =>
    columns.includes(col)
      ? Object.assign(element("span", col + 1), { className: "marked" })
      : element("span"),
  );
  const made = Object.assign(element("div", ...lamps), { className: "strip" });
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", say("columns", columns.map((col) => col + 1)));
  return made;
}
