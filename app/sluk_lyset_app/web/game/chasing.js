// How to chase the lights on each level, with the table that the API gives for its size.

import { asRefusal, get, remembered } from "../common/api.js";
import { $, fill, html, markChoice, onChoice, range } from "../common/dom.js";
import { say } from "../common/language.js";
import { Latest } from "../common/latest.js";

const SIDES = ["3", "5", "7"];
const MOST_ROWS = 7;

const sizeOf = remembered((side) => get(`sizes/${side}x${side}`, { quiet: true }));

export class ChaseHelp {
  #element;
  #loading = new Latest();
  #gameId = null;
  #side = SIDES[0];

  constructor(element) {
    this.#element = element;
    onChoice(element, "side", (side) => this.#show(side));
    element.addEventListener("toggle", () => {
      if (element.open) $("li", element).scrollIntoView({ block: "nearest" });
    });
  }

  /** It turns to the size of each game that is opened, and the reader may turn to another. */
  draw({ id, cols }) {
    const follows = id !== this.#gameId && SIDES.includes(String(cols));
    this.#gameId = id;
    this.#show(follows ? String(cols) : this.#side);
  }

  async #show(side) {
    this.#side = side;
    const { chase_table: table = [] } = await this.#loading.of(() => sizeOf(side).catch(asRefusal));
    // Chasing is linear, so where every bottom row can occur, those of one lamp add up to the rest.
    const addsUp = table.length > MOST_ROWS;
    const rows = table.filter(({ bottom_row }) => !addsUp || bottom_row.length === 1);
    const cell = (columns) => html("td", {}, strip(columns, Number(side)));
    markChoice(this.#element, "side", side);
    fill($("#chase-look-up"), say(addsUp ? "chaseAddUp" : "chaseLookUp"));
    fill(
      $("tbody", this.#element),
      rows.map((row) => html("tr", {}, cell(row.bottom_row), cell(row.top_row))),
    );
  }
}

function strip(columns, side) {
  const lamps = range(side).map((col) =>
    columns.includes(col) ? html("span", { class: "marked" }, col + 1) : html("span"),
  );
  const label = say(
    "columns",
    columns.map((col) => col + 1),
  );
  return html("div", { class: "strip", role: "img", "aria-label": label }, lamps);
}
