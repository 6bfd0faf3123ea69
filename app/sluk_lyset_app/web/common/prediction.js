// What a game will be once the server has had the steps in its queue.

import { afterPresses, isAtGoal } from "./rules.js";

function afterStep(game, { action, cell, hint }) {
  const withPresses = (presses) => ({ ...game, presses, hint: null });
  switch (action) {
    case "press":
      return withPresses([...game.presses, cell]);
    case "undo":
      return withPresses(game.presses.slice(0, -1));
    case "redo": // if it was undone in another browser, only the server knows which lamp
      return cell ? withPresses([...game.presses, cell]) : game;
    case "restart":
      return withPresses([]);
    case "hint":
      return { ...game, hint, hints_used: game.hints_used + 1 };
  }
}

export const pressesAfter = (game, steps) => steps.reduce(afterStep, game).presses;

export function predict({ game, queue, undone }, toggles) {
  if (queue.length === 0) return game;
  const next = queue.reduce(afterStep, game);
  const board = afterPresses(game.start, next.presses, game.rules, toggles);
  const [moves, solved] = [next.presses.length, isAtGoal(board, game.rules)];
  const at_minimum = solved && moves === game.minimum && next.hints_used === 0;
  const can_undo = moves > 0 || queue.at(-1).action === "redo";
  return { ...next, board, moves, solved, at_minimum, can_undo, can_redo: undone.length > 0 };
}
