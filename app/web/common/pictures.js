// Small pictures of boards, of goals, and of what a press does.

import { html, range, svg } from "./dom.js";
import { layOut } from "./geometry.js";
import { say } from "./language.js";
import { goalAt, goalValue, isHole, patternOf, statesOf } from "./rules.js";

/** `shape` has `rows`, `cols` and `rules`. A picture with no `label` is decoration. */
export function picture(shape, valueAt, { label, pressed, digits = false } = {}) {
  const { tile, width, height, places } = layOut(shape);
  const lamps = places.map(({ row, col, x, y }) => {
    const value = valueAt(row, col);
    const transform = `translate(${100 * x} ${100 * (y + (tile.height - 1) / 2)})`;
    return svg(
      "g",
      { transform, "data-value": value },
      svg("path", { d: tile.outline }),
      digits && value > 0 && svg("text", { x: 50, y: 50 }, value),
      pressed?.row === row && pressed.col === col && svg("circle", { cx: 50, cy: 50, r: 35 }),
    );
  });
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return svg(
    "svg",
    { class: "picture", viewBox: `0 0 ${100 * width} ${100 * height}`, ...meaning },
    lamps,
  );
}

/** The goal, if words like "every lamp dark" will not do for it. */
export function goalPicture(shape) {
  const { rows, cols, rules } = shape;
  if (goalValue(rules) !== null) return null;
  const [valueAt, states] = [(row, col) => goalAt(rules, row, col), statesOf(rules)];
  const wordsAt = (row, col) =>
    isHole(rules, row, col) ? say("hole") : say("value", valueAt(row, col), states);
  const label = say(
    "goalRows",
    range(rows).map((row) =>
      range(cols)
        .map((col) => wordsAt(row, col))
        .join(", "),
    ),
  );
  return picture(shape, valueAt, { label, digits: states > 2 });
}

/** A press on a dark board, in as many places as it takes to see the rule, and any special goal. */
export function rulePictures(shape, toggles) {
  const figure = (drawing, caption) => html("figure", {}, drawing, html("figcaption", {}, caption));
  const digits = statesOf(shape.rules) > 2;
  const afterPressing = (pressed, times) => {
    const toggled = toggles[pressed.row * shape.cols + pressed.col];
    const valueAt = (row, col) => (toggled.includes(row * shape.cols + col) ? times : 0);
    const label = say("pressPicture", pressed, toggled.length);
    return figure(picture(shape, valueAt, { pressed, label, digits }), say("pressCount", times));
  };
  const presses = tellingPresses(shape);
  const goal = goalPicture(shape);
  const figures = [
    ...presses.map((pressed) => afterPressing(pressed, 1)),
    digits && afterPressing(presses[presses.length - 1], 2),
    goal && figure(goal, say("goal")),
  ].filter(Boolean);
  return html(
    "div",
    { class: figures.length > 2 ? "rule-pictures several" : "rule-pictures" },
    figures,
  );
}

function tellingPresses(shape) {
  const { rows, cols, rules } = shape;
  if (rules?.pattern === "merlin") {
    return [
      { row: 0, col: 0 },
      { row: 0, col: 1 },
      { row: 1, col: 1 },
    ];
  }
  const best = rules?.wrap ? { row: 0, col: 0 } : { row: (rows - 1) / 2, col: (cols - 1) / 2 };
  const distance = ({ row, col }) => Math.hypot(row - best.row, col - best.col);
  return layOut(shape)
    .places.sort((a, b) => distance(a) - distance(b))
    .slice(0, 1);
}

export function ruleText(rules) {
  const states = statesOf(rules);
  const sentences = [
    say(`rule.${patternOf(rules)}`),
    rules?.wrap && say("rule.wrap"),
    states > 2 && say("rule.states", states),
  ];
  return sentences.filter(Boolean).join(" ");
}
