const moves = (count) => `${count} ${count === 1 ? "move" : "moves"}`;
const place = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

export default {
  name: "English",
  game: "Game",
  board: "Lamps",
  level: "Level",
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  newPuzzle: "New puzzle",
  daily: "Daily",
  moves: "Moves",
  minimum: "Minimum",
  undo: "Undo",
  redo: "Redo",
  restart: "Restart",
  hint: "Hint",
  share: "Share",
  link: "Link to this puzzle",
  shared: "Shared puzzle",
  date: (day) => new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" }),

  lamp: (cell, lit, hinted) => `${place(cell)}: ${lit ? "lit" : "dark"}${hinted ? ", hint" : ""}`,
  standing: (count, lit) => `${moves(count)}, ${lit} lit.`,
  aim: "Turn off every lamp.",
  hinted: ({ cell, remaining }) => `${moves(remaining)} to go: press ${place(cell)}.`,
  wonAtMinimum: (count) => `Lights out in ${moves(count)}: the minimum!`,
  won: (count, minimum) => `Lights out in ${moves(count)}! The minimum is ${minimum}.`,
  hintUsed: "You used a hint, so this game does not count.",
  earlierResultStands: "Your result from before the hint stands.",
  opened: (name, { rows, cols, minimum }) => `${name}: ${rows} by ${cols}, minimum ${minimum}.`,

  serverDown: "The server is not answering. Keep this page open, and it will keep trying.",
  rateLimited: "Many games have been started from your network. Yours will start within a minute.",
  expired: "Your game has expired. Here is a new one.",
  otherTab: "This game was changed in another tab. The board is now up to date.",
  tooManyMoves: "That is as many moves as a game can have. Undo or restart.",
  badLink: (text) => `The link’s puzzle, “${text}”, cannot be played.`,
  failed: "Something went wrong. Try a new puzzle.",
  copied: "Link copied.",
  notOutYet: "That daily is not out yet.",
  copyThis: "Copy this link to share the puzzle.",

  resultsTitle: "Your results",
  solvedColumn: "Solved without a hint",
  atMinimumColumn: "At minimum",
  streak: (days) => `Daily streak: ${days} ${days === 1 ? "day" : "days"}`,
  resultsNote:
    "Each game and each daily counts once, with its best result. A win after a hint counts " +
    "neither here nor in the streak. Results stay in this browser.",

  rulesTitle: "How to play",
  rules:
    "A press switches a lamp and its neighbours above, below, left and right. " +
    "Make the whole board dark in as few moves as you can.",
  algebra:
    "The order of your presses does not matter, and two presses on one lamp cancel. " +
    "So a shortest solution never presses a lamp twice.",
  solvable: "Only one 5×5 pattern in four can be solved at all. Every puzzle here can.",
  keys: "On a keyboard, the arrow keys move between lamps, and Enter or space presses.",

  chaseTitle: "Chasing the lights",
  chaseDown: "Work down from the top. Wherever a lamp is lit, press the one just below it.",
  chaseLookUp: "On 5×5, look up the lamps still lit in the bottom row, and press the top row as shown.",
  chaseAgain: "Chase the lights down once more. This always works, though seldom in the fewest moves.",
  bottomRow: "Lit in the bottom row",
  topRow: "Press in the top row",
  columns: (numbers) => `${numbers.length === 1 ? "column" : "columns"} ${numbers.join(", ")}`,

  tipsTitle: "Four tips",
  tipEdge: "Start from lone lamps at an edge. Few presses can reach them, so there is less to try.",
  tipPlus: "When five lit lamps form a plus, press the middle one.",
  tipUndo: "Undo a mistake rather than repair it. Undo takes the move back; a repair costs one more.",
  tipHints: "Use hints to learn. Guess first, then see where the red ring lands.",

  about:
    "Sluk lyset is a game of its own, unconnected with Lights Out (Tiger, 1995) " +
    "and Merlin (Parker Brothers, 1978).",
  api: "API for developers",
};
