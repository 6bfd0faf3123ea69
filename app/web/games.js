// Which game to open: a new one, or one that this browser has begun.

import { get, post, Refusal } from "./api.js";
import { load, save } from "./storage.js";

export const LEVELS = ["easy", "medium", "hard"];

/** A remembered game is gone from the server. `source` starts one of the same kind. */
export class Expired extends Error {
  constructor(source) {
    super("The game has expired.");
    this.source = source;
  }
}

export const dailyKey = ({ level, daily }) => `${level}/${daily}`;

export function sourceOf({ level, daily }) {
  return { level: LEVELS.includes(level) ? level : "medium", daily: daily ? "today" : null };
}

export const start = (source, signal) => post("games", source, signal);

export function remember({ id, level, daily }) {
  // The tab's own history outlives a reload even where storage is blocked. This also clears a
  // shared link from the address, so that a reload does not start its puzzle again.
  history.replaceState({ id, level, daily }, "", location.pathname);
  save("games", "latest", history.state);
  if (level) save("games", daily ? dailyKey({ level, daily }) : level, id);
}

/** The game of this tab, or else the latest in this browser, or else a first one. */
export async function resume(signal) {
  const last = history.state ?? load("games").latest;
  if (!isId(last?.id)) return start({ level: "easy" }, signal);
  const game = await find(last.id, signal);
  if (!game) throw new Expired(sourceOf(last));
  return game;
}

/** The unfinished game on a level, or else a new one. */
export async function onLevel(level, signal) {
  const game = await find(load("games")[level], signal);
  return game?.solved === false ? game : start({ level }, signal);
}

/** A daily is played once, solved or not. The server says what today is, for everyone alike. */
export async function daily(level, day, signal) {
  const { date } = await get(`daily?${new URLSearchParams({ level, date: day })}`, signal);
  const source = { level, daily: date };
  return (await find(load("games")[dailyKey(source)], signal)) ?? start(source, signal);
}

const isId = (id) => typeof id === "string" && /^[\w-]+$/.test(id);

async function find(id, signal) {
  try {
    return isId(id) ? await get(`games/${id}`, signal) : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
