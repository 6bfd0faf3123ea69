// One game being played. Taps show at once, and are sent one at a time with `revision`.

import { get, post, Refusal } from "./api.js";
import { forThisTab } from "./storage.js";

const sessions = new Map(); // by game id: one that was left may know more than a late answer does

export class Session {
  #queue = [];
  #undone = []; // as far as this tab has seen
  #onChange;

  /** `onChange(session, code)` is called on every change; `code` is set if the server refused. */
  static open(game, onChange) {
    if (!sessions.has(game.id)) sessions.set(game.id, new Session(game, onChange));
    const session = sessions.get(game.id);
    session.#catchUp(game);
    return session;
  }

  constructor(fresh, onChange) {
    // Taps from before a reload go on from the revision they saw, so none is applied twice.
    const { game, queue, undone } = saved(fresh) ?? { game: fresh, queue: [], undone: [] };
    this.game = game; // as the server last gave it
    this.#undone = undone;
    this.#onChange = onChange;
    this.#setQueue(queue, { send: true });
  }

  /** The game as it will be once the queue has been sent. */
  get expected() {
    return this.#queue.reduce(foresee, this.game);
  }

  get idle() {
    return this.#queue.length === 0;
  }

  allows(action) {
    const { solved, can_undo, can_redo } = this.expected;
    const allowed = { press: !solved, hint: !solved, undo: can_undo, restart: can_undo };
    return allowed[action] ?? can_redo;
  }

  play(action, cell) {
    if (!this.allows(action)) return;
    if (action === "undo") this.#undone.push(...this.expected.presses.slice(-1));
    else if (action === "redo") cell = this.#undone.pop();
    else if (action !== "hint") this.#undone = [];
    this.#setQueue([...this.#queue, { action, cell }], { send: this.idle });
    this.#onChange(this);
  }

  /** Catch up with what another tab has done. */
  async refresh() {
    const game = await get(`games/${this.game.id}`).catch(() => null);
    if (game) this.#catchUp(game);
    this.#onChange(this);
  }

  #catchUp(game) {
    if (!this.idle || game.revision <= this.game.revision) return;
    this.game = game;
    this.#undone = [];
  }

  #setQueue(queue, { send }) {
    const [game, undone] = [this.game, this.#undone];
    this.#queue = queue;
    const worthKeeping = queue.length || undone.length;
    forThisTab.save("sessions", game.id, worthKeeping ? { game, queue, undone } : undefined);
    if (send && !this.idle) this.#sendFirst();
  }

  async #sendFirst() {
    const { action, cell } = this.#queue[0];
    const { id, revision } = this.game;
    const body = action === "press" ? { ...cell, revision } : { revision };
    let code;
    try {
      this.game = await post(`games/${id}/${action}`, body);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      code = error.problem.code;
      this.game = error.problem.game ?? this.game;
    }
    // One redo too many does no harm. After any other refusal, the waiting taps were aimed at a
    // board that is not there.
    const onCourse = !code || code === "nothing_to_redo";
    if (!onCourse) this.#undone = [];
    this.#setQueue(onCourse ? this.#queue.slice(1) : [], { send: true });
    this.#onChange(this, code);
  }
}

/** What this tab kept of a game before a reload, unless it is corrupt. */
function saved({ id, start }) {
  try {
    const { game, queue, undone } = forThisTab.load("sessions")[id];
    const { board } = withPresses(queue.reduce(foresee, game), [...game.presses, ...undone]);
    return game.id === id && board.length === start.length ? { game, queue, undone } : null;
  } catch {
    return null;
  }
}

function foresee(game, { action, cell }) {
  switch (action) {
    case "press":
      return withPresses(game, [...game.presses, cell], false);
    case "undo":
      return withPresses(game, game.presses.slice(0, -1), true);
    case "redo": // if another tab undid it, only the server knows which lamp
      return cell ? withPresses(game, [...game.presses, cell], true) : { ...game, can_undo: true };
    case "restart":
      return withPresses(game, [], false);
    case "hint":
      return game;
    default:
      throw new TypeError(`Unknown action: ${action}`);
  }
}

// This page plays only the classic rules. For others, see the game's `rules`.
function withPresses(game, presses, can_redo) {
  const board = game.start.map((row) => [...row]);
  for (const { row, col } of presses) {
    for (const [down, right] of [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]]) {
      if (board[row + down]?.[col + right] !== undefined) board[row + down][col + right] ^= 1;
    }
  }
  const [moves, solved] = [presses.length, !board.flat().includes(1)];
  return { ...game, board, presses, moves, solved, hint: null, can_undo: moves > 0, can_redo };
}
