// Small tables in localStorage. If it is blocked or full, they last as long as the page does.

const PREFIX = "sluk-lyset:";
const unsaved = {};

/** Always a plain object, though its values may be anything. */
export function load(name) {
  let saved;
  try {
    saved = JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    saved = null;
  }
  return { ...(saved?.constructor === Object ? saved : {}), ...unsaved[name] };
}

/** The table is read anew for each change, so that two tabs keep each other's entries. */
export function save(name, key, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify({ ...load(name), [key]: value }));
    delete unsaved[name];
  } catch {
    unsaved[name] = { ...unsaved[name], [key]: value };
  }
}
