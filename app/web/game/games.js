// Which game to open: one that this browser has begun, or a new one.

import { asRefusal, get, post, Refusal } from "../shared/api.js";
import {
  boardLink,
  dailyLink,
  fieldsOf,
  levelLink,
  linkedBoard,
  packLink,
} from "../shared/links.js";
import { allPacks } from "../shared/packs.js";
import { togglesOf } from "../shared/rules.js";
import { Session } from "./session.js";
import * as shelf from "./shelf.js";
import { sourceOf, upgradeStoredGames } from "./upgrade.js";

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

/** Every way to a game gives its Session, or throws a Refusal. */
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
    return this.#sessionOf(shelf.newEntry(game, source));
  }

  /** The game last played from a source, this tab's own first, or a new one if that is solved. */
  async from(source, signal) {
    await this.#upgraded;
    const { daily, level } = fieldsOf(source);
    if (daily === "today") return this.todays(level, signal);
    const entry =
      shelf.find(this.#ownGames.get(source)) ??
      shelf.entries().find((each) => each.source === source);
    const session = entry && (await this.#reopen(entry));
    // A daily is played once, solved or not.
    return session && (daily || !session.game.solved) ? session : this.start(source, signal);
  }

  async todays(level, signal) {
    await this.#calendar.known;
    return this.from(dailyLink(this.#calendar.today, level), signal);
  }

  /** The game with this id, or null if it has expired. */
  async withId({ id, source }, signal) {
    await this.#upgraded;
    const entry = shelf.find(id);
    if (entry) return this.#reopen(entry);
    const game = await get(`games/${id}`, { signal, fits: isGame }).catch(asRefusal);
    if (game.refusal?.code === "game_not_found") return null;
    if (game.refusal) throw game.refusal;
    return this.#sessionOf(shelf.newEntry(game, source ?? sourceOf(game)));
  }

  /** `{ id, source }` of the game last played in this browser, or else of a first one to start. */
  async lastPlayed() {
    const expired = await this.#upgraded;
    const [entry] = shelf.entries();
    return expired ?? { id: entry?.game.id, source: entry?.source ?? levelLink("easy") };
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
    const { pack } = fieldsOf(entry.source);
    const [toggles] = await Promise.all([
      togglesOf(entry.game),
      daily && this.#calendar.known,
      pack && allPacks(),
    ]);
    if (!this.#sessions.has(id))
      this.#sessions.set(id, new Session(entry, toggles, this.#calendar, this.#onChange));
    return this.#sessions.get(id);
  }

  async #sendWhatWasLeft() {
    await this.#upgraded;
    for (const entry of shelf.entries()) {
      if (entry.queue.length > 0) this.#sessionOf(entry).catch(asRefusal);
    }
  }
}
