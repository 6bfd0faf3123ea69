// Which game to open: one that this browser has begun, or a new one.

import { asRefusal, get, post, Refusal } from "../common/api.js";
import {
  boardLink,
  dailyLink,
  fieldsOf,
  levelLink,
  linkedBoard,
  packLink,
} from "../common/links.js";
import { allPacks } from "../common/packs.js";
import { togglesOf } from "../common/rules.js";
import { Session } from "./session.js";
import * as shelf from "../common/shelf.js";
import { sourceOf, upgradeStoredGames } from "./upgrade.js";

const FIRST_LEVEL = "easy";

const isGame = (game) => shelf.isSound(shelf.newEntry(game, ""));

/** The puzzle that an address names, written as its games have it for their source, or null. */
export function sourceIn(fields) {
  const { daily, pack, board, level } = fields;
  if (daily) return dailyLink(daily, level ?? "medium");
  if (pack) return packLink(pack, level ?? 1);
  if (!board) return null;
  const linked = linkedBoard(fields);
  return boardLink(linked.board, linked.rules);
}

/** The body that starts a game from a source. */
async function requestFor(source) {
  const fields = fieldsOf(source);
  const { daily, pack, board, level } = fields;
  if (board) return linkedBoard(fields);
  if (!pack) return { daily, level };
  const body =
    /^[1-9]\d*$/.test(level) && (await allPacks()).find(({ id }) => id === pack)?.levels[level - 1];
  if (!body) throw new Refusal({ code: "not_found", detail: "There is no such level." });
  return body;
}

/**
 * Every way to a game throws a Refusal, or gives `{ session }`. With it may come a `notice` to
 * tell, the session that was `left` if that is not the one on the screen, and `chosen: false` for a
 * game that has merely come back. A place is `{ id, source }`, or from version 1.0 `{ id, level }`.
 */
export class Games {
  #calendar;
  #onChange;
  #sessions = new Map(); // by id
  #ownGames = new Map(); // from a source to the id of the game that this tab last showed from it
  #upgraded = upgradeStoredGames();

  constructor(calendar, onChange) {
    this.#calendar = calendar;
    this.#onChange = onChange;
    this.#sendWhatWasLeft();
  }

  async start(source, signal) {
    const game = await post("games", await requestFor(source), { signal, fits: isGame });
    shelf.prune();
    return { session: await this.#sessionOf(shelf.newEntry(game, source)) };
  }

  /** The game last played from a source, this tab's own first, or a new one if that is solved. */
  async from(source, signal) {
    const { daily, level } = fieldsOf(source);
    await Promise.all([this.#upgraded, daily && this.#calendar.known]);
    if (daily === "today") return this.from(dailyLink(this.#calendar.today, level), signal);
    const own = shelf.find(this.#ownGames.get(source));
    const entry = own ?? shelf.entries().find((each) => each.source === source);
    const session = entry && (await this.#reopen(entry));
    if (!session) return this.start(source, signal);
    // A daily is played once. Only when its day is over can a win with hints be bettered.
    const { solved, hints_used } = session.game;
    const isOnlyTry = daily && (daily >= this.#calendar.today || hints_used === 0);
    return !solved || isOnlyTry ? { session } : this.start(source, signal);
  }

  async at({ id, source, level }, signal) {
    await this.#upgraded;
    const entry = shelf.find(id);
    if (entry) return { session: await this.#reopen(entry) };
    try {
      const game = await get(`games/${id}`, { signal, fits: isGame });
      const found = shelf.newEntry(game, source ?? sourceOf(game));
      if (game.daily) await this.#calendar.known;
      // Its entry is lost, so today's daily is taken to have been begun today.
      if (game.daily && game.daily === this.#calendar.today) found.inPlayUntil = 0;
      return { session: await this.#sessionOf(found) };
    } catch (error) {
      if (error.code !== "game_not_found") throw error;
      return this.replaceExpired(source ?? levelLink(level ?? FIRST_LEVEL), signal);
    }
  }

  /** The game at `place` if there is one, or else the game last played, or else a first game. */
  async resume(place, signal) {
    const expired = await this.#upgraded;
    const [latest] = shelf.entries();
    const wanted = place ?? expired ?? (latest && { id: latest.game.id });
    if (!wanted) return this.start(levelLink(FIRST_LEVEL), signal);
    const found = await this.at(wanted, signal);
    const { session } = found;
    if (found.notice) return found;
    // Whoever was playing the daily comes back for today's. One from the archive was a choice.
    const isOutdated = session.entry.inPlayUntil !== undefined && !session.inTime;
    if (!isOutdated) return { session, chosen: false };
    const todays = await this.from(dailyLink("today", session.game.level), signal);
    return { ...todays, left: session, notice: "newDay" };
  }

  async replaceExpired(source, signal) {
    const { daily } = fieldsOf(source);
    const found = await (daily ? this.from(source, signal) : this.start(source, signal));
    return { ...found, left: null, notice: "expired" };
  }

  noteShown({ id, entry }) {
    this.#ownGames.set(entry.source, id);
  }

  /** It shows as it was stored, with no wait for the server, and catches up afterwards. */
  async #reopen(entry) {
    const session = await this.#sessionOf(entry);
    session.refresh();
    return session;
  }

  async #sessionOf(entry) {
    const { id, daily } = entry.game;
    const [toggles] = await Promise.all([togglesOf(entry.game), daily && this.#calendar.known]);
    if (!this.#sessions.has(id)) {
      this.#sessions.set(id, new Session(entry, toggles, this.#calendar, this.#onChange));
    }
    return this.#sessions.get(id);
  }

  async #sendWhatWasLeft() {
    await this.#upgraded;
    for (const entry of shelf.entries()) {
      if (entry.queue.length > 0) this.#sessionOf(entry).catch(asRefusal);
    }
  }
}
