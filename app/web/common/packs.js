// The level packs, which never change.

import { get, remembered } from "./api.js";
import { say } from "./language.js";

const sizes = new Map();

/** Each has an `id` and `levels`, and a level is the body of a request for a new game. */
export const allPacks = remembered(async () => {
  const { packs } = await get("packs", { fits: (answer) => Array.isArray(answer.packs) });
  for (const { id, levels } of packs) sizes.set(id, levels.length);
  return packs;
});

/** How many levels a pack has. It is known once `allPacks` has answered. */
export const packSize = (id) => sizes.get(id);

export const packName = (id) => say(`pack.${id}`) ?? id;
