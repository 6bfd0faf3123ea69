// One game being played. Each step shows at once and counts at once; the outbox tells the server.

import { asRefusal, isVerdict, post, Refusal } from "../common/api.js";
import { Latest } from "../common/latest.js";
import { fieldsOf } from "../common/links.js";
import { AT_MINIMUM, levelKey, merge, packKey, SOLVED, solvedDays } from "../common/results.js";
import { predict } from "./prediction.js";
import { Outbox } from "./outbox.js";
import { nextPlayedAt } from "../common/shelf.js";

const LONGEST_PAUSE_MS = 30 * 60_000; // a daily that rests for longer is no longer being played
const RESTARTS_KEPT = 10;
const OUT_OF_REACH = ["too_many_solutions", "too_much_work"];

/** Where a game's result is kept, or null for a board that is in no results. */
export function resultKey({ game, source }) {
  const { pack, level } = fieldsOf(source);
  if (pack) return packKey(pack, level);
  return game.level ? levelKey(game.level, game.daily ?? game.id) : null;
}

export function recordWin(entry, game, { inTime }) {
  const key = resultKey(entry);
  if (!key || !game.solved || game.hints_used > 0) return;
  merge({
    results: { [key]: game.at_minimum ? AT_MINIMUM : SOLVED },
    days: inTime ? [game.daily] : [],
  });
}

export class Session {
  #outbox;
  #calendar;
  #onChange;
  #hinting = new Latest();

  /** `onChange(session, refusal)` is called on every change. */
  constructor(entry, toggles, calendar, onChange) {
    this.id = entry.game.id;
    this.toggles = toggles;
    this.#calendar = calendar;
    this.#onChange = onChange;
    this.#outbox = new Outbox(entry, (refusal) => this.#changed(refusal));
    this.#outbox.send();
  }

  get entry() {
    return this.#outbox.entry;
  }

  /** The game as the player sees it, which is as it will be once the queue has been sent. */
  get game() {
    return predict(this.entry, this.toggles);
  }

  get awaitsHint() {
    return this.#hinting.waiting;
  }

  get isUnplayed() {
    const { game, queue } = this.entry;
    return game.revision === 0 && queue.length === 0;
  }

  /**
   * Whether it is a daily that can still join the streak: one that was begun on its day, if that is
   * today or the game has been in play since.
   */
  get inTime() {
    const { game, inPlayUntil } = this.entry;
    if (!game.daily) return false;
    if (game.daily === this.#calendar.today) return inPlayUntil !== undefined || this.isUnplayed;
    return this.#calendar.now < inPlayUntil;
  }

  get hintCostsTheDay() {
    const { daily, hints_used } = this.game;
    return this.inTime && hints_used === 0 && !solvedDays().includes(daily);
  }

  /** The presses that the last Restart swept away, while the game stands at its start. */
  get earlierAttempt() {
    return this.game.can_undo ? undefined : this.entry.restarts.slice(-1)[0];
  }

  /** Only straight after the Restart. Later on, Undo stops at the start. */
  get canUndoRestart() {
    return Boolean(this.earlierAttempt) && !this.game.can_redo;
  }

  allows(action) {
    const { solved, hint, can_undo, can_redo } = this.game;
    return {
      press: !solved,
      undo: can_undo || this.canUndoRestart,
      redo: can_redo,
      restart: can_undo,
      resume: Boolean(this.earlierAttempt),
      hint: !solved && !hint && !this.awaitsHint,
    }[action];
  }

  /** Note that the game is on the screen. If the player chose it, it becomes the last played. */
  touch({ chosen }) {
    this.#outbox.update(this.#times({ chosen }));
  }

  play(action, cell) {
    if (!this.allows(action)) return;
    if (action === "hint") this.#askForHint();
    else this.#enqueue(this.#changeFor(action, cell));
  }

  refresh() {
    this.#outbox.refresh();
    this.#outbox.send();
  }

  /** A hint that has not come yet is not wanted any more. */
  leave() {
    this.#hinting.cancel();
  }

  #times({ chosen }) {
    const inPlayUntil = this.inTime ? this.#calendar.now + LONGEST_PAUSE_MS : undefined;
    return { inPlayUntil, ...(chosen && { playedAt: nextPlayedAt() }) };
  }

  #changeFor(action, cell) {
    const [{ undone, restarts }, { presses }] = [this.entry, this.game];
    if (action === "resume" || (action === "undo" && this.canUndoRestart)) {
      const steps = this.earlierAttempt.map((swept) => ({ action: "press", cell: swept }));
      return { steps, undone: [], restarts: restarts.slice(0, -1) };
    }
    return {
      press: { steps: [{ action, cell }], undone: [] },
      undo: { steps: [{ action }], undone: [...presses.slice(-1), ...undone] },
      redo: { steps: [{ action, cell: undone[0] }], undone: undone.slice(1) },
      restart: {
        steps: [{ action }],
        undone: [],
        restarts: [...restarts, presses].slice(-RESTARTS_KEPT),
      },
    }[action];
  }

  /** The solver is asked first, so that the game counts a hint only once it has been shown. */
  async #askForHint() {
    const { board, rules } = this.game;
    const asked = this.#hinting.of((signal) =>
      post("hint", { board, rules }, { signal, fits: isVerdict }).catch(asRefusal),
    );
    this.#changed();
    const { hint, refusal } = await asked;
    const stillFits = hint && this.allows("hint") && String(board) === String(this.game.board);
    if (stillFits) return this.#enqueue({ steps: [{ action: "hint", hint }] });
    // The game's start was within the solver's reach, so the advice is to go back towards it.
    const isTooFar = OUT_OF_REACH.includes(refusal?.code);
    this.#changed(isTooFar ? new Refusal({ code: "too_far_for_a_hint" }) : refusal);
  }

  #enqueue({ steps, ...changes }) {
    this.#hinting.cancel();
    const queue = [...this.entry.queue, ...steps];
    this.#outbox.update({ ...changes, queue, ...this.#times({ chosen: true }) });
    this.#outbox.send();
    this.#changed();
  }

  #changed(refusal) {
    recordWin(this.entry, this.game, { inTime: this.inTime });
    this.#onChange(this, refusal);
  }
}
