// A throw's dice: drawn at once, and then the real ones, cut from the tray's picture.

/** @import { Game, Move } from "../wire.js" */

import { h } from "../common/element.js";
import { die, faceName } from "../common/faces.js";
import { get, pictureAddress } from "./link.js";

/** @type {Record<string, string>} */
const MEANS = { L: "left", C: "pot", R: "right", dot: "keep", wild: "wild" };

/** @type {{ asked: string, addresses: Promise<string[]> }} */
let latest = { asked: "", addresses: Promise.resolve([]) };

/** @param {Move} move */
function realDice({ id, faces }) {
  const asked = `${id} ${faces}`;
  if (latest.asked !== asked) {
    latest.addresses.then((old) => setTimeout(() => old.forEach(URL.revokeObjectURL), 1000));
    const answer = get("/api/show/dice", { entry: String(id) });
    latest = {
      asked,
      addresses: answer.then((real) => (real ? real.dice.map(pictureAddress) : [])),
    };
  }
  return latest.addresses;
}

/** @param {Move} move @param {Game["meanings"]} meanings */
export function thrownDice(move, meanings) {
  const dice = move.shown.map((face, place) => {
    const means = meanings[move.faces[place]];
    const caption = MEANS[means];
    return h(
      ".thrown-die",
      { "--place": place, "data-means": means },
      h(".lens", die(face)),
      h("b.caption", { hidden: !caption }, caption || faceName(face)),
    );
  });
  if (move.picture)
    realDice(move).then((addresses) => {
      for (const [place, src] of addresses.entries()) {
        const [lens, caption] = dice[place].children;
        const picture = h("img", { src, alt: "" });
        picture.onload = () => {
          lens.append(picture);
          caption.removeAttribute("hidden");
        };
      }
    });
  return h(".thrown", dice);
}

/** @param {string[]} faces */
export function smallDice(faces) {
  return h("span.small-dice", faces.map(die));
}
