// The level packs: all seven at `#packs`, and the levels of one at `#packs=torus`.

import { asRefusal } from "../common/api.js";
import { fill, html } from "../common/dom.js";
import { say } from "../common/language.js";
import { Latest } from "../common/latest.js";
import { packLink } from "../common/links.js";
import { kindOf, legend, mark, markWords } from "../common/marks.js";
import { allPacks, packName } from "../common/packs.js";
import { rulePictures, ruleText } from "../common/pictures.js";
import { isPackFinished, packGroup, packKey, resultOf, totals } from "../common/results.js";
import { goalValue, statesOf, togglesOf } from "../common/rules.js";
import { unfinishedSources } from "../common/shelf.js";

export default class PacksScreen {
  #heading = html("h2", { tabindex: -1 });
  #content = html("div");
  element = html(
    "div",
    { class: "packs" },
    this.#heading,
    html("div", { class: "notice-place" }),
    this.#content,
  );
  #notices;
  #loading = new Latest();
  #packs = null;
  #chosen = "";

  constructor({ notices }) {
    this.#notices = notices;
  }

  async open(fields) {
    this.#chosen = fields.packs;
    if (this.#packs) return;
    const packs = await this.#loading.of(() => packsWithSamples().catch(asRefusal));
    if (packs.refusal) return this.#notices.refuse(packs.refusal);
    this.#packs = packs;
    this.draw();
  }

  close() {
    this.#loading.cancel();
  }

  draw() {
    const pack = this.#packs?.find(({ id }) => id === this.#chosen);
    fill(this.#heading, pack ? packName(pack.id) : say("packsTitle"));
    if (pack) fill(this.#content, levelsOf(pack));
    else fill(this.#content, overview(this.#packs));
  }
}

/** Each pack with the level that its rule is pictured on: the first with room for any pattern. */
async function packsWithSamples() {
  const withSample = async (pack) => {
    const sample = pack.levels.find(({ rows }) => rows >= 5) ?? pack.levels[0];
    return { ...pack, sample, toggles: await togglesOf(sample) };
  };
  return Promise.all((await allPacks()).map(withSample));
}

function overview(packs) {
  const card = (pack) =>
    html(
      "a",
      { class: "card", href: `#packs=${pack.id}` },
      html("h3", {}, packName(pack.id)),
      rulePictures(pack.sample, pack.toggles),
      html("p", { class: "small" }, ruleText(pack.sample.rules)),
      progress(pack),
    );
  return [
    html("p", { class: "lead" }, say("packsLead")),
    packs ? html("div", { class: "pack-list" }, packs.map(card)) : html("p", {}, say("loading")),
  ];
}

function progress({ id, levels }) {
  const { solved, atMinimum } = totals(packGroup(id));
  const steps = levels.map((_, index) =>
    html("span", { class: kindOf(resultOf(packKey(id, index + 1))) }),
  );
  return html(
    "div",
    { class: "progress" },
    html("div", { "aria-hidden": true }, steps),
    html(
      "p",
      { class: "small" },
      isPackFinished(id) && html("strong", {}, say("packFinished"), " "),
      say("packProgress", solved, atMinimum, levels.length),
    ),
  );
}

function levelsOf(pack) {
  const { id, levels, sample, toggles } = pack;
  const links = levels.map((_, index) => packLink(id, index + 1));
  const begun = unfinishedSources().filter((source) => links.includes(source));
  const kinds = links.map((link, index) =>
    kindOf(resultOf(packKey(id, index + 1)), begun.includes(link)),
  );
  const tiles = levels.map(({ min_moves }, index) => {
    const label = say("packLevel", index + 1, min_moves, markWords(kinds[index]));
    const link = { class: "button", href: `#${links[index]}`, "aria-label": label };
    return html("li", {}, html("a", link, html("span", {}, index + 1), mark(kinds[index])));
  });
  // The one last played, or else the first that is unsolved, or the first that could be shorter.
  const next =
    links.indexOf(begun[0]) + 1 || kinds.indexOf("none") + 1 || kinds.indexOf("solved") + 1;
  const aim = say("aim", goalValue(sample.rules), statesOf(sample.rules));
  const buttons = [
    next > 0 &&
      html(
        "a",
        { class: "button primary", href: `#${packLink(id, next)}` },
        say(begun.length > 0 ? "continueLevel" : "playLevel", next),
      ),
    html("a", { class: "button", href: "#packs" }, say("allPacks")),
  ];
  return html(
    "div",
    { class: "pack" },
    html(
      "div",
      { class: "card" },
      rulePictures(sample, toggles),
      html("p", {}, `${ruleText(sample.rules)} ${aim}`),
      progress(pack),
      html("div", { class: "buttons" }, buttons),
    ),
    html(
      "div",
      {},
      html("ol", { class: "level-list" }, tiles),
      legend(),
      html("p", { class: "small" }, say("levelsNote")),
    ),
  );
}
