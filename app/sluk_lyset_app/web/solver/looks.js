// A lamp's value as the player's own game shows it: counted from 0 or from 1, or as an arrow that
// each step turns clockwise from straight up. Only the screen changes, never the puzzle.

import { say } from "../common/language.js";
import { guideOf } from "./setups.js";

export const LOOKS = ["fromZero", "fromOne", "arrows"];

/** Plain lamps are lit or dark, and that needs no choice. */
export const hasLooks = (draft) => draft.states > 2 || Boolean(guideOf(draft));

export const lookOf = (draft) => (hasLooks(draft) && draft.look) || LOOKS[0];

/** Gives the `faceOf` that `Lamps` takes, unless the lamps look as they do in a game. */
export function facesOf(draft) {
  return {
    fromOne: (value) => ({ face: "digit", digit: value + 1, words: String(value + 1) }),
    arrows(value) {
      const degrees = Math.round((360 * value) / draft.states);
      return { face: "arrow", degrees, words: say("direction", degrees) };
    },
  }[lookOf(draft)];
}

/** Such as "All dark" or "All pointing left". */
export function goalWords(draft, value) {
  const faceOf = facesOf(draft);
  if (!faceOf) return say("goalOf", value, draft.states);
  return say(`goalOf.${lookOf(draft)}`, faceOf(value).words);
}
