// Rows of dice, and keys for entering them.

import { button, fill, h } from "./dom.js";
import { die, faceName } from "./faces.js";

export { die, faceName };

/** @param {string[]} faces */
export function diceRow(faces) {
  return h("span.dice", faces.map(die));
}

/**
 * A key for each face.
 * @param {string} label
 * @param {string[]} faces
 * @param {(face: string) => unknown} press
 */
export function faceKeys(label, faces, press) {
  const keys = faces.map((face) => button(die(face), () => press(face), ".face"));
  return h("fieldset.dice.keys", { "aria-label": label }, keys);
}

/**
 * Dice whose faces can be put right: tap a die, then what it really shows.
 * @param {string[]} read The faces to start from.
 * @param {string[]} faces Those that a die can show.
 * @param {(right: string[]) => void} change
 * @param {number} [place] The die to start on.
 */
export function diceEditor(read, faces, change, place = 0) {
  const right = [...read];
  const lying = h("fieldset.dice", { "aria-label": "The dice as read" });

  /** @param {number} chosen */
  function choose(chosen) {
    place = chosen;
    const dice = right.map((face, at) => {
      const label = {
        "aria-label": `Die ${at + 1}, ${faceName(face)}`,
        "aria-pressed": at === place,
      };
      return button(die(face), () => choose(at), ".face", label);
    });
    fill(lying, dice);
  }

  /** @param {string} face */
  function turn(face) {
    right[place] = face;
    choose(place);
    change([...right]);
  }

  choose(place);
  return [
    h("h3", "Which die is wrong?"),
    lying,
    h("h3", "What does it really show?"),
    faceKeys("Its right face", faces, turn),
  ];
}
