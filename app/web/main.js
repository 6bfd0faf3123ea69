// The page: connects its buttons to a session, and the session to what is shown.

import { connection, get, Refusal, trouble } from "./api.js";
import { Board } from "./board.js";
import * as games from "./games.js";
import { say, switchLanguage, translatePage } from "./language.js";
import { linkedPuzzle, linkExcerpt, linkTo } from "./links.js";
import { record } from "./results.js";
import { Session } from "./session.js";
import { showChaseTable, showResults } from "./tables.js";
import { $, all, showGame, write } from "./view.js";

const NOTICES = { stale_revision: ["otherTab"], too_many_moves: ["tooManyMoves"] };

const board = new Board($("#board"), (cell) => play("press", cell));
let session = null;
let opening = null; // aborts the game that is on its way
let wanted = games.sourceOf({}); // the level and kind of that game, or else of the one shown
let notice = null; // a text's key and values, so that it follows the language
let today = null;
let chaseTable = [];

function show() {
  const message = trouble() ? [trouble()] : notice;
  write("#notice", message ? say(...message) : "");
  $("#link").hidden = !["copied", "copyThis"].includes(notice?.[0]);
  $("#board").setAttribute("aria-busy", opening !== null);
  if (!session) return;
  board.show(session.expected);
  showGame(session);
}

function showAll() {
  translatePage();
  showResults(today);
  showChaseTable(chaseTable);
  show();
}

function play(action, cell) {
  if (opening) return;
  notice = null;
  session?.play(action, cell);
  show();
}

function onChange(changed, code) {
  // A session that has been left still sends its last taps, and they may win its game.
  if (changed.game.solved) {
    record(changed.game);
    showResults(today);
  }
  if (changed !== session) return;
  if (code === "game_not_found") replaceExpired(games.sourceOf(session.game));
  notice = NOTICES[code] ?? notice;
  show();
}

/** Show the game that `find` gets. If another is asked for meanwhile, that one wins. */
async function open(find, withNotice = null, ifRefused = null) {
  opening?.abort();
  const { signal } = (opening = new AbortController());
  notice = withNotice;
  show();
  try {
    const game = await find(signal);
    if (signal.aborted) return;
    if (game.id !== session?.game.id) session = new Session(game, onChange);
    wanted = games.sourceOf(game);
    games.remember(game);
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof games.Expired) return replaceExpired(error.source);
    if (!(error instanceof Refusal)) throw error;
    if (ifRefused) return ifRefused();
    notice = ["failed"];
  }
  opening = null;
  if (session) onChange(session);
  show();
  learnToday();
}

function choose(change, withNotice) {
  const { level, daily } = (wanted = { ...wanted, ...change });
  open((signal) => (daily ? games.daily(level, daily, signal) : games.onLevel(level, signal)), withNotice);
}

function replaceExpired(source) {
  choose(source, ["expired"]);
}

function openFromAddress() {
  const linked = linkedPuzzle();
  if (!linked) return open(games.resume);
  return open(linked, null, () => open(games.resume, ["badLink", linkExcerpt()]));
}

async function share() {
  if (!session) return;
  const link = ($("#link").value = linkTo(session.game));
  try {
    await navigator.clipboard.writeText(link);
    notice = ["copied"];
  } catch {
    notice = ["copyThis"]; // there is no clipboard without HTTPS
  }
  show();
  $("#link").select();
}

async function learnToday() {
  today = (await get("daily")).date; // the browser keeps this answer until the day ends
  showResults(today);
}

for (const button of all("[data-level]")) {
  button.addEventListener("click", () => choose({ level: button.dataset.level }));
}
for (const button of all("[data-action]")) {
  button.addEventListener("click", () => play(button.dataset.action));
}
$("#daily").addEventListener("click", () => choose({ daily: "today" }));
$("#new").addEventListener("click", () => {
  wanted = { ...wanted, daily: null };
  open((signal) => games.start(wanted, signal));
});
$("#share").addEventListener("click", share);
$("#language").addEventListener("click", () => {
  switchLanguage();
  showAll();
});
connection.addEventListener("change", show);
window.addEventListener("hashchange", openFromAddress);
window.addEventListener("storage", () => showResults(today));
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  session?.refresh();
  learnToday();
});

showAll();
openFromAddress();
chaseTable = (await get("sizes/5x5")).chase_table;
showChaseTable(chaseTable);
