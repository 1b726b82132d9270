// What the virtual tray seldom needs: other dice, a wrong number of them, faces for teaching, a hand.

/** @import { Throw } from "../wire.js" */

import { get } from "../common/api.js";
import { die, faceName } from "../common/dice.js";
import { button, field, h, part, select } from "../common/dom.js";
import { loader } from "../common/loader.js";
import { shownState } from "../common/seen.js";
import { KINDS } from "../common/words.js";
import { arrange, lying } from "./turns.js";

const LAID = 5;

export function extraControls() {
  /** @type {{ kind: Throw["kind"], count: number | null }} */
  const chosen = { kind: null, count: null };
  const faces = part(".dice", drawFaces);
  const hand = button("Cover with a hand", cover);
  /** @type {Record<string, string[]>} */
  let known = {};

  function cover() {
    const everyDie = () => lying().dice.map((_, place) => place);
    arrange("/api/tray/lay", () => ({ keep: everyDie(), hand: !lying().hand }));
  }

  function show() {
    const kind = chosen.kind ?? shownState().game?.kind ?? lying().kind;
    catalogue.refresh();
    faces.show(kind, known[kind] ?? []);
    hand.ariaPressed = String(lying().hand);
  }

  const kinds = select([["", "Those in play"], ...Object.entries(KINDS)], "", (name) => {
    chosen.kind = /** @type {Throw["kind"]} */ (name || null);
    show();
  });
  const numbers = [1, 2, 3, 4, 5, 6].map((count) => [count, count]);
  const counts = select([["", "As many as are due"], ...numbers], "", (count) => {
    chosen.count = Number(count) || null;
  });
  const element = h(
    "details.extras",
    h("summary", "More ways to try it"),
    h(".row", field("Dice", kinds), field("How many", counts), hand),
    h(".field", h("span", "Lay out one face, to teach it"), faces),
  );
  const catalogue = loader(element, async () => {
    known = (await get("/api/games")).faces;
    show();
  });
  return { element, show, choices: () => chosen };
}

/**
 * Several dice with one face up, as teaching needs.
 * @param {string} kind
 * @param {string} face
 */
export function layOut(kind, face) {
  arrange("/api/tray/lay", () => ({
    kind: /** @type {Throw["kind"]} */ (kind),
    faces: Array(LAID).fill(face),
  }));
}

/** @param {string} kind @param {string[]} faces */
function drawFaces(kind, faces) {
  return faces.map((face) => {
    const lay = () => layOut(kind, face);
    return button(die(face), lay, ".face", { "aria-label": `Lay out ${faceName(face)}` });
  });
}
