// The solver: enter a board and its rules, and see the shortest solution on it.

import { Refusal, sleep } from "../common/api.js";
import { fill, html, markChoice, onChoice } from "../common/dom.js";
import { Lamps } from "../common/lamps.js";
import { labelled, say, worded } from "../common/language.js";
import { Latest } from "../common/latest.js";
import { boardLink } from "../common/links.js";
import { Sharing } from "../common/sharing.js";
import { isTable } from "../common/storage.js";
import { fitsInGame, markOf, verdict, withTick } from "./answer.js";
import { Controls } from "./controls.js";
import { changed, sizeOf, withHoleSwitched, withNextValue } from "./draft.js";
import { linked, Misfit, pasted } from "./reading.js";
import { SET_UPS } from "./setups.js";
import { solve } from "./solving.js";

const TOOLS = ["lamps", "holes", "ticks"];
const TYPING_MS = 120; // taps that come faster than this share one request
const UNDOS_KEPT = 100;

export default class SolverScreen {
  #grid = html("div", { class: "lamps", role: "grid", ...labelled("board") });
  #lamps = new Lamps(this.#grid, (cell) => this.#onTap(cell));
  #controls = new Controls({
    onSetUp: (draft) => this.#startOn(draft),
    onChange: (changes) => this.#edit(changed(this.#draft, changes)),
  });
  #toolHelp = html("p", { class: "tool-help small" });
  #verdict = html("p", { class: "verdict", role: "status" });
  #play = worded("button", "playBoard", { class: "primary" });
  #undo = worded("button", "undo");
  #text = html("textarea", {
    id: "solver-text",
    rows: 4,
    spellcheck: false,
    autocapitalize: "off",
  });
  #pasteFault = html("p", { class: "fault", role: "alert" });

  #services;
  #sharing;
  #reading = new Latest();
  #solving = new Latest();
  #draft = SET_UPS.classic;
  #answer = null; // always for the draft as it is now
  #ticks = {};
  #tool = "lamps";
  #earlier = []; // what Undo brings back, the last first: { draft, ticks }
  #pasteError = null;

  constructor(services) {
    this.#services = services;
    this.#sharing = new Sharing(services.notices);
    this.element = this.#build();
    onChoice(this.element, "tool", (tool) => this.#pick(tool));
    this.#play.addEventListener("click", () => this.#isPlayable && (location.hash = this.#link));
    this.#undo.addEventListener("click", () => this.#takeBack());
    document.addEventListener("paste", (event) => {
      if (this.element.hidden || event.target.closest?.("textarea, input")) return;
      this.#text.value = event.clipboardData.getData("text");
      this.#paste();
    });
  }

  async open(fields) {
    const { ticks, tool, earlier = [] } = history.state ?? {};
    if (!fields.board) return this.#setDraft(this.#draft, this.#ticks);
    const draft = await this.#read((signal) => linked(fields, signal));
    const isRead = !(draft instanceof Error);
    this.#tool = TOOLS.includes(tool) ? tool : "lamps";
    if (isRead) this.#earlier = earlier;
    this.#setDraft(isRead ? draft : this.#draft, isRead && isTable(ticks) ? ticks : {});
    if (!isRead) this.#services.notices.tell("unreadableLink");
  }

  close() {
    this.#reading.cancel();
    this.#solving.cancel();
  }

  draw() {
    const [draft, answer, ticks] = [this.#draft, this.#answer, this.#ticks];
    this.#lamps.show(draft, {
      markOf: (row, col) => markOf(answer, ticks, draft.rules.states, row, col),
      withHoles: this.#tool === "holes" || draft.rules.holes.flat().every(Boolean),
    });
    this.#controls.draw(draft);
    markChoice(this.element, "tool", this.#tool);
    fill(this.#toolHelp, say(`toolHelp.${this.#tool}`));
    fill(this.#verdict, verdict(answer, ticks, draft));
    fill(this.#pasteFault, this.#pasteError && faultOf(this.#pasteError));
    this.#verdict.setAttribute("aria-busy", answer === null || this.#reading.waiting);
    this.#play.setAttribute("aria-disabled", !this.#isPlayable);
    this.#undo.setAttribute("aria-disabled", this.#earlier.length === 0);
  }

  #build() {
    const button = (key, action) => {
      const made = worded("button", key);
      made.addEventListener("click", action);
      return made;
    };
    const tools = TOOLS.map((tool) => worded("button", `tool.${tool}`, { "data-tool": tool }));
    const clear = button("clear", () =>
      this.#startOn(changed(this.#draft, { ...sizeOf(this.#draft), board: [[0]] })),
    );
    const share = button("share", () =>
      this.#sharing.share(this.#isPlayable ? this.#link : this.#address),
    );
    const toolBar = html("div", { class: "segments", role: "group", ...labelled("tool") }, tools);
    const outcome = [
      html("div", { class: "buttons" }, this.#play, share, this.#undo, clear),
      html("div", { class: "notice-place" }),
      this.#sharing.field,
      this.#verdict,
    ];
    const pasting = [
      worded("h3", "pasteTitle"),
      worded("label", "pasteLabel", { class: "small", for: this.#text.id }),
      this.#text,
      this.#pasteFault,
      html(
        "div",
        { class: "buttons" },
        button("paste", () => this.#paste()),
      ),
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
      html("div", { class: "tools" }, toolBar, this.#toolHelp),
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

  get #isPlayable() {
    return this.#answer?.minimum > 0 && fitsInGame(this.#draft, this.#answer);
  }

  /** The link to the game. "All the same" has become the value that the solution reaches. */
  get #link() {
    return boardLink(this.#draft.board, { ...this.#draft.rules, goal: this.#answer.goal });
  }

  get #address() {
    return `solver&${boardLink(this.#draft.board, this.#draft.rules)}`;
  }

  #onTap(cell) {
    if (this.#tool === "lamps") return this.#edit(withNextValue(this.#draft, cell));
    if (this.#tool === "holes") return this.#edit(withHoleSwitched(this.#draft, cell));
    if (this.#answer) this.#ticks = withTick(this.#ticks, this.#answer, cell);
    this.#keepAndDraw();
  }

  #pick(tool) {
    this.#tool = tool;
    this.#keepAndDraw();
  }

  #startOn(draft) {
    this.#tool = "lamps";
    this.#edit(draft);
  }

  /** Every change by the player comes this way, so that each can be taken back. */
  #edit(draft) {
    const isSame = JSON.stringify(draft) === JSON.stringify(this.#draft);
    if (isSame) return this.#setDraft(draft, this.#ticks);
    const present = { draft: this.#draft, ticks: this.#ticks };
    this.#earlier = [present, ...this.#earlier].slice(0, UNDOS_KEPT);
    this.#setDraft(draft);
  }

  #takeBack() {
    const last = this.#earlier.shift();
    if (last) this.#setDraft(last.draft, last.ticks);
  }

  async #paste() {
    const draft = await this.#read((signal) => pasted(this.#draft, this.#text.value, signal));
    const isRead = !(draft instanceof Error);
    if (isRead) this.#startOn(draft);
    else this.#pasteError = draft;
    this.draw();
    (isRead ? this.#grid : this.#pasteFault).scrollIntoView({ block: "nearest" });
  }

  /** Gives a draft, or the error that says why there is none. */
  #read(read) {
    const asValue = (error) =>
      error instanceof Refusal || error instanceof Misfit ? error : Promise.reject(error);
    const reading = this.#reading.of((signal) => read(signal).catch(asValue));
    this.draw();
    return reading;
  }

  async #setDraft(draft, ticks = {}) {
    [this.#draft, this.#ticks, this.#answer, this.#pasteError] = [draft, ticks, null, null];
    this.#reading.cancel();
    this.#sharing.hide();
    this.#services.notices.clear();
    this.#keepAndDraw();
    this.#answer = await this.#solving.of((signal) =>
      sleep(TYPING_MS, signal).then(() => solve(draft, signal)),
    );
    this.#keepAndDraw();
  }

  /**
   * A phone may reload the page while the player is away in the other game, so the address and its
   * state keep it all.
   */
  #keepAndDraw() {
    const state = { ticks: this.#ticks, tool: this.#tool, earlier: this.#earlier };
    this.#services.router.rewrite(this.#address, state);
    this.draw();
  }
}

function faultOf(error) {
  if (error instanceof Misfit) return say(...error.words);
  return [say("unreadableText"), " ", html("span", { lang: "en" }, error.problem.detail)];
}
