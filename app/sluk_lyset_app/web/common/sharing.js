// Gives the player a link: on the clipboard if there is one, and in a field to copy from.

import { html } from "./dom.js";
import { labelled } from "./language.js";
import { urlOf } from "./links.js";

export class Sharing {
  field = html("input", { class: "link", readonly: "", hidden: "", ...labelled("link") });
  #notices;

  constructor(notices) {
    this.#notices = notices;
  }

  async share(fragment) {
    const url = urlOf(fragment);
    // There is no clipboard without HTTPS.
    const copied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    this.#notices.tell(copied ? "copied" : "copyThis");
    Object.assign(this.field, { value: url, hidden: false });
    if (copied) return;
    this.field.focus();
    this.field.select();
    this.field.scrollIntoView({ block: "nearest" });
  }

  hide() {
    this.field.hidden = true;
  }
}
