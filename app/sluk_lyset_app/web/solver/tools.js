// What a tap on the board does is up to the tool. This is what each tool shows and says.

import { html } from "../common/dom.js";
import { say } from "../common/language.js";
import { isHole } from "../common/rules.js";
import { grid, sizeOf } from "./draft.js";
import { guideOf, pieceOf } from "./setups.js";

export const TOOLS = ["lamps", "holes", "links", "goal", "ticks"];

/** The part of a draft that each of the plain tools changes. */
export const LAYERS = { lamps: "board", holes: "holes", goal: "picture" };

const MOST_NUMBERED = 99; // a badge has room for two digits

export function toolHelp(tool, draft) {
  const guide = tool === "lamps" && guideOf(draft);
  return say(guide ? `guide.${guide}` : `toolHelp.${tool}`);
}

// In Set links one lamp is always chosen, and a tap only ever changes what that one turns.

/** Each lamp as `{ row, col, number }`, where the number counts from 1 and includes holes. */
export function numberedLamps(puzzle) {
  const { rows, cols } = sizeOf(puzzle);
  return grid(rows, cols, (row, col) => ({ row, col, number: row * cols + col + 1 }))
    .flat()
    .filter(({ row, col }) => !isHole(puzzle.rules, row, col));
}

/** A dark board after a press on the `chosen` lamp, as `Lamps` takes it. */
export function linksView(puzzle, toggles, chosen) {
  const { rows, cols } = sizeOf(puzzle);
  const turned = (chosen && toggles?.[chosen.number - 1]) ?? [];
  const board = grid(rows, cols, (row, col) => Number(turned.includes(row * cols + col)));
  const markOf = (row, col) => {
    const number = row * cols + col + 1;
    const [badge, isChosen] = [rows * cols <= MOST_NUMBERED && number, number === chosen.number];
    return {
      kind: isChosen ? "chosen" : "number",
      badge,
      words: say("linkMark", number, isChosen),
    };
  };
  return [{ board, rules: { ...puzzle.rules, states: 2 } }, { markOf }];
}

/** In place of the verdict, whose marks are not on the board now. */
export function linksInWords(draft, puzzle, toggles, chosen) {
  if (!chosen) return say("onlyHoles");
  if (!toggles) return null;
  const turned = numberedLamps(puzzle)
    .map(({ number }) => number)
    .filter((number) => toggles[chosen.number - 1].includes(number - 1));
  const name = say(`piece.${pieceOf(draft)}`, chosen.number);
  return [html("strong", {}, say("turns", name, turned)), " ", say("backToAnswer")];
}
