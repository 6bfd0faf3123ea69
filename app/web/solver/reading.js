// Drafts from text that was pasted, and from links.

import { post, Refusal } from "../common/api.js";
import { boardLink, linkedBoard } from "../common/links.js";
import { blank, changed, grid, LONGEST_SIDE, sizeOf } from "./draft.js";

/** A board is too large for this screen, or the rules of a link do not fit it. */
export class Misfit extends Error {}

const digitsOf = (line) => [...line].map(Number);
const isRectangle = (lines) => lines.every((line) => line.length === lines[0].length);

/**
 * The rows of a text that has nothing but digits, alone or each apart from the next, or else null.
 */
function digitRows(text) {
  const lines = text
    .split(/[/\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const isPlain = lines.length > 0 && lines.every((line) => /^\d+$|^\d( +\d)+$/.test(line));
  return isPlain ? lines.map((line) => digitsOf(line.replaceAll(" ", ""))) : null;
}

/** Any other text is for the API to read, which refuses whatever could be misread. */
async function readBoard(text, signal) {
  const rows = digitRows(text);
  if (rows && isRectangle(rows)) return rows;
  const isOneRow = !/[/\r\n:]/.test(text.trim());
  // A review of no presses gives the board back. With `rules`, a Flip ID is refused, as it has its
  // own.
  const readWith = async (states) => {
    const body = { board: isOneRow ? [text] : text, presses: [], rules: { states } };
    return (await post("review", body, { signal, fits: ({ board }) => Array.isArray(board) }))
      .board;
  };
  // Two states allow the largest boards, and a higher digit may be in a title and not in a lamp.
  return readWith(2).catch((error) => {
    const highest = Math.max(...new Set(digitsOf(text.replace(/\D/g, ""))));
    if (error instanceof Refusal && highest > 1) return readWith(highest + 1);
    throw error;
  });
}

function withBoard(draft, board, changes = {}) {
  const { rows, cols } = sizeOf({ board });
  if (Math.max(rows, cols) > LONGEST_SIDE) throw new Misfit();
  const states = Math.max(draft.rules.states, Math.max(...board.flat()) + 1);
  const isStillMerlin = rows === 3 && cols === 3;
  const pattern = draft.rules.pattern === "merlin" && !isStillMerlin ? "plus" : draft.rules.pattern;
  return changed(draft, { board, states, pattern, ...changes });
}

/** One digit for each lamp fills the board as it is, so that a hexagon can be typed as it looks. */
function filledIn(draft, text) {
  const lines = digitRows(text);
  const [digits, { holes }] = [lines?.flat(), draft.rules];
  const isShapeless = lines && (lines.length === 1 || !isRectangle(lines));
  if (!isShapeless || digits.length !== holes.flat().filter((hole) => !hole).length) return null;
  const lampsInRows = holes.map((row) => row.filter((hole) => !hole).length).filter(Boolean);
  if (lines.length > 1 && lines.some((line, row) => line.length !== lampsInRows[row])) return null;
  const { rows, cols } = sizeOf(draft);
  return grid(rows, cols, (row, col) => (holes[row][col] ? 0 : digits.shift()));
}

/** Throws a Refusal or a Misfit. */
export async function pasted(draft, text, signal) {
  const board = filledIn(draft, text) ?? (await readBoard(text, signal));
  const isSameSize = JSON.stringify(sizeOf({ board })) === JSON.stringify(sizeOf(draft));
  const goal = Array.isArray(draft.rules.goal) ? 0 : draft.rules.goal;
  return withBoard(draft, board, isSameSize ? {} : { holes: null, goal });
}

/** Throws a Refusal or a Misfit. */
export async function linked(fields, signal) {
  const { rules } = linkedBoard(fields);
  const board = await readBoard(fields.board, signal);
  const goal = Array.isArray(rules.goal) ? rules.goal.map(digitsOf) : rules.goal;
  const holes = rules.holes?.map(digitsOf);
  const draft = withBoard(blank({ ...sizeOf({ board }), ...rules, holes, goal }), board);
  // A draft bends what does not fit, but an answer under other rules than the link's would mislead.
  const asked = { ...rules, states: rules.states ?? draft.rules.states };
  if (boardLink(board, asked) !== boardLink(board, draft.rules)) throw new Misfit();
  return draft;
}
