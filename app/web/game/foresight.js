// What a game will be once the server has had the steps in its queue.

import { afterPresses, isAtGoal } from "../common/rules.js";

function afterStep(game, { action, cell, hint }) {
  const withPresses = (presses, can_redo) => ({ ...game, presses, can_redo, hint: null });
  switch (action) {
    case "press":
      return withPresses([...game.presses, cell], false);
    case "undo":
      return withPresses(game.presses.slice(0, -1), true);
    case "redo": // if it was undone in another browser, only the server knows which lamp
      return cell ? withPresses([...game.presses, cell], true) : game;
    case "restart":
      return withPresses([], false);
    case "hint":
      return { ...game, hint, hints_used: game.hints_used + 1 };
  }
}

export const pressesAfter = (game, steps) => steps.reduce(afterStep, game).presses;

export function foresee({ game, queue }, toggles) {
  if (queue.length === 0) return game;
  const next = queue.reduce(afterStep, game);
  const board = afterPresses(game.start, next.presses, game.rules, toggles);
  const [moves, solved] = [next.presses.length, isAtGoal(board, game.rules)];
  const at_minimum = solved && moves === game.minimum && next.hints_used === 0;
  const can_undo = moves > 0 || queue[queue.length - 1].action === "redo";
  return { ...next, board, moves, solved, at_minimum, can_undo };
}
