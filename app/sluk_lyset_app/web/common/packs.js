// The level packs, which never change.

import { get, remembered } from "./api.js";
import { say } from "./language.js";

// How many levels each has. Results are checked against this even while the server is away.
const SIZES = {
  classic: 30,
  three_colours: 24,
  torus: 24,
  diagonal: 24,
  knight: 24,
  hexagon: 24,
  merlin: 20,
};

/** Each has an `id` and `levels`, and a level is the body of a request for a new game. */
export const allPacks = remembered(async () => {
  return (await get("packs", { fits: ({ packs }) => Array.isArray(packs) })).packs;
});

export const packSize = (id) => SIZES[id];

export const packName = (id) => say(`pack.${id}`) ?? id;
