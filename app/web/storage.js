// Small tables in the browser's storage. If it is blocked or full, they last as long as the page.

const PREFIX = "sluk-lyset:";

function tablesIn(storageName) {
  const unsaved = {};

  /** Always a plain object, though its values may be anything. */
  function load(name) {
    let saved;
    try {
      saved = JSON.parse(window[storageName].getItem(PREFIX + name));
    } catch {
      saved = null;
    }
    return { ...(saved?.constructor === Object ? saved : {}), ...unsaved[name] };
  }

  /** The table is read anew for each change, so that two tabs keep each other's entries. */
  function save(name, key, value) {
    try {
      window[storageName].setItem(PREFIX + name, JSON.stringify({ ...load(name), [key]: value }));
      delete unsaved[name];
    } catch {
      unsaved[name] = { ...unsaved[name], [key]: value };
    }
  }

  return { load, save };
}

export const { load, save } = tablesIn("localStorage");
export const forThisTab = tablesIn("sessionStorage");
