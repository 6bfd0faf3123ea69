// What stands around the board, drawn from the game's state.

import { $, all, write } from "./dom.js";
import { say } from "./language.js";
import { hasResult } from "./results.js";

let spoken = {};

export function showGame(session, today) {
  const game = session.expected;
  const won = session.idle && game.solved;
  write("#moves", game.moves);
  write("#minimum", game.minimum);
  write("#caption", kindOf(game));
  write("#result", won ? winText(game) : "");
  write("#advice", game.solved ? "" : adviceFor(game));
  speak(game);
  $("#board").classList.toggle("won", won);
  $("#board").dataset.saved = session.idle;
  $("#daily").setAttribute("aria-pressed", isTodays(game, today));
  for (const button of all("[data-level]")) {
    button.setAttribute("aria-pressed", button.dataset.level === game.level);
  }
  // Unlike `disabled`, this lets a button keep the keyboard's focus.
  for (const button of all("[data-action]")) {
    button.setAttribute("aria-disabled", !session.allows(button.dataset.action));
  }
}

export const isTodays = (game, today) => Boolean(game?.daily) && game.daily === today;

const kindOf = ({ daily, level }) => (daily ? say("date", daily) : level ? "" : say("shared"));

function adviceFor(game) {
  if (game.hint) return say("hinted", game.hint);
  return say(game.hints_used && game.level && !hasResult(game) ? "hintUsed" : "aim");
}

function winText(game) {
  if (game.at_minimum) return say("wonAtMinimum", game.moves);
  const won = say("won", game.moves, game.minimum);
  if (!game.hints_used || !game.level) return won;
  return `${won} ${say(hasResult(game) ? "earlierResultStands" : "hintUsed")}`;
}

/** Tell a screen reader of each new game, and then of each change. The win has its own region. */
function speak(game) {
  const lit = game.board.flat().filter(Boolean).length;
  const standing = game.hint ? say("hinted", game.hint) : say("standing", game.moves, lit);
  if (game.id !== spoken.id) {
    const parts = [game.daily && say("daily"), game.level && say(game.level), kindOf(game)];
    const name = parts.filter(Boolean).join(", ");
    $("#spoken").textContent = `${say("opened", name, game)} ${standing}`;
  } else if (standing !== spoken.standing) {
    $("#spoken").textContent = game.solved ? "" : standing;
  }
  spoken = { id: game.id, standing };
}
