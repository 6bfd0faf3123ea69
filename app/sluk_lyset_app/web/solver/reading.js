// Drafts from pasted text, which only the API reads, and from links.

import { asRefusal, post } from "../common/api.js";
import { say } from "../common/language.js";
import { boardLink, linkedBoard } from "../common/links.js";
import { explain } from "../common/notices.js";
import { hasHoles, togglesOf } from "../common/rules.js";
import { countSetAside, draftOf, MOST_STATES, puzzleOf, sizeOf } from "./draft.js";
import { SET_UPS, setUpOf } from "./setups.js";

const TOO_HIGH = ["value_too_high", "counted_from_one"];

const read = (body, signal) =>
  post("read", body, { signal, fits: ({ ignored }) => Array.isArray(ignored) }).catch(asRefusal);

const isAlike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** A hexagon that is typed as it looks has uneven rows, which the API takes only as one line. */
function joinedIfTypedToShape(text, rules) {
  const typed = text.split(/[/\n]/).map((line) => line.match(/[\d.#]/g)?.length);
  const lamps = rules.holes.map((row) => row.filter((hole) => !hole).length);
  const isToShape = hasHoles(rules) && isAlike(typed.filter(Boolean), lamps.filter(Boolean));
  return isToShape ? text.replace(/([\d.#])[/\s,]+(?=[\d.#])/g, "$1") : text;
}

/** The draft without those of its rules that belong to one size. */
const forAnySize = (draft) => ({
  ...draft,
  holes: [],
  pattern: ["own", "merlin"].includes(draft.pattern) ? "plus" : draft.pattern,
  goal: draft.goal === "picture" ? 0 : draft.goal,
});

/**
 * Read a text under the draft's size and rules. If those rules do not fit it, it may be of another
 * size, so only the states are tried next. Last comes a Flip ID, which takes no rules at all.
 *
 * Gives `{ refusal }`, or `{ draft, ignored }` with `news`, the key of a text, if rules changed.
 */
async function readInto(draft, text, signal) {
  const puzzle = puzzleOf(draft);
  const { states, goal, holes } = puzzle.rules;
  const board = joinedIfTypedToShape(text, puzzle.rules);
  const under = (rules) => read({ board, ...sizeOf(puzzle), rules }, signal);
  const isMisfit = ({ refusal }) => refusal?.code === "invalid_request";

  // The API would darken a lamp in a hole without a word, so it gets the holes only if needed:
  // a single line may have skipped them.
  const rules = { ...puzzle.rules, goal: goal === "same" ? 0 : goal, holes: null };
  let found = await under(rules);
  if (found.refusal && hasHoles(puzzle.rules)) found = await under({ ...rules, holes });
  if (isMisfit(found)) found = await under({ states });
  if (isMisfit(found)) return fromFlipId(await under(undefined));
  if (found.refusal) return found;
  const kept = isAlike(sizeOf(found), sizeOf(puzzle)) ? draft : forAnySize(draft);
  const news = !isAlike(puzzleOf(kept).rules, puzzle.rules) && "rulesDropped";
  return { draft: { ...kept, board: found.board, ...sizeOf(found) }, ignored: found.ignored, news };
}

async function fromFlipId({ refusal, board, rules, ignored }) {
  if (refusal) return { refusal };
  const isClassic = isAlike(rules.toggles, await togglesOf(sizeOf({ board })));
  return { draft: draftOf({ board, rules: isClassic ? {} : rules }), ignored, news: "flipRules" };
}

/** The draft with 1 taken from each lamp, if they could be numbered from 1 to `states`. */
function countedFromOne(draft, states) {
  const { holes } = puzzleOf(draft).rules;
  const fits = (row) => (value, col) => holes[row][col] || (value >= 1 && value <= states);
  if (!draft.board.every((values, row) => values.every(fits(row)))) return null;
  const board = draft.board.map((values) => values.map((value) => Math.max(0, value - 1)));
  return { ...draft, states, board };
}

/**
 * Gives `{ wording }`, a function that says what came of the text, with the `draft` if it was read.
 * If its lamps may be counted from 1, `fromOne` is what that would give, in the same form.
 */
export async function pasted(draft, text, signal) {
  const { states } = draft;
  const found = await readInto(draft, text, signal);
  const isTooHigh = TOO_HIGH.includes(found.refusal?.problem.reason);
  const wider = { ...draft, states: Math.min(states + 1, MOST_STATES) };
  const written = isTooHigh ? await readInto(wider, text, signal) : found;
  // A board of two states that is all 1s is simply all lit.
  const lowered = written.draft?.states > 2 && countedFromOne(written.draft, states);
  const fromOne = lowered && {
    draft: lowered,
    wording: () => report({ ...written, draft: lowered }, "tookOne"),
  };
  const wording = () =>
    found.refusal ? fault(found.refusal, puzzleOf(draft)) : report(found, lowered && "noZero");
  return { draft: found.draft, wording, fromOne };
}

function report({ draft, ignored, news }, remark) {
  const inHoles = countSetAside(draft);
  const sentences = [
    say("wasRead", draft),
    news && say(news),
    inHoles > 0 && say("inHoles", inHoles),
    ignored.length > 0 && say("dropped", ignored),
    remark && say(remark),
  ];
  return sentences.filter(Boolean).join(" ");
}

function fault(refusal, puzzle) {
  const { reason, row, line } = refusal.problem;
  const facts = { ...sizeOf(puzzle), states: puzzle.rules.states, row: row + 1, line };
  const cause = say(`reason.${reason}`, facts);
  if (!cause) return explain(refusal);
  return [say("notRead"), cause, line && say("lineAtFault", line)].filter(Boolean).join(" ");
}

const digitsOf = (line) => [...line].map(Number);

/** The page writes its own links in digits. Any other way to write a board is the API's to read. */
async function boardIn(text, states, signal) {
  const lines = text.split("/");
  const isOwn = lines.every((line) => /^\d+$/.test(line) && line.length === lines[0].length);
  if (isOwn) return lines.map(digitsOf);
  for (const body of [text, [text]].flatMap((board) => [{ board }, { board, rules: { states } }])) {
    const { board } = await read(body, signal);
    if (board) return board;
  }
  return null;
}

/** The draft of a link, or null. */
export async function linked(fields, signal) {
  const { rules } = linkedBoard(fields);
  const board = await boardIn(fields.board, rules.states ?? MOST_STATES, signal);
  if (!board) return null;
  const states = rules.states ?? Math.max(2, ...board.map((row) => Math.max(...row) + 1));
  const goal = Array.isArray(rules.goal) ? rules.goal.map(digitsOf) : rules.goal;
  const asked = { ...rules, states, goal, holes: rules.holes?.map(digitsOf) };
  const draft = draftOf({ board, rules: asked });
  // A draft bends what does not fit, but an answer to another puzzle than the link's would mislead.
  const puzzle = puzzleOf(draft);
  const isWhole =
    isAlike(sizeOf(puzzle), sizeOf({ board })) && board.flat().every((value) => value < states);
  if (!isWhole || boardLink(board, asked) !== boardLink(board, puzzle.rules)) return null;
  return { ...draft, guide: SET_UPS[setUpOf(puzzle)]?.guide ?? null };
}
