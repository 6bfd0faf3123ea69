// The page: connects its buttons to a session, and the session to what is shown.

import { connection, get, Refusal, trouble } from "./api.js";
import { Board } from "./board.js";
import { $, all, write } from "./dom.js";
import * as games from "./games.js";
import { say, switchLanguage, translatePage } from "./language.js";
import { linkedPuzzle, linkExcerpt, linkTo } from "./links.js";
import { record } from "./results.js";
import { Session } from "./session.js";
import { showChaseTable, showResults } from "./tables.js";
import { isTodays, showGame } from "./view.js";

const REFUSALS = { stale_revision: "otherTab", too_many_moves: "tooManyMoves" };
const READING_MS = 3000; // fast taps leave a notice alone for this long
const DATE_CHECK_MS = 10_000;

const board = new Board($("#board"), (cell) => play("press", cell));
let session = null;
let opening = null; // aborts the game that is on its way
let wanted = { level: "easy", isDaily: false }; // that game, or else the one shown
let notice = null; // { key, value, since }: a key rather than a text, to follow the language
let today = null;
let chaseTable = [];

const showsTodays = () => isTodays(session?.game, today);

function show() {
  const message = trouble() ? { key: trouble() } : notice;
  write("#notice", message ? say(message.key, message.value) : "");
  $("#board").setAttribute("aria-busy", opening !== null);
  if (!session) return;
  board.show(session.expected);
  showGame(session, today);
}

function showAll() {
  translatePage();
  showResults(today);
  showChaseTable(chaseTable);
  show();
}

function tell(key, value) {
  notice = key ? { key, value, since: Date.now() } : null;
  $("#link").hidden = true;
  show();
}

function play(action, cell) {
  if (opening) return;
  session?.play(action, cell);
  if (notice && Date.now() - notice.since > READING_MS) tell(null);
}

function onChange(changed, code) {
  // A session that has been left still sends its last taps, and they may win its game.
  record(changed.game, today);
  if (changed.game.solved) showResults(today);
  if (changed !== session) return;
  if (code === "game_not_found" && !opening) openGame(games.resume);
  else if (code in REFUSALS) tell(REFUSALS[code]);
  else show();
}

/** Show the game that `find` gets, unless another is asked for meanwhile. Gives any refusal. */
async function openGame(find) {
  opening?.abort();
  const { signal } = (opening = new AbortController());
  tell(null);
  try {
    const { game, expired } = await find(signal);
    if (signal.aborted) return null;
    session = Session.open(game, onChange);
    wanted = { level: game.level ?? wanted.level, isDaily: showsTodays() };
    games.remember(game);
    opening = null;
    tell(expired && "expired");
    onChange(session);
    return null;
  } catch (error) {
    if (signal.aborted) return null;
    if (!(error instanceof Refusal)) throw error;
    opening = null;
    tell("failed");
    return error.problem.code;
  }
}

function choose(change) {
  const { level, isDaily } = (wanted = { ...wanted, ...change });
  const shown = session?.expected;
  if (isDaily) openGame((signal) => games.daily(level, "today", signal));
  else if (shown?.level === level && !shown.daily && !shown.solved) openGame(() => ({ game: shown }));
  else openGame((signal) => games.onLevel(level, signal));
}

async function openFromAddress() {
  const [linked, excerpt] = [linkedPuzzle(), linkExcerpt()];
  const refusal = await openGame(linked ?? games.resume);
  if (!linked || !refusal) return;
  await openGame(games.resume);
  tell(refusal === "daily_not_available" ? "notOutYet" : "badLink", excerpt);
}

async function share() {
  if (!session) return;
  const link = linkTo(session.game);
  // There is no clipboard without HTTPS.
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  tell(copied ? "copied" : "copyThis");
  Object.assign($("#link"), { value: link, hidden: false });
  if (!copied) $("#link").select();
}

/** Asking often costs nothing, since the browser keeps the answer until the day ends. */
async function followTheDate() {
  const date = await get("daily").then(({ date }) => date, () => today);
  setTimeout(followTheDate, DATE_CHECK_MS);
  if (date === today) return;
  today = date;
  showResults(today);
  if (session) onChange(session);
}

for (const button of all("[data-level]")) {
  button.addEventListener("click", () => {
    choose({ level: button.dataset.level, isDaily: opening ? wanted.isDaily : showsTodays() });
  });
}
for (const button of all("[data-action]")) {
  button.addEventListener("click", () => play(button.dataset.action));
}
$("#daily").addEventListener("click", () => choose({ isDaily: !showsTodays() }));
$("#new").addEventListener("click", () => {
  wanted.isDaily = false;
  openGame((signal) => games.start({ level: wanted.level }, signal));
});
$("#share").addEventListener("click", share);
$("#language").addEventListener("click", () => {
  switchLanguage();
  showAll();
});
$("#notice").addEventListener("click", () => tell(null));
connection.addEventListener("change", show);
window.addEventListener("popstate", openFromAddress);
window.addEventListener("storage", () => showResults(today));
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) session?.refresh();
});

showAll();
followTheDate();
openFromAddress();
chaseTable = (await get("sizes/5x5")).chase_table;
showChaseTable(chaseTable);
