// How far a puzzle has come, as a small mark: an empty ring, half a dot for a win with hints, a dot
// for solved, and a star for solved at minimum. A game in progress is a triangle, which stands on
// the mark of any earlier win.

import { html, svg } from "./dom.js";
import { say } from "./language.js";

const DOT = "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14z";
const TRIANGLE = "M5 3v14l12-7z";
const SHAPES = {
  none: "M10 6a4 4 0 1 0 0 8 4 4 0 0 0 0-8z",
  hinted: `${DOT}m0 1.8a5.2 5.2 0 0 1 0 10.4z`,
  solved: DOT,
  minimum: "m10 .8 2.8 6 6.6.8-4.9 4.6 1.3 6.5-5.8-3.2-5.8 3.2 1.3-6.5L.6 7.6l6.6-.8z",
};

/** `best` is a key of SHAPES. */
export function mark({ best, isBegun }) {
  const isReplay = isBegun && best !== "none";
  return svg(
    "svg",
    { class: isReplay ? "mark replay" : "mark", viewBox: "0 0 20 20", "aria-hidden": true },
    (!isBegun || isReplay) && svg("path", { class: best, d: SHAPES[best] }),
    isBegun && svg("path", { class: "begun", d: TRIANGLE }),
  );
}

export function markWords({ best, isBegun }) {
  if (!isBegun) return say(`mark.${best}`);
  return best === "none" ? say("mark.begun") : `${say(`mark.${best}`)}, ${say("mark.replay")}`;
}

export function legend() {
  const line = (key, best, isBegun) =>
    html("span", {}, mark({ best, isBegun }), say(`mark.${key}`));
  return [
    Object.keys(SHAPES).map((best) => line(best, best, false)),
    line("begun", "none", true),
    line("replay", "solved", true),
  ].flat();
}
