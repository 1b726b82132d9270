// What this browser remembers. Some refuse storage, and the page must still work.

export function recall(name, store = "localStorage") {
  try {
    return window[store].getItem(`dicetable.${name}`);
  } catch {
    return null;
  }
}

export function remember(name, value, store = "localStorage") {
  try {
    if (value) window[store].setItem(`dicetable.${name}`, value);
    else window[store].removeItem(`dicetable.${name}`);
  } catch {
    // It lasts until the page is closed, then.
  }
}
