// Drafts from pasted text, which only the API reads, and from links.

import { asRefusal, get, post, Refusal } from "../common/api.js";
import { range } from "../common/dom.js";
import { say } from "../common/language.js";
import { boardLink, fieldsOf, linkedBoard } from "../common/links.js";
import { explain } from "../common/notices.js";
import { packLevel } from "../common/packs.js";
import { hasHoles, togglesOf } from "../common/rules.js";
import { countSetAside, draftOf, LONGEST_SIDE, MOST_STATES, puzzleOf, sizeOf } from "./draft.js";
import { lookOf } from "./looks.js";
import { withMatchingSetUp } from "./setups.js";

const TOO_HIGH = ["value_too_high", "counted_from_one"];
const OWN_LINK = /#((?:solver&)?(?:board|daily|pack)=\S+)/;

/** The API reads larger boards than the screen can show. */
async function read(body, signal) {
  const fits = ({ ignored }) => Array.isArray(ignored);
  const found = await post("read", body, { signal, fits }).catch(asRefusal);
  return Math.max(found.rows, found.cols) > LONGEST_SIDE ? refused("too_large") : found;
}

const refused = (reason, facts) => ({ refusal: new Refusal({ reason, ...facts }) });

const isAlike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

const valuesIn = (line) =>
  /^[\d.#\s,;]+$/.test(line) ? [...line.replace(/[\s,;]/g, "")].map(asDigit) : [];

const asDigit = (symbol) => ({ ".": "0", "#": "1" })[symbol] ?? symbol;

/**
 * A hexagon that is typed as it looks has uneven rows. Gives `{ board }`, the text with a 0 in each
 * hole, or `{ refusal }` if a row does not fit. A text that is more like a rectangle stays as it is.
 */
function withHolesFilled(text, { holes }) {
  const lines = text.split("\n").flatMap((line) => (/\p{L}/u.test(line) ? line : line.split("/")));
  const typed = lines.map(valuesIn).filter((values) => values.length > 0);
  const shape = holes.map((row) => row.filter((hole) => !hole).length).filter(Boolean);
  const misfits = range(Math.max(typed.length, shape.length)).filter(
    (row) => typed[row]?.length !== shape[row],
  );
  const uneven = typed.filter((values) => values.length !== typed[0].length);
  if (misfits.length > 0) {
    const [row] = misfits;
    const facts = { row, found: typed[row]?.length ?? 0, wanted: shape[row] ?? 0 };
    return misfits.length < uneven.length ? refused("not_to_shape", facts) : { board: text };
  }
  const values = typed.flat();
  const rows = holes.map((row) => row.map((hole) => (hole ? 0 : values.shift())).join(""));
  const first = lines.findIndex((line) => valuesIn(line).length > 0);
  const filled = lines.flatMap((line, index) =>
    index === first ? rows : valuesIn(line).length > 0 ? [] : [line],
  );
  return { board: filled.join("\n") };
}

/** Those of a draft's rules that belong to one size, each with what takes its place in another. */
function rulesOfOneSize(draft, { rules }) {
  const isHexagon = draft.pattern === "hex" && hasHoles(rules);
  return {
    ...(hasHoles(rules) && { holes: [] }),
    ...((isHexagon || ["own", "merlin"].includes(draft.pattern)) && { pattern: "plus" }),
    ...(draft.goal === "picture" && { goal: 0 }),
  };
}

/**
 * Read a text under the draft's size and rules. If those rules do not fit it, it may be of another
 * size, so only the states are tried next. Last comes a Flip ID, which takes no rules at all.
 *
 * Gives `{ refusal }`, or `{ draft, ignored }` with `news`, which words any change of rules.
 */
async function readInto(draft, text, signal) {
  const puzzle = puzzleOf(draft);
  const { states, goal, holes } = puzzle.rules;
  const shaped = hasHoles(puzzle.rules) ? withHolesFilled(text, puzzle.rules) : { board: text };
  if (shaped.refusal) return shaped;
  const under = (rules) => read({ ...shaped, ...sizeOf(puzzle), rules }, signal);
  const isMisfit = ({ refusal }) => refusal?.code === "invalid_request";

  // The API would darken a lamp in a hole without a word, so it gets the holes only if needed:
  // a single line may have skipped them.
  const rules = { ...puzzle.rules, goal: goal === "same" ? 0 : goal, holes: null };
  let found = await under(rules);
  if (found.refusal && hasHoles(puzzle.rules)) found = await under({ ...rules, holes });
  if (isMisfit(found)) found = await under({ states });
  if (isMisfit(found)) return fromFlipId(await under(undefined), draft);
  if (found.refusal) return found;
  const { board, ignored } = found;
  if (isAlike(sizeOf(found), sizeOf(puzzle))) return { draft: { ...draft, board }, ignored };
  const replaced = rulesOfOneSize(draft, puzzle);
  const resized = { ...draft, holes: [], ...replaced, board, ...sizeOf(found) };
  const gone = Object.keys(replaced);
  if (gone.length === 0) return { draft: resized, ignored };
  return {
    draft: withMatchingSetUp(resized, draft),
    ignored,
    news: () => say("rulesDropped", gone),
  };
}

async function fromFlipId({ refusal, board, rules, ignored }, before) {
  if (refusal) return { refusal };
  const isClassic = isAlike(rules.toggles, await togglesOf(sizeOf({ board })).catch(asRefusal));
  const draft = withMatchingSetUp(draftOf({ board, rules: isClassic ? {} : rules }), before);
  return { draft, ignored, news: () => say("flipRules"), isFlipId: true };
}

/** The draft with 1 taken from each lamp, if they could be numbered from 1 to `states`. */
function countedFromOne(draft, states) {
  const { holes } = puzzleOf(draft).rules;
  const fits = (row) => (value, col) => holes[row][col] || (value >= 1 && value <= states);
  if (!draft.board.every((values, row) => values.every(fits(row)))) return null;
  const board = draft.board.map((values) => values.map((value) => Math.max(0, value - 1)));
  return { ...draft, states, board, look: "fromOne" };
}

/**
 * Gives `{ wording }`, a function that says what came of the text, with the `draft` if it was read.
 * If its lamps may be counted from 1, `fromOne` is what that would give, in the same form.
 */
export async function pasted(draft, text, signal) {
  const [, fragment] = text.match(OWN_LINK) ?? [];
  if (fragment) return pastedLink(fieldsOf(fragment), draft, signal);
  const [{ states }, isFromOne] = [draft, lookOf(draft) === "fromOne"];
  const found = await readInto(draft, text, signal);
  if (found.isFlipId) return { draft: found.draft, wording: () => report(found) };
  const isTooHigh = TOO_HIGH.includes(found.refusal?.problem.reason);
  const wider = { ...draft, states: Math.min(states + 1, MOST_STATES) };
  const written = isTooHigh ? await readInto(wider, text, signal) : found;
  // A board of two states that is all 1s is simply all lit.
  const mayBeFromOne = written.draft && (isFromOne || written.draft.states > 2);
  const lowered = mayBeFromOne && countedFromOne(written.draft, states);
  const fromOne = lowered && {
    draft: lowered,
    wording: () => report({ ...written, draft: lowered }, "tookOne"),
  };
  if (isFromOne && fromOne) return fromOne;
  if (isFromOne && isTooHigh && written.refusal) {
    const { refusal } = refused("value_too_high", { row: written.refusal.problem.row });
    return { wording: () => fault(refusal, puzzleOf(wider)) };
  }
  if (found.refusal) return { wording: () => fault(found.refusal, puzzleOf(draft)), fromOne };
  if (isFromOne) {
    const fromZero = { ...found.draft, look: "fromZero" };
    return { draft: fromZero, wording: () => report(found, "hasZero") };
  }
  return { draft: found.draft, wording: () => report(found, lowered && "noZero"), fromOne };
}

async function pastedLink(fields, before, signal) {
  const found = await (fields.board ? linked(fields, signal) : named(fields, signal));
  if (!found) return { wording: () => `${say("notRead")} ${say("unreadableLink")}` };
  const draft = withMatchingSetUp(found, before);
  return { draft, wording: () => report({ draft, ignored: [], news: () => say("linkRules") }) };
}

/** The draft of a daily or of a pack's level, or null. */
async function named({ daily, pack, level }, signal) {
  const ask = async () => {
    if (pack) {
      const options = { signal, fits: ({ puzzles }) => Array.isArray(puzzles) };
      return (await post("puzzles", await packLevel(pack, level ?? 1), options)).puzzles[0];
    }
    const query = { level: level ?? "medium", ...(daily !== "today" && { date: daily }) };
    return get(`daily?${new URLSearchParams(query)}`, { signal, fits: ({ board }) => board });
  };
  const found = await ask().catch(asRefusal);
  return found.refusal ? null : draftOf(found);
}

function report({ draft, ignored, news }, remark) {
  const inHoles = countSetAside(draft);
  const sentences = [
    say("wasRead", draft),
    news?.(),
    inHoles > 0 && say("inHoles", inHoles),
    ignored.length > 0 && say("dropped", ignored),
    remark && say(remark),
  ];
  return sentences.filter(Boolean).join(" ");
}

function fault(refusal, puzzle) {
  const { reason, row, line, found, wanted } = refusal.problem;
  const { states } = puzzle.rules;
  const facts = { ...sizeOf(puzzle), states, row: row + 1, line, found, wanted };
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
  if (rules.toggles && rules.toggles.length !== board.flat().length) return null;
  const draft = draftOf({ board, rules: asked });
  // A draft bends what does not fit, but an answer to another puzzle than the link's would mislead.
  const puzzle = puzzleOf(draft);
  const isWhole =
    isAlike(sizeOf(puzzle), sizeOf({ board })) && board.flat().every((value) => value < states);
  if (!isWhole || boardLink(board, asked) !== boardLink(board, puzzle.rules)) return null;
  return withMatchingSetUp(draft);
}
