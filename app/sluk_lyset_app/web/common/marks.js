// A result as a small mark: an empty ring, a triangle for a game in progress, a dot for solved, and
// a star for solved at minimum.

import { html, svg } from "./dom.js";
import { say, worded } from "./language.js";
import { AT_MINIMUM, SOLVED } from "./results.js";

const SHAPES = {
  none: "M10 6a4 4 0 1 0 0 8 4 4 0 0 0 0-8z",
  begun: "M5 3v14l12-7z",
  solved: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14z",
  minimum: "m10 .8 2.8 6 6.6.8-4.9 4.6 1.3 6.5-5.8-3.2-5.8 3.2 1.3-6.5L.6 7.6l6.6-.8z",
};

export function kindOf(result, isBegun = false) {
  if (result === AT_MINIMUM) return "minimum";
  if (result === SOLVED) return "solved";
  return isBegun ? "begun" : "none";
}

export const mark = (kind) =>
  svg(
    "svg",
    { class: `mark ${kind}`, viewBox: "0 0 20 20", "aria-hidden": true },
    svg("path", { d: SHAPES[kind] }),
  );

export const markWords = (kind) => say(`mark.${kind}`);

export const legend = () =>
  html(
    "p",
    { class: "legend small" },
    Object.keys(SHAPES).map((kind) => html("span", {}, mark(kind), worded("span", `mark.${kind}`))),
  );
