// The game that an address opens: the one that its puzzle has on the shelf, or a new one.

import { asRefusal, get, post } from "../common/api.js";
import { dailyLink, fieldsOf, linkedBoard, sourceIn, sourceOf } from "../common/links.js";
import { packLevel } from "../common/packs.js";
import { LEVELS, togglesOf } from "../common/rules.js";
import * as shelf from "../common/shelf.js";
import { Session } from "./session.js";

const isGame = (game) => shelf.isSound(shelf.newEntry(game, ""));

const newGame = (body, signal) => post("games", body, { signal, fits: isGame });

/** The body that starts a game of a puzzle. */
function requestFor(source) {
  const fields = fieldsOf(source);
  const { daily, pack, board, level } = fields;
  if (board) return linkedBoard(fields);
  return pack ? packLevel(pack, level) : { daily, level };
}

/** Every way to a game throws a Refusal, or gives `{ session }`, perhaps with a `notice` to tell. */
export class Games {
  #calendar;
  #upgraded;
  #onChange;
  #sessions = new Map(); // by id

  constructor({ calendar, upgraded }, onChange) {
    this.#calendar = calendar;
    this.#upgraded = upgraded;
    this.#onChange = onChange;
    this.#sendWhatWasLeft();
  }

  /**
   * A link to a puzzle that is won starts it anew, but a reload or Back shows the win. Those come
   * with the `shownId` of the game that was there.
   */
  async open(fields, shownId, signal) {
    await Promise.all([this.#upgraded, fields.daily && this.#calendar.known]);
    const source = sourceIn(fields, this.#calendar.today);
    if (!source) {
      const isLevel = LEVELS.includes(fields.level);
      return isLevel ? this.#ofLevel(fields, signal) : this.#lastPlayed(signal);
    }
    const entry = shelf.find(source);
    if (!entry)
      return shownId ? this.#recover(source, shownId, signal) : this.start(source, signal);
    const found = await this.#reopen(entry);
    const isDone = !shownId && found.session.game.solved && found.session.canBeReplayed;
    return isDone ? this.start(source, signal) : found;
  }

  /** A new game of a puzzle, in place of the one that it has. */
  async start(asked, signal) {
    const replaced = shelf.find(asked)?.game.id;
    const game = await newGame(await requestFor(asked), signal);
    // A link may spell its board in many ways, and another tab may have been quicker.
    const source = sourceOf(game, asked);
    const other = shelf.find(source);
    const isBeingPlayed = other && other.game.id !== replaced && !shelf.isWon(other);
    return isBeingPlayed ? this.#reopen(other) : this.#shelve(shelf.newEntry(game, source));
  }

  /** In place of a game that the server no longer has. */
  async replace(entry, signal) {
    const { game, source } = entry;
    const found = shelf.isDealt(entry)
      ? this.#deal(game.level, signal)
      : this.start(source, signal);
    return { ...(await found), notice: "expired" };
  }

  async #ofLevel(fields, signal) {
    const isOfLevel = (entry) => shelf.isDealt(entry) && entry.game.level === fields.level;
    const last = !("new" in fields) && shelf.entries().find(isOfLevel);
    return last && !shelf.isWon(last) ? this.#reopen(last) : this.#deal(fields.level, signal);
  }

  async #deal(level, signal) {
    const game = await newGame({ level }, signal);
    const source = sourceOf(game);
    // Easy has only 336 puzzles, so this one may have a game already.
    const other = shelf.find(source);
    if (other && !shelf.isWon(other)) return this.#deal(level, signal);
    return this.#shelve(shelf.newEntry(game, source));
  }

  async #lastPlayed(signal) {
    const [last] = shelf.entries();
    if (!last) return this.#deal(LEVELS[0], signal);
    const { daily, level } = last.game;
    await (daily && this.#calendar.known);
    // Whoever is done with an earlier daily comes back for today's.
    const isOver = daily && daily < this.#calendar.today && !shelf.isInProgress(last);
    if (!isOver) return this.#reopen(last);
    const todays = await this.open(fieldsOf(dailyLink("today", level)), null, signal);
    return { ...todays, notice: "newDay" };
  }

  /** The browser's storage is full or damaged, but the server still has the game. */
  async #recover(source, id, signal) {
    const game = await get(`games/${id}`, { signal, fits: isGame }).catch(asRefusal);
    if (game.refusal) return { ...(await this.start(source, signal)), notice: "expired" };
    const movedOnItsDay =
      game.moves > 0 && game.daily !== null && game.daily === this.#calendar.today;
    return this.#shelve({ ...shelf.newEntry(game, source), movedOnItsDay });
  }

  async #shelve(entry) {
    shelf.prune();
    shelf.put(entry);
    return { session: await this.#sessionOf(entry) };
  }

  /** It shows as it was stored, with no wait for the server, and catches up afterwards. */
  async #reopen(entry) {
    const session = await this.#sessionOf(entry);
    session.refresh();
    return { session };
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
