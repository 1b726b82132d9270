// Showing people's names where there is little room.

import { h } from "./dom.js";

/** So few letters are never cut off, so names that differ within them need no help. */
const ALWAYS_SHOWN = 4;
/** A word is kept whole if the letter that tells it apart is among its first few. */
const WORD_START = 3;

const graphemes = new Intl.Segmenter();

/**
 * Each name as an element that fits any width. One that is too long keeps the part that tells it
 * from the others: a surname goes on a second line, and a single word becomes "Alex…dra".
 * @param {string[]} names
 */
export function fittedNames(names) {
  const spelt = names.map((name) => Array.from(graphemes.segment(name), (one) => one.segment));
  return spelt.map((letters) => {
    const shared = spelt.map((other) => (other === letters ? 0 : sharedLength(letters, other)));
    const cut = telltaleStart(letters, Math.max(...shared));
    const [start, end] = [letters.slice(0, cut).join(""), letters.slice(cut).join("")];
    const spaced = end.startsWith(" ");
    const [first, last] = [new Text(start), new Text(end.trimStart())];
    const parts = [h("span", first), spaced && " ", end && h("span.telltale", last)];
    return h(spaced ? "bdi.name.spaced" : "bdi.name", { title: start + end }, parts);
  });
}

/** @param {string[]} one @param {string[]} other */
function sharedLength(one, other) {
  const differing = one.findIndex((letter, place) => letter !== other[place]);
  return differing < 0 ? one.length : differing;
}

/** @param {string[]} letters @param {number} shared How many begin another name too. */
function telltaleStart(letters, shared) {
  if (shared < ALWAYS_SHOWN) return letters.length;
  const space = letters.lastIndexOf(" ", shared);
  if (space > 0 && shared - space <= WORD_START) return space;
  // Arabic letters change their shapes where a word is cut.
  return /\p{Script=Arabic}/u.test(letters[shared - 1]) ? letters.length : shared - 1;
}
