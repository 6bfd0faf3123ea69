// What a tap on the board does is up to the tool. This is what each tool shows and says.

import { html, range, svg } from "../common/dom.js";
import { say } from "../common/language.js";
import { grid, sizeOf } from "./draft.js";

export const TOOLS = ["lamps", "holes", "links", "goal", "ticks"];

/** The part of a draft that each of the plain tools changes. */
export const LAYERS = { lamps: "board", holes: "holes", goal: "picture" };

const MOST_NUMBERED = 99; // a badge has room for two digits

const numberOf = (puzzle, { row, col }) => row * sizeOf(puzzle).cols + col;

/** A dark board after a press on the `chosen` lamp, if there is one, as `Lamps` takes it. */
export function linksView(puzzle, toggles, chosen) {
  const { rows, cols } = sizeOf(puzzle);
  const pressed = chosen && numberOf(puzzle, chosen);
  const turned = toggles?.[pressed] ?? [];
  const board = grid(rows, cols, (row, col) => Number(turned.includes(row * cols + col)));
  const markOf = (row, col) => {
    const lamp = row * cols + col;
    const badge = rows * cols <= MOST_NUMBERED && String(lamp + 1);
    const words = say("linkMark", lamp + 1, lamp === pressed);
    return { kind: lamp === pressed ? "press" : "number", badge, words };
  };
  return [{ board, rules: { ...puzzle.rules, states: 2 } }, { markOf }];
}

export function toolHelp(tool, { guide }, puzzle, chosen) {
  if (tool === "links" && chosen) return say("toolHelp.turns", numberOf(puzzle, chosen) + 1);
  if (tool !== "lamps" || !guide || guide === "petals") return say(`toolHelp.${tool}`);
  const { states } = puzzle.rules;
  return [
    say("toolHelp.directions"),
    ...range(states).flatMap((value) => [" ", direction(value, states)]),
  ];
}

function direction(value, states) {
  const degrees = Math.round((360 * value) / states);
  const arrow = svg(
    "svg",
    { viewBox: "-10 -10 20 20", role: "img", "aria-label": say("direction", degrees) },
    svg("path", { d: "M0 8V-8M-5-3 0-8 5-3", transform: `rotate(${degrees})` }),
  );
  return html("span", { class: "direction", "data-value": value }, arrow, value);
}
