// A key for each way that LCR's dice can fall, so that a throw is one tap.

/** @import { Game } from "../../wire.js" */
/** @import { Play } from "./pad.js" */

import { faceName } from "../../common/dice.js";
import { button, fill, h } from "../../common/dom.js";
import { action } from "../../common/notices.js";

/** What each key has besides dots. So a key keeps its place however many dice are thrown. */
const PLAIN = [
  ["", "L", "C", "R"],
  ["LL", "LC", "LR", "CC", "CR", "RR"],
  ["LLL", "LLC", "LLR", "LCC", "LCR"],
  ["LRR", "CCC", "CCR", "CRR", "RRR"],
];
const WILD = [
  ["W", "WL", "WC", "WR"],
  ["WLL", "WLC", "WLR", "WCC", "WCR", "WRR"],
  ["WW", "WWL", "WWC", "WWR", "WWW"],
];

/** @param {string} letter */
function faceOf(letter) {
  return { W: "wild", ".": "dot" }[letter] ?? letter;
}

/**
 * Pip dice are entered by what they mean, which the thrower has worked out to pass the chips.
 * @param {Game} game
 * @param {Play} play
 */
export function throwKeys({ dice, meanings }, play) {
  const element = h("fieldset.throw-keys", { "aria-label": "Throws" });
  const hasWilds = Object.values(meanings).includes("wild");
  const send = action((/** @type {string[]} */ faces) => play(faces.join(" ")));

  /** @param {string} moving */
  function key(moving) {
    if (moving.length > dice) return h("span.unused");
    const faces = [...moving.padEnd(dice, ".")].map(faceOf);
    const marks = faces.map((face) => h("b", { "data-face": face }, face !== "dot" && face[0]));
    const attributes = { "aria-label": faces.map(faceName).join(", "), translate: "no" };
    return button(marks, () => send(faces), "", attributes);
  }

  /** @param {boolean} wild */
  function draw(wild) {
    const turnOver = button(wild ? "No wild" : "Wild…", () => draw(!wild), ".turn-over");
    const rows = (wild ? WILD : PLAIN).map((row, place) =>
      h("div", row.map(key), hasWilds && !place && turnOver),
    );
    fill(element, rows);
  }

  draw(false);
  return element;
}
