// One game being played. Taps show at once, and are sent one at a time with `revision`.

import { get, post, Refusal } from "./api.js";

export class Session {
  #queue = [];
  #onChange;

  /** `onChange(session, code)` is called on every change; `code` is set if the server refused. */
  constructor(game, onChange) {
    this.game = game; // as the server last gave it
    this.#onChange = onChange;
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
    return { press: !solved, hint: !solved, undo: can_undo, redo: can_redo, restart: can_undo }[action];
  }

  play(action, cell) {
    if (!this.allows(action)) return;
    this.#queue.push({ action, cell });
    if (this.#queue.length === 1) this.#send();
    this.#onChange(this);
  }

  /** Catch up with what another tab has done. */
  async refresh() {
    const game = await get(`games/${this.game.id}`).catch(() => null);
    if (this.idle && game?.revision > this.game.revision) {
      this.game = game;
      this.#onChange(this);
    }
  }

  async #send() {
    const { action, cell } = this.#queue[0];
    let code;
    try {
      const { id, revision } = this.game;
      this.game = await post(`games/${id}/${action}`, { ...cell, revision });
      this.#queue.shift();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      code = error.problem.code;
      this.game = error.problem.game ?? this.game;
      // One redo too many leaves the board as it was seen. Otherwise the waiting taps were aimed
      // at a board that is not there.
      this.#queue = code === "nothing_to_redo" ? this.#queue.slice(1) : [];
    }
    if (!this.idle) this.#send();
    this.#onChange(this, code);
  }
}

function foresee(game, { action, cell }) {
  switch (action) {
    case "press":
      return withPresses(game, [...game.presses, cell], false);
    case "undo":
      return withPresses(game, game.presses.slice(0, -1), true);
    case "restart":
      return withPresses(game, [], false);
    case "redo": // only the server knows which lamp
      return { ...game, can_undo: true, hint: null };
    default:
      return game;
  }
}

function withPresses(game, presses, can_redo) {
  const board = game.start.map((row) => [...row]);
  for (const [row, col] of presses.flatMap(toggled)) {
    if (board[row]?.[col] !== undefined) board[row][col] ^= 1;
  }
  const [moves, solved] = [presses.length, !board.flat().includes(1)];
  return { ...game, board, presses, moves, solved, hint: null, can_undo: moves > 0, can_redo };
}

function toggled({ row, col }) {
  return [[row, col], [row - 1, col], [row + 1, col], [row, col - 1], [row, col + 1]];
}
