// Shows the screen that the address names. The address is the fragment, as in `#packs=torus`, so
// the server has one page to serve, under any path.
//
// A screen has an `element`, and three methods: `open(fields, state)` on each visit, `draw()`
// whenever the language, the date or the stored results may have changed, and `close()` when it is
// left.

import { $, all } from "./dom.js";
import { say } from "./language.js";
import { Latest } from "./latest.js";
import { fieldsOf } from "./links.js";
import { loadTable, saveForTab } from "./storage.js";

const REWRITE_AGAIN_MS = 1000;

const shownFragment = () => location.hash.slice(1);

/** Says whether the browser allowed it. Past its limit, Safari throws and Chromium does nothing. */
function replaceAddress(fragment, state) {
  const url = new URL(location.pathname + location.search + (fragment && `#${fragment}`), location);
  const before = history.state;
  try {
    history.replaceState(state, "", url);
  } catch {
    return false;
  }
  return location.href === url.href && (state === null || history.state !== before);
}

export class Router {
  #loaders;
  #services;
  #screens = new Map();
  #loading = new Latest();
  #name = null;
  #unwritten = loadTable("unwritten"); // from a fragment to the { fragment, state } it should be
  #rewriting;

  /** `loaders` gives each screen's class by name. The first is for an address that names none. */
  constructor(loaders, services) {
    this.#loaders = loaders;
    this.#services = { ...services, router: this };
  }

  start() {
    window.addEventListener("popstate", () => this.#follow());
    this.#follow();
  }

  /** Go to another address in place of this one, so that Back does not return here. */
  redirect(fragment) {
    this.rewrite(fragment, null);
    this.#follow();
  }

  /**
   * Change the address of what is shown. `state` comes back to `open`, after a reload too.
   *
   * Safari allows only 100 such changes in 10 to 30 seconds. One that is refused is tried again,
   * and until then it is kept in the tab's storage, where a reload or Back finds it.
   */
  rewrite(fragment, state) {
    if (this.#loading.waiting) return; // the address is already the next screen's
    clearTimeout(this.#rewriting);
    const shown = shownFragment();
    if (!replaceAddress(fragment, state)) {
      this.#unwritten[shown] = { fragment, state };
      this.#rewriting = setTimeout(() => this.rewrite(fragment, state), REWRITE_AGAIN_MS);
    } else if (this.#unwritten[shown]) delete this.#unwritten[shown];
    else return;
    saveForTab("unwritten", this.#unwritten);
  }

  draw() {
    if (!this.#name) return;
    document.title = say(`title.${this.#name}`);
    this.#screen.draw();
  }

  get #screen() {
    return this.#screens.get(this.#name);
  }

  async #follow() {
    clearTimeout(this.#rewriting);
    const { fragment = shownFragment(), state = history.state } =
      this.#unwritten[shownFragment()] ?? {};
    const fields = fieldsOf(fragment);
    const names = Object.keys(this.#loaders);
    const name = names.find((each) => each in fields) ?? names[0];
    $("main").setAttribute("aria-busy", true);
    const Screen = await this.#loading.of(() => this.#loaders[name]().catch(() => null));
    $("main").setAttribute("aria-busy", false);
    if (!Screen) return this.#services.notices.tell("screenFailed");
    if (!this.#screens.has(name)) this.#screens.set(name, new Screen(this.#services));

    const left = this.#screen;
    left?.close();
    this.#name = name;
    this.#reveal();
    this.#screen.open(fields, state);
    this.draw();
    // A keyboard or screen reader goes on from the top of a new screen, or of one that has
    // replaced the link that it was on.
    if (left && (left !== this.#screen || document.activeElement === document.body)) {
      $("h2", this.#screen.element).focus({ preventScroll: true });
      window.scrollTo(0, 0);
    }
  }

  #reveal() {
    const { element } = this.#screen;
    if (!element.isConnected) $("main").append(element);
    for (const screen of $("main").children) screen.hidden = screen !== element;
    for (const link of all("header nav a")) {
      link.setAttribute("aria-current", link.dataset.screen === this.#name && "page");
    }
    document.body.dataset.screen = this.#name;
    this.#services.notices.moveInto(element);
  }
}
