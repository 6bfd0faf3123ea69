// The game screen: connects its buttons to a session, and chooses the session.

import { asRefusal, connection } from "../common/api.js";
import { $, onChoice } from "../common/dom.js";
import { Lamps } from "../common/lamps.js";
import { say } from "../common/language.js";
import { Latest } from "../common/latest.js";
import { boardLink, dailyLink, levelLink } from "../common/links.js";
import { Sharing } from "../common/sharing.js";
import { isGameId } from "../common/shelf.js";
import { onTap } from "../common/taps.js";
import { Cards } from "./cards.js";
import { Games, sourceIn } from "./games.js";
import { GameView } from "./view.js";

// A board that is refused for one of these opens in the solver, which explains it.
const FOR_THE_SOLVER = ["unsolvable", "already_solved", "too_many_solutions", "too_much_work"];

export default class GameScreen {
  element = $("#game");
  #services;
  #games;
  #view;
  #cards;
  #sharing;
  #opening = new Latest();
  #isOpen = false;
  #session = null;
  #waysBack = new Map(); // from a game's id to the session that was left for it
  #wanted = { level: "easy", daily: null }; // what is on its way, or else what is shown

  constructor(services) {
    const { calendar, notices } = (this.#services = services);
    this.#games = new Games(calendar, (session, refusal) => this.#onChange(session, refusal));
    this.#view = new GameView(
      new Lamps($("#board"), (cell) => this.#play("press", cell)),
      calendar,
    );
    this.#cards = new Cards(calendar);
    this.#sharing = new Sharing(notices);
    $(".notice-place", this.element).after(this.#sharing.field);

    onTap($(".actions", this.element), "[data-action]", ({ dataset: { action } }) =>
      action === "hint" ? this.#hint() : this.#play(action),
    );
    onChoice(this.element, "level", (level) => this.#choose({ level }));
    onChoice(this.element, "attempt", (action) => this.#play(action));
    onChoice(this.element, "game", (id) => this.#goBackTo(id));
    onChoice(this.element, "today", (level) => this.#choose({ level, daily: "today" }));
    $("#daily").addEventListener("click", () =>
      this.#choose({ daily: this.#wantsTodays ? null : "today" }),
    );
    $("#new").addEventListener("click", () => this.#startNew());
    $("#share").addEventListener("click", () => this.#share());
    connection.addEventListener("change", () => this.#drawGame());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#session?.refresh();
    });
  }

  open(fields, state) {
    this.#isOpen = true;
    const source = sourceIn(fields);
    if (source) this.#openLink(source, fields);
    else this.#resume(state);
  }

  close() {
    this.#isOpen = false;
    this.#opening.cancel();
    this.#session?.leave();
  }

  draw() {
    this.#drawGame();
    this.#cards.draw(this.#session);
  }

  #drawGame() {
    const left = this.#waysBack.get(this.#session?.id);
    this.#view.draw(this.#session, { opening: this.#opening.waiting, left });
  }

  get #wantsTodays() {
    const { daily } = this.#wanted;
    return Boolean(daily) && (daily === "today" || daily === this.#services.calendar.today);
  }

  #hint() {
    const session = this.#session;
    if (this.#opening.waiting || !session?.allows("hint")) return;
    if (!session.hintCostsTheDay) return this.#play("hint");
    const take = () => {
      this.#play("hint");
      $("[data-action=hint]").focus(); // the button that had the focus is gone
    };
    this.#services.notices.show(() => say("hintWarning"), { offer: { key: "hintAnyway", take } });
  }

  #play(action, cell) {
    if (this.#opening.waiting) return;
    this.#sharing.hide();
    this.#services.notices.clearIfRead();
    this.#session?.play(action, cell);
  }

  #onChange(session, refusal) {
    const isShown = session === this.#session && this.#isOpen && !this.#opening.waiting;
    if (refusal?.code !== "game_not_found") {
      if (refusal) this.#services.notices.refuse(refusal);
    } else if (isShown) {
      this.#show((signal) => this.#games.replaceExpired(session.entry.source, signal));
    }
    if (session === this.#session && !session.game.solved) this.#drawGame();
    else this.draw();
  }

  #choose(change) {
    const { level, daily } = (this.#wanted = { ...this.#wanted, ...change });
    const source = daily ? dailyLink(daily, level) : levelLink(level);
    this.#show((signal) => this.#games.from(source, signal));
  }

  #startNew() {
    this.#wanted.daily = null;
    const source = levelLink(this.#wanted.level);
    this.#show((signal) => this.#games.start(source, signal), { wayBack: "always" });
  }

  async #goBackTo(id) {
    const place = { id, level: this.#wanted.level };
    await this.#show((signal) => this.#games.at(place, signal), { wayBack: "as it was" });
    window.scrollTo(0, 0);
    this.#view.focusBoard();
  }

  async #openLink(source, fields) {
    const { router, notices } = this.#services;
    const isNew = fields.board && "new" in fields;
    const refusal = await this.#show((signal) =>
      isNew ? this.#games.start(source, signal) : this.#games.from(source, signal),
    );
    if (!refusal) return;
    const isForTheSolver = FOR_THE_SOLVER.includes(refusal.code) || fields.goal === "same";
    if (isForTheSolver) return router.redirect(`solver&${source}`);
    await this.#resume();
    if (refusal.code === "daily_not_available") notices.refuse(refusal);
    else notices.tell("badLink", Object.values(fields).join(" ").slice(0, 60));
  }

  /** The game of this step in the tab's history, or else the one that the tab last showed. */
  #resume(state) {
    const shown = this.#session && placeOf(this.#session);
    const place = isGameId(state?.id) ? state : shown;
    return this.#show((signal) => this.#games.resume(place, signal));
  }

  /**
   * Show what `find` gets, unless something else is asked for meanwhile. Gives any refusal.
   * `wayBack` says when to offer the game that is left: "always", "if played" or "as it was".
   */
  async #show(find, { wayBack = "if played" } = {}) {
    const { notices, router } = this.#services;
    const finding = this.#opening.of((signal) => find(signal).catch(asRefusal));
    this.#session?.leave();
    this.#sharing.hide();
    notices.clear();
    this.#drawGame();

    const { session, refusal, notice, chosen = true, left = this.#session } = await finding;
    if (session) {
      if (session !== this.#session && wayBack !== "as it was") {
        this.#waysBack.set(session.id, (wayBack === "always" || left?.game.moves > 0) && left);
      }
      this.#session = session;
      this.#games.noteShown(session);
      session.touch({ chosen });
      // This takes any link out of the address, so that a reload comes back to the game.
      router.rewrite("", placeOf(session));
    }
    const { level, daily } = this.#session?.game ?? {};
    this.#wanted = { level: level ?? this.#wanted.level, daily };
    this.draw();
    if (notice) notices.tell(notice);
    if (refusal) notices.refuse(refusal);
    return refusal;
  }

  #share() {
    if (!this.#session) return;
    const { game, source } = this.#session.entry;
    const isRandom = game.level && !game.daily;
    this.#sharing.share(isRandom ? boardLink(game.start, game.rules) : source);
  }
}

const placeOf = ({ id, entry }) => ({ id, source: entry.source });
