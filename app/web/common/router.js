// Shows the screen that the address names. The address is the fragment, as in `#packs=torus`, so
// the server has one page to serve, under any path.
//
// A screen has an `element`, and three methods: `open(fields)` on each visit, `draw()` whenever
// the language, the date or the stored results may have changed, and `close()` when it is left.

import { $, all } from "./dom.js";
import { say } from "./language.js";
import { Latest } from "./latest.js";
import { fieldsOf } from "./links.js";

export class Router {
  #loaders;
  #services;
  #screens = new Map();
  #loading = new Latest();
  #name = null;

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
   * Change the address of what is shown. `state` comes back as `history.state`, after a reload too.
   */
  rewrite(fragment, state) {
    if (this.#loading.waiting) return; // the address is already the next screen's
    try {
      history.replaceState(
        state,
        "",
        location.pathname + location.search + (fragment && `#${fragment}`),
      );
    } catch {
      // Safari limits how often this may be done, and the next change makes up for it.
    }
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
    const fields = fieldsOf(location.hash.slice(1));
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
    this.#screen.open(fields);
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
    this.#services.notices.clear();
  }
}
