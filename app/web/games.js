// Which game to open: a new one, or one that this browser has begun.
// Each way gives `{ game, expired }`, where `expired` says that it stands in for one that is gone.

import { get, post } from "./api.js";
import { forThisTab, load, save } from "./storage.js";

export const LEVELS = ["easy", "medium", "hard"];

export const dailyKey = ({ level, daily }) => `${level}/${daily}`;

export function remember({ id, level, daily }) {
  // The tab's own history outlives a reload even where storage is blocked. This also clears a
  // shared link from the address, so that a reload does not start its puzzle again.
  history.replaceState({ id, level, daily }, "", location.pathname);
  save("games", "latest", history.state);
  keep({ id, level, daily });
}

function keep({ id, level, daily }) {
  if (!level) return;
  save("games", daily ? dailyKey({ level, daily }) : level, id);
  if (!daily) forThisTab.save("games", level, id); // another tab may begin its own on this level
}

export async function start(source, signal, expired = false) {
  return { game: await post("games", source, signal), expired };
}

/** The game of this tab, or else the latest in this browser, or else a first one. */
export async function resume(signal) {
  const last = history.state ?? load("games").latest;
  const { game, expired } = await find(last?.id, signal);
  // A solved daily gives way to today's, which may well be the same.
  if (game && !(game.daily && game.solved)) return { game };
  if (game) keep(game); // blocked storage has forgotten it
  const level = LEVELS.includes(last?.level) ? last.level : "easy";
  if (!last?.daily) return start({ level }, signal, expired);
  return { ...(await daily(level, "today", signal)), expired };
}

/** The unfinished game on a level, this tab's own first, or else a new one. */
export async function onLevel(level, signal) {
  const { game, expired } = await find(forThisTab.load("games")[level] ?? load("games")[level], signal);
  return game && !game.solved ? { game } : start({ level }, signal, expired);
}

/** A daily is played once, solved or not. The server says what today is, for everyone alike. */
export async function daily(level, day, signal) {
  const { date } = await get(`daily?${new URLSearchParams({ level, date: day })}`, signal);
  const source = { level, daily: date };
  const { game, expired } = await find(load("games")[dailyKey(source)], signal);
  return game ? { game } : start(source, signal, expired);
}

async function find(id, signal) {
  if (typeof id !== "string" || !/^[\w-]+$/.test(id)) return {};
  try {
    return { game: await get(`games/${id}`, signal) };
  } catch (error) {
    if (error.problem?.code === "game_not_found") return { expired: true };
    throw error;
  }
}
