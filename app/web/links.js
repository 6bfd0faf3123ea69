// A link holds the puzzle, never the game's id, which would let its reader play your game.

import { daily, start } from "./games.js";

const inAddress = () => new URLSearchParams(location.hash.slice(1));

export function linkTo(game) {
  const rows = game.start.map((row) => row.join("")).join("/");
  const puzzle = game.daily ? `daily=${game.daily}&level=${game.level}` : `board=${rows}`;
  return `${location.origin}${location.pathname}#${puzzle}`;
}

/** A function that opens the puzzle in the address, or null if there is none. */
export function linkedPuzzle() {
  const { board, daily: day, level = "medium" } = Object.fromEntries(inAddress());
  if (day) return (signal) => daily(level, day, signal);
  if (board) return (signal) => start({ board: board.split("/") }, signal);
  return null;
}

export const linkExcerpt = () => [...inAddress().values()].join(" ").slice(0, 60);
