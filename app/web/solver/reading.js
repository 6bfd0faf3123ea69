// Drafts from text that was pasted, and from links.

import { asRefusal, isVerdict, post, Refusal } from "../common/api.js";
import { boardLink, linkedBoard } from "../common/links.js";
import { togglesOf } from "../common/rules.js";
import { blank, changed, grid, LONGEST_GAME_SIDE, LONGEST_SIDE, sizeOf } from "./draft.js";

/** The screen's own refusal. `words` are the key of a text that says why, and its values. */
export class Misfit extends Error {
  constructor(...words) {
    super(words[0]);
    this.words = words;
  }
}

const FLIP_ID = /^\W*\d+(x\d+)?[cr]?(:\w|#\d)/; // or a seed from Flip, which the API explains
const PLAIN_ROW = /^\d+$|^\d(( +|\t|, *)\d)+$|^\d(; *\d)+$/; // among other separators, ; ends a row
const GAP = /^[ \t]|[ \t]$| {2}/m; // which could be a dark lamp left blank

const digitsOf = (line) => [...line].map(Number);
const isRectangle = (lines) => lines.every((line) => line.length === lines[0].length);

/**
 * The rows of a text that has nothing but digits, or nothing but . and #, alone or each apart from
 * the next. Any other text gives null.
 */
function digitRows(text) {
  const lines = (/\d/.test(text) ? text : text.replaceAll(".", "0").replaceAll("#", "1"))
    .split(/[/\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const isPlain = lines.length > 0 && lines.every((line) => PLAIN_ROW.test(line));
  return isPlain ? lines.map((line) => digitsOf(line.replace(/\D/g, ""))) : null;
}

/** Any other text is for the API to read, which refuses whatever could be misread. */
async function readBoard(text, signal) {
  const rows = digitRows(text);
  if (rows && isRectangle(rows)) {
    const canBeReviewed = Math.max(rows.length, rows[0].length) <= LONGEST_GAME_SIDE;
    if (!canBeReviewed || !GAP.test(text)) return rows;
  }
  const isOneRow = !/[/\r\n:;[{]/.test(text.trim());
  const board = isOneRow ? [text] : text;
  // A review of no presses gives the board back.
  const readWith = async (states) => {
    const body = { board, presses: [], rules: { states } };
    return (await post("review", body, { signal, fits: ({ board }) => Array.isArray(board) }))
      .board;
  };
  // Two states allow the largest boards, and a higher digit may be in a title and not in a lamp.
  return readWith(2).catch(async (error) => {
    if (!(error instanceof Refusal)) throw error;
    // What can be solved but not reviewed is too large for a review.
    const { refusal } = await post("solve", { board }, { signal, fits: isVerdict }).catch(
      asRefusal,
    );
    if (!refusal) throw new Misfit("pasteOnlyPlain", LONGEST_GAME_SIDE);
    const highest = Math.max(...new Set(digitsOf(text.replace(/\D/g, ""))));
    if (highest > 1) return readWith(highest + 1);
    throw error;
  });
}

function withBoard(draft, board, changes = {}) {
  const { rows, cols } = sizeOf({ board });
  if (Math.max(rows, cols) > LONGEST_SIDE) throw new Misfit("pasteTooLarge", LONGEST_SIDE);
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

/** Only a game gives back both the board and the rules of an ID. */
async function readFlipId(text, signal) {
  const fits = ({ start }) => Array.isArray(start);
  const { start, rows, cols, rules } = await post("games", { board: text }, { signal, fits });
  const isClassic =
    JSON.stringify(rules.toggles) === JSON.stringify(await togglesOf({ rows, cols }));
  return blank({ board: start, toggles: isClassic ? null : rules.toggles });
}

/** Throws a Refusal or a Misfit. */
export async function pasted(draft, text, signal) {
  if (FLIP_ID.test(text)) return readFlipId(text, signal);
  const board = filledIn(draft, text) ?? (await readBoard(text, signal));
  const isSameSize = JSON.stringify(sizeOf({ board })) === JSON.stringify(sizeOf(draft));
  const goal = Array.isArray(draft.rules.goal) ? 0 : draft.rules.goal;
  return withBoard(draft, board, isSameSize ? {} : { holes: null, toggles: null, goal });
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
  if (boardLink(board, asked) !== boardLink(board, draft.rules)) throw new Misfit("unreadableLink");
  return draft;
}
