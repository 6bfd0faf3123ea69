// Everything in the game's own section, drawn from its state. Text goes in as text, never as HTML.

import { say } from "./language.js";

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => document.querySelectorAll(selector);

/** Screen readers repeat a live region whenever it is written, so leave it alone if it is right. */
export function write(selector, text) {
  if ($(selector).textContent !== String(text)) $(selector).textContent = text;
}

export function showGame(session) {
  const game = session.expected;
  const won = session.idle && game.solved;
  write("#moves", game.moves);
  write("#minimum", game.minimum);
  write("#caption", game.daily ? say("date", game.daily) : game.level ? "" : say("shared"));
  write("#result", won ? winText(game) : game.hint ? say("hinted", game.hint) : say("aim"));
  write("#spoken", say("standing", game.moves, game.board.flat().filter(Boolean).length));
  $("#result").classList.toggle("won", won);
  $("#board").classList.toggle("won", won);
  $("#board").dataset.saved = session.idle;
  $("#daily").setAttribute("aria-pressed", game.daily !== null);
  for (const button of all("[data-level]")) {
    button.setAttribute("aria-pressed", button.dataset.level === game.level);
  }
  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  for (const button of all("[data-action]")) {
    button.setAttribute("aria-disabled", !session.allows(button.dataset.action));
  }
}

function winText({ moves, minimum, at_minimum, hints_used }) {
  return say(at_minimum ? "wonAtMinimum" : hints_used ? "wonWithHint" : "won", moves, minimum);
}
