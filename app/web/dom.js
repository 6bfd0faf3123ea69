// Text goes into the page as text, never as HTML.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => document.querySelectorAll(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Screen readers repeat a live region whenever it is written, so leave it alone if it is right. */
export function write(selector, text) {
  if ($(selector).textContent !== String(text)) $(selector).textContent = text;
}
