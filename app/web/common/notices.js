// The one line in which the page says that something has happened, or that the server is in
// trouble.

import { connection, trouble } from "./api.js";
import { $, fill, html } from "./dom.js";
import { say } from "./language.js";

const READING_MS = 3000;

/** A refusal's cause in the page's own words, or else in the API's, which are English. */
export const explain = ({ code, problem }) =>
  say(`refused.${code}`) ?? [say("refused"), " ", html("span", { lang: "en" }, problem.detail)];

export class Notices {
  #element = $("#notice");
  #notice = null; // { wording, since }

  constructor() {
    connection.addEventListener("change", () => this.draw());
    this.#element.addEventListener("click", () => this.clear());
  }

  /** Each screen has a place for the line, where it covers nothing. */
  moveInto(screen) {
    const place = $(".notice-place", screen);
    if (!place.contains(this.#element)) place.append(this.#element);
  }

  tell(key, ...values) {
    this.#set(() => say(key, ...values));
  }

  refuse(refusal) {
    this.#set(() => explain(refusal));
  }

  clear() {
    this.#notice = null;
    this.draw();
  }

  /** Fast taps must not sweep a notice away unread. */
  clearIfRead() {
    if (this.#notice && Date.now() - this.#notice.since > READING_MS) this.clear();
  }

  draw() {
    const waiting = trouble();
    const [news, delay] = [this.#notice?.wording(), waiting && say(waiting.cause, waiting.status)];
    fill(this.#element, news, news && delay && " ", delay);
  }

  /** `wording` is a function, so that the notice follows the language. */
  #set(wording) {
    this.#notice = { wording, since: Date.now() };
    this.draw();
  }
}
