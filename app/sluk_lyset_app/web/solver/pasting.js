// What a paste makes of a draft, and the words that report it.

import { say } from "../common/language.js";
import { fieldsOf } from "../common/links.js";
import { explain } from "../common/notices.js";
import { hasHoles } from "../common/rules.js";
import { countSetAside, MOST_STATES, puzzleOf, sizeOf } from "./draft.js";
import { linked, named } from "./linked.js";
import { lookOf } from "./looks.js";
import { readInto, refused } from "./reading.js";
import { withMatchingSetUp } from "./setups.js";

const TOO_HIGH = ["value_too_high", "counted_from_one"];
const OWN_LINK = /#((?:solver&)?(?:board|daily|pack)=\S+)/;
// A link in a sentence ends before the punctuation, unless that is the dots of a drawn board.
const PUNCTUATED = /(\d|&\w+=[a-z_]+)[.,;:!?)>\]"”«]+$/;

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
  if (fragment) return pastedLink(fieldsOf(fragment.replace(PUNCTUATED, "$1")), draft, signal);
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
  const advice = reason === "uneven_rows" && hasHoles(puzzle.rules) && say("typeToShape");
  return [say("notRead"), cause, line && say("lineAtFault", line), advice]
    .filter(Boolean)
    .join(" ");
}
