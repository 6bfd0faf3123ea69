// A draft from a board in text, which the API reads.

import { asRefusal, post, Refusal } from "../common/api.js";
import { range } from "../common/dom.js";
import { say } from "../common/language.js";
import { hasHoles, togglesOf } from "../common/rules.js";
import { draftOf, isAlike, LONGEST_SIDE, puzzleOf, sizeOf } from "./draft.js";
import { withMatchingSetUp } from "./setups.js";

/** The API reads larger boards than the screen can show. */
export async function read(body, signal) {
  const fits = ({ ignored }) => Array.isArray(ignored);
  const found = await post("read", body, { signal, fits }).catch(asRefusal);
  return Math.max(found.rows, found.cols) > LONGEST_SIDE ? refused("too_large") : found;
}

export const refused = (reason, facts) => ({ refusal: new Refusal({ reason, ...facts }) });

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
export async function readInto(draft, text, signal) {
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
