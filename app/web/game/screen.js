// The game screen: connects its buttons to a session, and chooses the session.

import { asRefusal, connection } from "../common/api.js";
import { $, onChoice } from "../common/dom.js";
import { Lamps } from "../common/lamps.js";
import { Latest } from "../common/latest.js";
import { boardLink, dailyLink, levelLink } from "../common/links.js";
import { Sharing } from "../common/sharing.js";
import { onTap } from "../common/taps.js";
import { Games, sourceIn } from "./games.js";
import { Reading } from "./reading.js";
import { isGameId } from "./shelf.js";
import { GameView } from "./view.js";

const FOR_THE_SOLVER = ["unsolvable", "already_solved"];

export default class GameScreen {
  element = $("#game");
  #services;
  #games;
  #view;
  #reading;
  #sharing;
  #opening = new Latest();
  #isOpen = false;
  #session = null;
  #left = null; // the session before this one, which the player is offered a way back to
  #wanted = { level: "easy", daily: false }; // what is on its way, or else what is shown

  constructor(services) {
    const { calendar, notices } = (this.#services = services);
    this.#games = new Games(calendar, (session, refusal) => this.#onChange(session, refusal));
    this.#view = new GameView(
      new Lamps($("#board"), (cell) => this.#play("press", cell)),
      calendar,
    );
    this.#reading = new Reading(calendar);
    this.#sharing = new Sharing(notices);
    $(".notice-place", this.element).after(this.#sharing.field);

    onTap($(".actions", this.element), "[data-action]", (button) =>
      this.#play(button.dataset.action),
    );
    onChoice(this.element, "level", (level) => this.#choose({ level, daily: this.#wantsDaily }));
    onChoice(this.element, "game", (id) => this.#goBackTo(id));
    onChoice(this.element, "today", (level) => this.#choose({ level, daily: true }));
    $("#daily").addEventListener("click", () => this.#choose({ daily: !this.#wantsDaily }));
    $("#new").addEventListener("click", () => this.#startNew());
    $("#share").addEventListener("click", () => this.#share());
    connection.addEventListener("change", () => this.#drawGame());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#session?.refresh();
    });
  }

  open(fields) {
    this.#isOpen = true;
    const source = sourceIn(fields);
    if (source) this.#openLink(source, fields);
    else this.#resume();
  }

  close() {
    this.#isOpen = false;
    this.#opening.cancel();
    this.#session?.leave();
  }

  draw() {
    this.#drawGame();
    this.#reading.draw(this.#session);
  }

  #drawGame() {
    this.#view.draw(this.#session, { opening: this.#opening.waiting, left: this.#left });
  }

  get #wantsDaily() {
    if (this.#opening.waiting) return this.#wanted.daily;
    const daily = this.#session?.game.daily;
    return Boolean(daily) && daily === this.#services.calendar.today;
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
    const source = daily ? dailyLink("today", level) : levelLink(level);
    this.#show((signal) => this.#games.from(source, signal));
  }

  #startNew() {
    this.#wanted.daily = false;
    this.#show((signal) => this.#games.start(levelLink(this.#wanted.level), signal));
  }

  async #goBackTo(id) {
    await this.#show((signal) => this.#games.at({ id, level: this.#wanted.level }, signal));
    window.scrollTo(0, 0);
    this.#view.focusBoard();
  }

  async #openLink(source, fields) {
    const { router, notices } = this.#services;
    const refusal = await this.#show((signal) => this.#games.from(source, signal));
    if (!refusal) return;
    const isForTheSolver = FOR_THE_SOLVER.includes(refusal.code) || fields.goal === "same";
    if (isForTheSolver) return router.redirect(`solver&${source}`);
    await this.#resume();
    if (refusal.code === "daily_not_available") notices.refuse(refusal);
    else notices.tell("badLink", Object.values(fields).join(" ").slice(0, 60));
  }

  /** The game of this step in the tab's history, or else the one that the tab last showed. */
  #resume() {
    const shown = this.#session && placeOf(this.#session);
    const place = isGameId(history.state?.id) ? history.state : shown;
    return this.#show((signal) => this.#games.resume(place, signal));
  }

  /** Show what `find` gets, unless something else is asked for meanwhile. Gives any refusal. */
  async #show(find) {
    const { notices, router } = this.#services;
    const finding = this.#opening.of((signal) => find(signal).catch(asRefusal));
    this.#session?.leave();
    this.#sharing.hide();
    notices.clear();
    this.#drawGame();

    const { session, refusal, notice, chosen = true, left = this.#session } = await finding;
    if (session) {
      if (session !== this.#session) this.#left = left;
      this.#session = session;
      this.#wanted = { level: session.game.level ?? this.#wanted.level, daily: false };
      this.#games.noteShown(session);
      session.touch({ chosen });
      // This takes any link out of the address, so that a reload comes back to the game.
      router.rewrite("", placeOf(session));
    }
    if (notice) notices.tell(notice);
    if (refusal) notices.refuse(refusal);
    this.draw();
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
