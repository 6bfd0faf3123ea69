// The solver: enter a board and its rules, and see the shortest solution on it.

import { asRefusal, sleep } from "../common/api.js";
import { $, fill, html, markChoice, onChoice } from "../common/dom.js";
import { Lamps } from "../common/lamps.js";
import { labelled, say, worded } from "../common/language.js";
import { Latest } from "../common/latest.js";
import { boardLink, urlOf } from "../common/links.js";
import { togglesOf } from "../common/rules.js";
import { Sharing } from "../common/sharing.js";
import { loadTable, saveForTab } from "../common/storage.js";
import { fitsInGame, marksOf, solve, verdict, whyRefused } from "./answer.js";
import { Controls } from "./controls.js";
import {
  BLANK,
  countSetAside,
  puzzleOf,
  sizeOf,
  withLinks,
  withLinkSwitched,
  withNextValue,
} from "./draft.js";
import { linked, pasted } from "./reading.js";
import { withSetUp } from "./setups.js";
import { LAYERS, linksView, toolHelp, TOOLS } from "./tools.js";
import { afterStep, newWork, upgradedWork, withDraft, withTick } from "./work.js";

const TYPING_MS = 120; // taps that come faster than this share one request

function button(key, action, attributes) {
  const made = worded("button", key, attributes);
  made.addEventListener("click", action);
  return made;
}

