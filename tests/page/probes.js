// What the tests run inside the page. It is a plain script, so that every driver can inject it.

window.probes = {
  /** Whether the screen that the address names has nothing more to send or to get. */
  isSettled() {
    const name = location.hash.match(/^#(solver|packs|archive|results)/)?.[1];
    const ready =
      {
        solver: ".verdict[aria-busy=false]",
        packs: ".progress",
        archive: "td a",
        results: ".card:last-child tbody tr",
      }[name] ?? "#board[aria-busy=false][data-saved=true]";
    return Boolean(document.querySelector(`main[aria-busy=false] > :not([hidden]) ${ready}`));
  },

  /** The names of those elements that are off the screen, or covered. */
  outOfReach: (elements) =>
    elements
      .filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const inView = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        return !inView || !element.contains(onTop);
      })
      .map((element) => element.ariaLabel ?? element.textContent),

  /** Whether it is between the top and the bottom of what a pinch has left in view. */
  isLevelWithView(element) {
    const { top, bottom } = element.getBoundingClientRect();
    const { offsetTop, height } = visualViewport;
    return top >= offsetTop && bottom <= offsetTop + height;
  },

  /** The room between the texts of these elements, from left to right. */
  gapsBetween(elements) {
    const boxes = elements.map((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return range.getBoundingClientRect();
    });
    return boxes.slice(1).map(({ left }, index) => left - boxes[index].right);
  },

  /** The words in these elements that run over two lines. */
  brokenWords: (elements) =>
    elements.flatMap(({ firstChild: text }) =>
      [...text.data.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1 ? [word] : [];
      }),
    ),

  /** The way that a lamp's arrow points on the screen, as [right, down]. */
  pointing(arrow) {
    const { c, d } = arrow.getScreenCTM();
    return [c, d].map((part) => Math.round(-part / Math.hypot(c, d)) + 0);
  },

  /** The room round the middle of a lamp's value that its badge leaves, in widths of a lamp. */
  clearOfBadge(lamp) {
    const drawn = lamp.dataset.face === "arrow" ? ".arrow" : ".digit";
    const [value, badge] = [drawn, ".badge circle"].map((part) => {
      const { x, y, width, height } = lamp.querySelector(part).getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2, radius: width / 2 };
    });
    return (Math.hypot(value.x - badge.x, value.y - badge.y) - badge.radius) / lamp.clientWidth;
  },

  /** Keep the page busy for this long. */
  block(ms) {
    const end = performance.now() + ms;
    while (performance.now() < end);
  },

  /** From now on the page is busy for this long after each tap, as on a slow phone. */
  lag(ms) {
    window.addEventListener("pointerup", () => this.block(ms));
  },

  countLifts() {
    this.lifts = 0;
    window.addEventListener("touchend", () => this.lifts++, { capture: true });
  },

  /** Scroll a little until a finger comes down, and swallow its click, as a glide does. */
  glide() {
    const scrolling = () => window.dispatchEvent(new Event("scroll"));
    const timer = setInterval(scrolling, 16);
    const once = (type, listener) =>
      addEventListener(type, listener, { once: true, passive: false });
    once("pointerdown", () => (scrolling(), clearInterval(timer)));
    once("touchend", (event) => (event.preventDefault(), (this.stoppedGlide = true)));
  },

  /** From now on writes to the history throw, as in Safari after a hundred. */
  refuseHistory() {
    history.replaceState = () => {
      throw new DOMException("Too many attempts", "SecurityError");
    };
  },

  /** Faster than any finger, and more often than a browser lets the history be written. */
  clickOften(element, times) {
    for (let time = 0; time < times; time++) element.click();
  },

  /** The next download goes to `probes.downloaded` instead. */
  catchDownload() {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      blob.text().then((text) => (this.downloaded = text));
      return create(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
  },

  /** The keys of a language's texts, each with its type. */
  async textsOf(language) {
    const words = await import(new URL(`web/common/words/${language}.js`, location));
    return Object.entries(words.default).map(([key, text]) => [key, typeof text]);
  },

  /** Put a browser's storage and its tab's history in place. */
  restore({ localStorage = {}, sessionStorage = {}, historyState = null, address = "/" }) {
    Object.assign(window.localStorage, localStorage);
    Object.assign(window.sessionStorage, sessionStorage);
    history.replaceState(historyState, "", address);
  },
};
