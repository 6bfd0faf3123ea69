// Danish or English: the player's choice, or else the browser's.

import da from "./da.js";
import { $, all } from "./dom.js";
import en from "./en.js";
import { load, save } from "./storage.js";

const TEXTS = { da, en };
const isKnown = (code) => code === "da" || code === "en";

let language =
  [load("choices").language, ...navigator.languages.map((tag) => tag.split("-")[0])].find(isKnown) ?? "en";

const other = () => (language === "da" ? "en" : "da");

export function say(key, ...values) {
  const text = TEXTS[language][key];
  return typeof text === "function" ? text(...values) : text;
}

export function switchLanguage() {
  language = other();
  save("choices", "language", language);
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of all("[data-text]")) {
    element.textContent = say(element.dataset.text);
  }
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
  }
  Object.assign($("#language"), { lang: other(), textContent: TEXTS[other()].name });
}
