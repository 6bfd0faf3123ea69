// A win: what it was worth, where to go next, and how to tell others of it.

import { html, range } from "../common/dom.js";
import { formatDay, say } from "../common/language.js";
import { dailyLink, fieldsOf, packLink, urlOf } from "../common/links.js";
import { mark } from "../common/marks.js";
import { packName, packSize, packsAfter } from "../common/packs.js";
import * as results from "../common/results.js";
import { goalValue, LEVELS } from "../common/rules.js";
import { command, link, toOrigin, toTodays, toYesterdays, whyNoStreak } from "./messages.js";

export function outcome(session, calendar) {
  const { at_minimum, hints_used, moves, minimum, rules } = session.game;
  const verb = say(goalValue(rules) === 0 ? "lightsOut" : "solvedIt");
  const headline = at_minimum ? say("wonAtMinimum", verb, moves) : say("won", verb, moves, minimum);
  const medal = mark({ best: at_minimum ? "minimum" : hints_used > 0 ? "hinted" : "solved" });
  const { pack } = fieldsOf(session.source);
  const hasFinished = pack && results.isPackFinished(pack);
  return [
    html("strong", {}, medal, headline),
    hasFinished && html("b", { class: "ribbon" }, " ", say("packFinished")),
    " ",
    worthOf(session, calendar).filter(Boolean).join(" "),
  ];
}

function worthOf(session, calendar) {
  const [{ daily, hints_used }, key] = [session.game, results.resultKey(session)];
  if (!key) return [hints_used > 0 && say("hintsUsed", hints_used), say("sharedDoesNotCount")];
  const hinted = hints_used > 0 && say(results.resultOf(key) ? "earlierResultStands" : "hintUsed");
  const unsaved = !results.areLasting() && say("resultsDoNotLast");
  if (!daily) return [hinted, packNews(session), unsaved];
  const [days, { today }] = [results.solvedDays(), calendar];
  if (!days.includes(daily)) return [hinted || whyNoStreak(session.game, calendar), unsaved];
  if (daily === today) return [hinted, `${say("streak", results.streak(today))}.`, unsaved];
  const owed = !days.includes(today) && say("todayIsOpen");
  return [hinted, say("dayCounted", formatDay(daily)), owed, unsaved];
}

function packNews({ source }) {
  const { pack, level } = fieldsOf(source);
  if (!pack) return null;
  const { solved, atMinimum } = results.totals(results.packGroup(pack));
  const progress = `${say("packProgress", solved, atMinimum, packSize(pack))}.`;
  const isLast = Number(level) === packSize(pack) && !results.isPackFinished(pack);
  return isLast ? `${say("lastLevel")} ${progress}` : progress;
}

function nextInPack(pack, level) {
  const nextLevel = level < packSize(pack) && link(packLink(pack, level + 1), say("nextLevel"));
  if (results.isPackFinished(pack)) {
    const next = packsAfter(pack).find((each) => !results.isPackFinished(each));
    const nextPack = next && link(`packs=${next}`, say("nextPack", packName(next)));
    return [nextPack || nextLevel, link("packs", say("allPacks"))];
  }
  const isOpen = (index) => !results.resultOf(results.packKey(pack, index + 1));
  const open = range(packSize(pack)).find(isOpen) + 1;
  return [nextLevel || (open !== level && link(packLink(pack, open), say("playLevel", open)))];
}

function nextAfterDaily(session, calendar) {
  const { daily, level } = session.game;
  const isOpen = (each) => each !== level && !results.resultOf(results.levelKey(each, daily));
  const harder = LEVELS.slice(LEVELS.indexOf(level)).find(isOpen);
  const next = harder
    ? link(dailyLink(daily, harder), say("nextLevelOfDay", say(harder)))
    : another();
  return [
    toYesterdays(session, calendar) || toTodays(session, calendar) || next,
    command("shareResult", say("shareResult")),
  ];
}

const another = () => command("new", say("anotherPuzzle"));

/** The likeliest step comes first. */
export function nextSteps(session, calendar) {
  const { pack, level, daily } = fieldsOf(session.source);
  const steps = [
    pack ? nextInPack(pack, Number(level)) : daily ? nextAfterDaily(session, calendar) : another(),
    session.canBeBettered && command("again", say("playAgain")),
    toOrigin(session, calendar),
  ]
    .flat()
    .filter(Boolean);
  steps[0].classList.add("primary");
  return steps;
}

/** It tells nothing of the board or the presses. */
export function resultToShare({ game, source }, { today }) {
  const { daily, level, moves, minimum, at_minimum, hints_used } = game;
  const score = [say("movesAgainst", moves, minimum), hints_used > 0 && say("hints", hints_used)];
  return [
    `Sluk lyset, ${formatDay(daily)}, ${say(level)}`,
    `${at_minimum ? "⭐" : "💡"} ${score.filter(Boolean).join(", ")}`,
    say("sharedStreak", results.streak(today)),
    urlOf(source),
  ].join("\n");
}
