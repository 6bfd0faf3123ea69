// What the page has to say about a game: its name, what to do next, and what a win was worth.

import { html } from "../common/dom.js";
import { formatDay, say } from "../common/language.js";
import { fieldsOf, packLink } from "../common/links.js";
import { packName, packSize } from "../common/packs.js";
import { goalPicture } from "../common/pictures.js";
import { areLasting, resultOf, solvedDays, streak } from "../common/results.js";
import { goalValue, statesOf } from "../common/rules.js";
import { resultKey } from "./session.js";

export function captionOf({ game, source }) {
  const { pack, level } = fieldsOf(source);
  if (pack) return `${packName(pack)} ${level}`;
  if (game.daily) return formatDay(game.daily);
  return game.level ? "" : say("shared");
}

export function nameOf(entry) {
  const { daily, level } = entry.game;
  return [daily && say("daily"), level && say(level), captionOf(entry)].filter(Boolean).join(", ");
}

export function advice(session, calendar) {
  const { game, entry } = session;
  // The countdown is no part of the outcome, which a screen reader reads again when it changes.
  if (game.solved) {
    return game.daily && game.daily === calendar.today && say("nextDaily", calendar.minutesLeft);
  }
  const aim = say("aim", goalValue(game.rules), statesOf(game.rules));
  const isVoid = game.hints_used > 0 && resultKey(entry) && !resultOf(resultKey(entry));
  const [text] = [
    session.awaitsHint && say("findingHint"),
    game.hint && say("hinted", game.hint),
    session.canUndoRestart && say("restarted"),
    isVoid && say("hintUsed"),
    game.daily && !session.inTime && `${aim} ${say("notTodays")}`,
    aim,
  ].filter(Boolean);
  return [goalPicture(game), html("span", {}, text)];
}

export function outcome(session, calendar) {
  const { at_minimum, moves, minimum, rules } = session.game;
  const verb = say(goalValue(rules) === 0 ? "lightsOut" : "solvedIt");
  const headline = at_minimum ? say("wonAtMinimum", verb, moves) : say("won", verb, moves, minimum);
  return [html("strong", {}, headline), " ", worthOf(session, calendar).filter(Boolean).join(" ")];
}

function worthOf(session, calendar) {
  const [{ daily, hints_used }, key] = [session.game, resultKey(session.entry)];
  if (!key) return [hints_used > 0 && say("hintsUsed", hints_used), say("sharedDoesNotCount")];
  const hinted = hints_used > 0 && say(resultOf(key) ? "earlierResultStands" : "hintUsed");
  const unsaved = !areLasting() && say("resultsDoNotLast");
  if (!daily) return [hinted, unsaved];
  if (!solvedDays().includes(daily)) {
    return [hinted || (!session.inTime && say("notTodays")), unsaved];
  }
  const counted = session.inTime ? `${say("streak", streak(calendar.today))}.` : say("dayCounted");
  return [hinted, counted, unsaved];
}

export const wayBack = ({ id, game }) =>
  html("button", { "data-game": id }, say("backToGame", game.moves));

/** Where the player may want to go from here. */
export function offers(session, left, calendar) {
  const { game, entry } = session;
  const { pack, level } = fieldsOf(entry.source);
  const link = (fragment, key, kind = "") =>
    html("a", { class: `button ${kind}`.trim(), href: `#${fragment}` }, say(key));
  const isUnplayed = game.revision === 0 && entry.queue.length === 0;
  const canGoBack = isUnplayed && left && left.game.moves > 0 && !left.game.solved;
  const wonPackLevel = pack && game.solved;
  const isPast = game.daily && game.daily < calendar.today && (game.solved || !session.inTime);
  return [
    canGoBack && wayBack(left),
    wonPackLevel &&
      level < packSize(pack) &&
      link(packLink(pack, Number(level) + 1), "nextLevel", "primary"),
    wonPackLevel && !game.at_minimum && link(entry.source, "playAgain"),
    wonPackLevel && link(`packs=${pack}`, "allLevels"),
    isPast && html("button", { "data-today": game.level }, say("playTodays")),
  ];
}
