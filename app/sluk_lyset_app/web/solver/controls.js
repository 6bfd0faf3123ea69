// The fields for a draft's set-up, size and rules.

import { fill, html, range } from "../common/dom.js";
import { say, worded } from "../common/language.js";
import { goalPicture, pressPictures, ruleText } from "../common/pictures.js";
import { patternOf } from "../common/rules.js";
import { LONGEST_SIDE, MOST_STATES, PATTERNS, shapeOf } from "./draft.js";
import { SET_UPS, setUpOf } from "./setups.js";

const numbers = (least, most) =>
  range(most - least + 1).map((index) => [least + index, least + index]);

function offer(select, options, chosen) {
  fill(
    select,
    options.map(([value, text]) => html("option", { value }, text)),
  );
  select.value = chosen;
}

export class Controls {
  #fields = Object.fromEntries(
    ["setUp", "rows", "cols", "states", "pattern", "goal"].map((name) => [
      name,
      html("select", { id: `solver-${name}` }),
    ]),
  );
  #wrap = html("input", { type: "checkbox" });
  #rule = html("div", { class: "rule small" });
  #guide = html("p", { class: "guide small" });

  setUp = [this.#field("setUp"), this.#guide];
  rules = html(
    "section",
    { class: "card" },
    worded("h3", "rulesOfBoard"),
    html(
      "div",
      { class: "fields" },
      ["rows", "cols", "states"].map((name) => this.#field(name)),
    ),
    html("div", { class: "fields wide" }, this.#field("pattern"), this.#field("goal")),
    html("label", { class: "check" }, this.#wrap, worded("span", "wrap")),
    this.#rule,
  );

  /** `onSetUp(name)` gets a set-up, and `onChange(change)` one field of a draft. */
  constructor({ onSetUp, onChange }) {
    const { setUp, ...rules } = this.#fields;
    setUp.addEventListener("change", () => onSetUp(setUp.value));
    for (const [name, select] of Object.entries(rules)) {
      select.addEventListener("change", () =>
        onChange({ [name]: /^\d+$/.test(select.value) ? Number(select.value) : select.value }),
      );
    }
    this.#wrap.addEventListener("change", () => onChange({ wrap: this.#wrap.checked }));
  }

  draw(draft, puzzle) {
    const [fields, shape] = [this.#fields, shapeOf(puzzle)];
    const { rules } = shape;
    const named = (group, names) =>
      [...new Set(names)].map((name) => [name, say(`${group}.${name}`)]);
    const [setUp, pattern] = [setUpOf(puzzle), patternOf(rules)];
    const values = range(rules.states).map((value) => [value, say("goalOf", value, rules.states)]);
    offer(fields.setUp, named("setUp", [...Object.keys(SET_UPS), setUp]), setUp);
    offer(fields.rows, numbers(1, LONGEST_SIDE), shape.rows);
    offer(fields.cols, numbers(1, LONGEST_SIDE), shape.cols);
    offer(fields.states, numbers(2, MOST_STATES), rules.states);
    offer(fields.pattern, named("pattern", PATTERNS), pattern);
    const goal = draft.goal === "picture" ? draft.goal : rules.goal;
    offer(fields.goal, [...values, ...named("goal", ["same", "picture"])], goal);
    this.#wrap.checked = rules.wrap;
    this.#wrap.disabled = ["merlin", "own"].includes(pattern);
    fields.rows.disabled = fields.cols.disabled = pattern === "merlin";
    fill(this.#guide, draft.guide && say(`guide.${draft.guide}`));
    const links = rules.toggles && pressPictures(shape, rules.toggles);
    fill(this.#rule, goalPicture(shape), html("p", {}, ruleText(rules)), links);
  }

  #field(name) {
    return html(
      "div",
      { class: `field ${name}` },
      worded("label", name, { for: `solver-${name}` }),
      this.#fields[name],
    );
  }
}