export default class SolverScreen {
  #grid = html("div", { class: "lamps", role: "grid", ...labelled("board") });
  #lamps = new Lamps(this.#grid, (cell) => this.#onTap(cell));
  #controls = new Controls({
    onSetUp: (name) => this.#changeRules(withSetUp(this.#draft, name), "lamps"),
    onChange: (change) => this.#onControl(change),
  });
  #toolHelp = html("p");
  #linksDone = button("done", () => this.#pick("links"));
  #verdict = html("p", { class: "verdict", role: "status" });
  #play = button("playBoard", () => this.#playBoard(), { class: "primary" });
  #undo = button("undo", () => this.#step("undo"));
  #redo = button("redo", () => this.#step("redo"));
  #text = html("textarea", {
    id: "solver-text",
    rows: 4,
    spellcheck: false,
    autocapitalize: "off",
  });
  #pasteNotice = html("div");

  #services;
  #sharing;
  #reading = new Latest();
  #solving = new Latest();
  #work = { ...newWork(BLANK), ...loadTable("solver") };
  #tool = "lamps";
  #chosen = null; // the lamp whose links are shown

  // These are always for the draft as it is now. The last two are null until the API has answered.
  #puzzle = puzzleOf(BLANK);
  #answer = null;
  #toggles = null;

  constructor(services) {
    this.#services = services;
    this.#sharing = new Sharing(services.notices, "link");
    this.element = this.#build();
    onChoice(this.element, "tool", (tool) => this.#pick(tool));
    document.addEventListener("paste", (event) => {
      if (this.element.hidden || event.target.closest?.("textarea, input")) return;
      this.#text.value = event.clipboardData.getData("text");
      this.#paste();
    });
  }

  get title() {
    return say("solverTitle");
  }

  async open(fields, state) {
    if (!fields.board) return this.#setWork(this.#work);
    const draft = state?.work?.draft ?? (await this.#read((signal) => linked(fields, signal)));
    this.#tool = TOOLS.includes(state?.tool) ? state.tool : "lamps";
    this.#chosen = state?.chosen ?? null;
    this.#setWork(draft ? (state?.work ?? upgradedWork(draft, state ?? {})) : this.#work);
    if (!draft) this.#services.notices.tell("unreadableLink");
  }

  close() {
    const { draft, ticks } = this.#work;
    saveForTab("solver", { draft, ticks }); // for a reload on another screen
    this.#reading.cancel();
    this.#solving.cancel();
  }

  draw() {
    const [{ draft, ticks }, puzzle, tool] = [this.#work, this.#puzzle, this.#tool];
    const isTicking = tool === "ticks";
    this.#drawBoard();
    this.#controls.draw(draft, puzzle);
    markChoice(this.element, "tool", tool);
    $("[data-tool=goal]", this.element).hidden = draft.goal !== "picture";
    fill(this.#toolHelp, toolHelp(tool, draft, puzzle, this.#chosen));
    fill(this.#verdict, verdict(this.#answer, puzzle, { ticks, isTicking }));
    this.#linksDone.hidden = tool !== "links";
    this.#verdict.setAttribute("aria-busy", this.#answer === null || this.#reading.waiting);
    this.#linksDone.setAttribute("aria-disabled", !this.#chosen);
    this.#play.setAttribute("aria-disabled", !this.#isPlayable);
    this.#undo.setAttribute("aria-disabled", !afterStep(this.#work, "undo", { isTicking }));
    this.#redo.setAttribute("aria-disabled", !afterStep(this.#work, "redo", { isTicking }));
  }

  #drawBoard() {
    const [puzzle, tool] = [this.#puzzle, this.#tool];
    const { rules } = puzzle;
    if (tool === "links")
      return this.#lamps.show(...linksView(puzzle, rules.toggles ?? this.#toggles, this.#chosen));
    if (tool === "goal")
      return this.#lamps.show({ board: rules.goal, rules }, { markOf: () => null });
    this.#lamps.show(puzzle, {
      markOf: marksOf(this.#answer, this.#work.ticks, rules),
      withHoles: tool === "holes" || rules.holes.flat().every(Boolean),
    });
  }

  #build() {
    const tools = TOOLS.map((tool) => worded("button", `tool.${tool}`, { "data-tool": tool }));
    const clear = button("clear", () => this.#edit({ ...this.#draft, board: [] }, "lamps"));
    const share = button("share", () =>
      this.#sharing.share(urlOf(this.#isPlayable ? this.#link : this.#address)),
    );
    const toolBar = [
      html("div", { class: "segments", role: "group", ...labelled("tool") }, tools),
      html("div", { class: "tool-help small" }, this.#toolHelp, this.#linksDone),
    ];
    const outcome = [
      html("div", { class: "buttons" }, this.#play, share, this.#undo, this.#redo, clear),
      html("div", { class: "notice-place" }),
      this.#sharing.field,
      this.#verdict,
    ];
    const pasting = [
      worded("h3", "pasteTitle"),
      worded("label", "pasteLabel", { class: "small", for: this.#text.id }),
      this.#text,
      button("paste", () => this.#paste(), { class: "paste" }),
      this.#pasteNotice,
    ];
    return html(
      "div",
      { class: "solver" },
      html(
        "div",
        { class: "top" },
        worded("h2", "solverTitle", { tabindex: -1 }),
        this.#controls.setUp,
      ),
      html("div", { class: "tools" }, toolBar),
      html("div", { class: "frame" }, this.#grid),
      html("div", { class: "outcome" }, outcome),
      html(
        "div",
        { class: "settings" },
        this.#controls.rules,
        html("section", { class: "card" }, pasting),
      ),
    );
  }

  get #draft() {
    return this.#work.draft;
  }

  get #isPlayable() {
    return this.#answer?.minimum > 0 && fitsInGame(this.#puzzle, this.#answer);
  }

  /** The link to the game. "All the same" has become the value that the solution reaches. */
  get #link() {
    return boardLink(this.#puzzle.board, { ...this.#puzzle.rules, goal: this.#answer.goal });
  }

  get #address() {
    return `solver&${boardLink(this.#puzzle.board, this.#puzzle.rules)}`;
  }

  #playBoard() {
    if (this.#isPlayable) this.#services.router.go(`${this.#link}&new`);
  }

  #onTap(cell) {
    const [layer, chosen] = [LAYERS[this.#tool], this.#chosen];
    if (layer) return this.#edit(withNextValue(this.#draft, layer, cell));
    if (this.#tool === "links") {
      if (chosen) return this.#switchLink(chosen, cell);
      this.#chosen = cell;
    } else if (!this.#answer || this.#answer.counts?.[cell.row][cell.col] > 0) {
      this.#work = withTick(this.#work, cell);
    }
    this.#keepAndDraw();
  }

  #pick(tool) {
    [this.#tool, this.#chosen] = [tool, null];
    this.#keepAndDraw();
    if (tool === "links") this.#askForToggles();
  }

  /** An own pattern and a picture are made on the board, so choosing one picks its tool. */
  #onControl(change) {
    const choice = change.pattern ?? change.goal;
    const tool = { own: "links", picture: "goal" }[choice] ?? (change.pattern && "lamps");
    this.#changeRules({ ...this.#draft, ...change }, tool);
  }

  #changeRules(draft, tool) {
    const [before, count] = [countSetAside(this.#draft), countSetAside(draft)];
    this.#edit(draft, tool);
    if (count > before) this.#services.notices.tell("setAside", count);
  }

  /** The first change to a pattern starts from the links that the pattern has. */
  async #switchLink(from, to) {
    const draft = this.#draft;
    if (draft.pattern === "own") return this.#edit(withLinkSwitched(draft, from, to));
    const toggles = await this.#askForToggles();
    if (draft !== this.#draft) return this.#switchLink(from, to);
    if (toggles) this.#edit(withLinkSwitched(withLinks(draft, toggles), from, to));
  }

  /** Shows the toggles of the puzzle's pattern, and gives them unless they are refused. */
  async #askForToggles() {
    const puzzle = this.#puzzle;
    const { pattern, wrap } = puzzle.rules;
    if (!pattern) return null;
    const found = await togglesOf({ ...sizeOf(puzzle), rules: { pattern, wrap } }).catch(asRefusal);
    if (puzzle !== this.#puzzle || this.element.hidden) return null;
    if (found.refusal) this.#services.notices.show(() => whyRefused(found.refusal, puzzle));
    else this.#toggles = found;
    this.draw();
    return this.#toggles;
  }

  /** Every change by the player comes this way, so that each can be taken back. */
  #edit(draft, tool = this.#tool) {
    this.#tool = tool;
    this.#setWork(withDraft(this.#work, draft));
  }

  #step(step) {
    const isTicking = this.#tool === "ticks";
    const work = afterStep(this.#work, step, { isTicking });
    if (!work) return;
    if (!isTicking) return this.#setWork(work);
    this.#work = work;
    this.#keepAndDraw();
  }

  async #paste() {
    this.#services.notices.show(null, { place: this.#pasteNotice }); // for any trouble on the way
    this.#takeIn(await this.#read((signal) => pasted(this.#draft, this.#text.value, signal)));
  }

  /** A board that was read is reported under the board, and a refusal under the text. */
  #takeIn({ draft, wording, fromOne }) {
    const offer = fromOne && { key: "countFromOne", take: () => this.#takeIn(fromOne) };
    if (draft) {
      this.#edit(draft, "lamps");
      this.#lamps.focus();
      window.scrollTo(0, 0);
    } else this.draw();
    this.#services.notices.show(wording, { offer, place: draft ? undefined : this.#pasteNotice });
  }

  #read(read) {
    const reading = this.#reading.of(read);
    this.draw();
    return reading;
  }

  async #setWork(work) {
    const puzzle = puzzleOf(work.draft);
    [this.#work, this.#puzzle] = [work, puzzle];
    this.#answer = this.#toggles = null;
    const { row, col } = this.#chosen ?? {};
    if (puzzle.rules.holes[row]?.[col] !== 0) this.#chosen = null; // the lamp is gone
    if (this.#tool === "goal" && work.draft.goal !== "picture") this.#tool = "lamps";
    if (this.#tool === "links") this.#askForToggles();
    this.#reading.cancel();
    this.#sharing.hide();
    this.#services.notices.clear();
    this.#keepAndDraw();
    this.#answer = await this.#solving.of((signal) =>
      sleep(TYPING_MS, signal).then(() => solve(puzzle, signal)),
    );
    this.draw();
    if (this.#answer.refusal) this.#verdict.scrollIntoView({ block: "nearest" });
  }

  /**
   * A phone may reload the page while the player is away in the other game, so the address and its
   * state keep it all.
   */
  #keepAndDraw() {
    const state = { work: this.#work, tool: this.#tool, chosen: this.#chosen };
    this.#services.router.rewrite(this.#address, state);
    this.draw();
  }
}
