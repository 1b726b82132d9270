// What the virtual tray seldom needs: other dice, a wrong number of them, faces for teaching, a hand.

import { get } from "../common/api.js";
import { die, faceName } from "../common/dice.js";
import { button, field, h, part, select } from "../common/dom.js";
import { complain } from "../common/notices.js";
import { KINDS } from "../common/words.js";

const LAID = 5;

export function extraControls(arrange, state) {
  const chosen = { kind: null, count: null };
  const faces = part(".dice", drawFaces);
  const hand = button("Cover with a hand", cover);
  let known = {};

  function kind() {
    return chosen.kind ?? state().game?.kind ?? state().tray.kind;
  }

  function cover() {
    arrange("lay", () => ({
      keep: state().tray.dice.map((_, place) => place),
      hand: !state().tray.hand,
    }));
  }

  function drawFaces(of, list = []) {
    const lay = (face) => arrange("lay", () => ({ kind: of, faces: Array(LAID).fill(face) }));
    return list.map((face) =>
      button(die(face), () => lay(face), ".face", { "aria-label": `Lay out ${faceName(face)}` }),
    );
  }

  function show() {
    faces.show(kind(), known[kind()]);
    hand.setAttribute("aria-pressed", state().tray.hand);
  }

  get("/api/games").then((catalogue) => show((known = catalogue.faces)), complain);
  const counts = [1, 2, 3, 4, 5, 6].map((count) => [count, count]);
  const element = h(
    "details.extras",
    h("summary", "More ways to try it"),
    h(
      ".row",
      field(
        "Dice",
        select([["", "Those in play"], ...Object.entries(KINDS)], "", (name) =>
          show((chosen.kind = name || null)),
        ),
      ),
      field(
        "How many",
        select(
          [["", "As many as are due"], ...counts],
          "",
          (count) => (chosen.count = Number(count) || null),
        ),
      ),
      hand,
    ),
    h(".field", h("span", "Lay out one face, to teach it"), faces),
  );
  return { element, show, choices: () => chosen };
}
