// Die faces, drawn and spoken.

import { button, fill, h, svg } from "./dom.js";

const [LOW, MID, HIGH] = [11, 20, 29];
const CENTRE = [[MID, MID]];
const PAIR = [
  [LOW, HIGH],
  [HIGH, LOW],
];
const CORNERS = [...PAIR, [LOW, LOW], [HIGH, HIGH]];
/** @type {Record<string, number[][]>} */
const PIPS = {
  1: CENTRE,
  2: PAIR,
  3: [...PAIR, ...CENTRE],
  4: CORNERS,
  5: [...CORNERS, ...CENTRE],
  6: [...CORNERS, [LOW, MID], [HIGH, MID]],
  dot: CENTRE,
};
const RED = new Set(["C", "K", "10", "wild"]);
/** @type {Record<string, string>} */
const SPOKEN = { L: "left", C: "centre", R: "right", J: "Jack", Q: "Queen", K: "King", A: "Ace" };

/** @param {string} face */
export function faceName(face) {
  return SPOKEN[face] ?? face;
}

/** @param {string} face */
export function die(face) {
  const marks = PIPS[face]?.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.6 })) ?? [
    svg("text", { x: 20, y: 28.5 }, face === "wild" ? "W" : face),
  ];
  return svg(
    "svg",
    {
      class: RED.has(face) ? "die red" : "die",
      viewBox: "0 0 40 40",
      role: "img",
      "aria-label": faceName(face),
    },
    svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 }),
    ...marks,
  );
}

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
