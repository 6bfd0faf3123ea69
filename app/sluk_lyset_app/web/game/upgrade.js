// Version 1.0 kept only ids, in tables named "games": one for each level, one for each daily, and
// `latest`. Its unsent taps were in the tab's "sessions". This moves them all to the shelf.

import { asRefusal, get } from "../common/api.js";
import { boardLink, dailyLink, levelLink } from "../common/links.js";
import { resultOf } from "../common/results.js";
import { LEVELS } from "../common/rules.js";
import { copiesOfTable, isLasting, loadTable, remove } from "../common/storage.js";
import { recordWin } from "./session.js";
import * as shelf from "../common/shelf.js";

const RECENT_DAILIES = 6;

/** The source of a game that was stored without one. */
export function sourceOf({ daily, level, start, rules }) {
  if (daily) return dailyLink(daily, level);
  return level ? levelLink(level) : boardLink(start, rules);
}

/** Gives `{ id, source }` if the game last played has expired, so that the player can be told. */
export async function upgradeStoredGames() {
  const [tables, sessions] = [copiesOfTable("games"), loadTable("sessions")];
  const latest = tables[0]?.latest;
  const named = [
    latest?.id,
    ...Object.values(sessions).map((session) => session?.game?.id),
    ...tables.reverse().flatMap(idsWorthReading),
  ];
  const ids = [...new Set(named)].filter(shelf.isGameId);
  // They have no times, so the order above stands in.
  const playedAt = (id, rank) => (id === latest?.id ? Date.now() : ids.length - rank);
  const moved = await Promise.all(
    ids.map((id, rank) => moveToShelf(id, sessions[id], playedAt(id, rank))),
  );
  if (moved.every(Boolean)) ["games", "sessions"].forEach((name) => remove(name));
  if (!shelf.isGameId(latest?.id) || shelf.find(latest.id)) return null;
  const level = LEVELS.includes(latest.level) ? latest.level : "easy";
  return { id: latest.id, source: latest.daily ? dailyLink("today", level) : levelLink(level) };
}

/** There may be years of dailies, and an old one that has its result has nothing more to give. */
function idsWorthReading(table) {
  const dayOf = (key) => key.split("/")[1];
  const dailies = Object.keys(table)
    .filter(dayOf)
    .sort((a, b) => dayOf(b).localeCompare(dayOf(a)));
  const wanted = dailies.filter((key, rank) => rank < RECENT_DAILIES || !resultOf(key));
  return [...LEVELS, ...wanted].map((key) => table[key]);
}

/** Says whether the old tables can do without this game. */
async function moveToShelf(id, session, playedAt) {
  if (!shelf.find(id)) {
    const game = await get(`games/${id}`, { fits: (answer) => answer.id === id }).catch(asRefusal);
    if (game.refusal) return game.refusal.code === "game_not_found";
    // Every day that a daily was opened on is in "days", and a win then counted for that day.
    const begunInTime = game.daily in loadTable("days");
    const entry = {
      ...shelf.newEntry(game, sourceOf(game)),
      playedAt,
      inPlayUntil: begunInTime ? 0 : undefined,
    };
    recordWin(entry, game, { inTime: begunInTime });
    shelf.put(withUnsentTaps(entry, session));
  }
  return isLasting(shelf.nameOf(id));
}

function withUnsentTaps(entry, session) {
  if (
    ![session?.queue, session?.undone].every(Array.isArray) ||
    session.game?.id !== entry.game.id
  ) {
    return entry;
  }
  // A waiting hint never showed its ring, so it must not count.
  const queue = session.queue.filter((step) => step?.action !== "hint");
  const resumed = { ...entry, game: session.game, queue, undone: [...session.undone].reverse() };
  return shelf.isSound(resumed) ? resumed : entry;
}
