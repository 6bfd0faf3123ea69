// What the page has to say about a game: its name, what to do next, and what a win was worth.

import { html } from "../common/dom.js";
import { formatDay, say } from "../common/language.js";
import { archiveLink, fieldsOf, packLink } from "../common/links.js";
import { packName, packSize } from "../common/packs.js";
import { goalPicture, pressPictures, ruleText } from "../common/pictures.js";
import {
  areLasting,
  isPackFinished,
  packGroup,
  resultOf,
  solvedDays,
  streak,
  totals,
} from "../common/results.js";
import { goalValue, isClassic, statesOf } from "../common/rules.js";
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

/** The list that a game is from, as `{ fragment, key }`: its pack, or the calendar for another day. */
export function originOf({ game, source }, calendar) {
  const { pack } = fieldsOf(source);
  if (pack) return { fragment: `packs=${pack}`, key: "allLevels" };
  if (!game.daily || game.daily === calendar.today) return null;
  return { fragment: archiveLink(game.daily.slice(0, 7), game.level), key: "toCalendar" };
}

/** What a press does, in a pack and wherever that is not as in the classic game. */
export function rule({ game, entry, toggles }) {
  if (game.solved || (isClassic(game.rules) && !fieldsOf(entry.source).pack)) return null;
  return [pressPictures(game, toggles), html("p", {}, ruleText(game.rules))];
}

const whyNoStreak = ({ daily }, calendar) => say(daily < calendar.today ? "notTodays" : "tooEarly");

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
    game.daily && !session.inTime && `${aim} ${whyNoStreak(game, calendar)}`,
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
  if (!daily) return [hinted, packNews(session.entry), unsaved];
  if (!solvedDays().includes(daily)) {
    return [hinted || (!session.inTime && whyNoStreak(session.game, calendar)), unsaved];
  }
  const counted = session.inTime ? `${say("streak", streak(calendar))}.` : say("dayCounted");
  return [hinted, counted, unsaved];
}

function packNews({ source }) {
  const { pack, level } = fieldsOf(source);
  if (!pack) return null;
  const { solved, atMinimum } = totals(packGroup(pack));
  const progress = `${say("packProgress", solved, atMinimum, packSize(pack))}.`;
  if (isPackFinished(pack)) return `${say("packFinished")} ${progress}`;
  return Number(level) === packSize(pack) && `${say("lastLevel")} ${progress}`;
}

export const wayBack = ({ id, game }) =>
  html("button", { "data-game": id }, say("backToGame", game.moves));

/** Where the player may want to go from here. */
export function offers(session, left, calendar) {
  const { game, entry } = session;
  const { pack, level } = fieldsOf(entry.source);
  const link = (fragment, key, kind = "") =>
    html("a", { class: `button ${kind}`.trim(), href: `#${fragment}` }, say(key));
  const [origin, { earlierAttempt }] = [originOf(entry, calendar), session];
  const wonPackLevel = pack && game.solved;
  const isPast = game.daily && game.daily < calendar.today && (game.solved || !session.inTime);
  const canBeBettered = pack ? !game.at_minimum : isPast && game.hints_used > 0;
  return [
    session.isUnplayed && left && !left.game.solved && wayBack(left),
    earlierAttempt &&
      !session.canUndoRestart &&
      html("button", { "data-attempt": "resume" }, say("backToAttempt", earlierAttempt.length)),
    wonPackLevel &&
      level < packSize(pack) &&
      link(packLink(pack, Number(level) + 1), "nextLevel", "primary"),
    game.solved && canBeBettered && link(entry.source, "playAgain"),
    origin && link(origin.fragment, origin.key),
    wonPackLevel && isPackFinished(pack) && link("packs", "allPacks"),
    isPast && html("button", { "data-today": game.level }, say("playTodays")),
  ];
}
