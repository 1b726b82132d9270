// Die faces, drawn and spoken. The television imports this, so it keeps to Chromium 79.

import { svg } from "./element.js";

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
  return SPOKEN[face] || face;
}

/** @param {string} face */
export function die(face) {
  const marks = PIPS[face]
    ? PIPS[face].map(([cx, cy]) => svg("circle", { cx, cy, r: 3.6 }))
    : [svg("text", { x: 20, y: 28.5 }, face === "wild" ? "W" : face)];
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
