// What this browser remembers. Where it refuses storage, things last until the page is closed.
// The television imports this, so it keeps to Chromium 79.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @type {Map<string, string | null>} */
const unstored = new Map();

/** @param {string} name @param {Store} [store] */
export function recall(name, store = "localStorage") {
  try {
    return unstored.get(store + name) || window[store].getItem(`dicetable.${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string | null} value @param {Store} [store] */
export function remember(name, value, store = "localStorage") {
  try {
    unstored.delete(store + name);
    if (value) window[store].setItem(`dicetable.${name}`, value);
    else window[store].removeItem(`dicetable.${name}`);
  } catch {
    unstored.set(store + name, value);
  }
}

/** A name that no other tab or request has. Plain HTTP has no `crypto.randomUUID`. */
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
