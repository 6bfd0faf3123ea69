// The grid of lamps: one tab stop, with arrow keys inside it.

import { $, element } from "./dom.js";
import { say } from "./language.js";

const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class Board {
  #grid;
  #onPress;
  #lamps = [];

  constructor(grid, onPress) {
    this.#grid = grid;
    this.#onPress = onPress;
  }

  show({ rows, cols, board, hint, solved }) {
    if (this.#lamps.length !== rows || this.#lamps[0].length !== cols) this.#build(rows, cols);
    this.#lamps.forEach((lamps, row) =>
      lamps.forEach((lamp, col) => {
        const lit = board[row][col] === 1;
        const hinted = hint?.cell.row === row && hint.cell.col === col;
        lamp.classList.toggle("lit", lit);
        lamp.classList.toggle("hinted", hinted);
        lamp.setAttribute("aria-label", say("lamp", { row, col }, lit, hinted));
        lamp.setAttribute("aria-disabled", solved);
      }),
    );
  }

  #build(rows, cols) {
    const template = $("#lamp").content;
    const hadFocus = this.#grid.contains(document.activeElement);
    this.#grid.replaceChildren();
    this.#grid.style.setProperty("--rows", rows);
    this.#grid.style.setProperty("--cols", cols);
    this.#lamps = Array.from({ length: rows }, (_, row) => {
      const line = this.#grid.appendChild(element("div", { role: "row" }));
      return Array.from({ length: cols }, (_, col) => {
        const lamp = line.appendChild(template.firstElementChild.cloneNode(true)).firstElementChild;
        lamp.addEventListener("click", () => this.#onPress({ row, col }));
        lamp.addEventListener("keydown", (event) => this.#onKey(event, row, col));
        lamp.addEventListener("focus", () => this.#makeTabStop(lamp));
        return lamp;
      });
    });
    this.#makeTabStop(this.#lamps[0][0]);
    if (hadFocus) this.#lamps[0][0].focus();
  }

  #makeTabStop(chosen) {
    for (const lamp of this.#lamps.flat()) lamp.tabIndex = lamp === chosen ? 0 : -1;
  }

  #onKey(event, row, col) {
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // a held key is one press
    const step = STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const within = (list, index) => list[Math.max(0, Math.min(list.length - 1, index))];
    within(within(this.#lamps, row + step[0]), col + step[1]).focus();
  }
}
