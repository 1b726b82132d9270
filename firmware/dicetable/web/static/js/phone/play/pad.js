// Tapping in a throw: whole in LCR, and die by die in the other games.

/** @import { Child } from "../../common/types.js" */
/** @import { Game } from "../../wire.js" */

import { get, Refusal } from "../../common/api.js";
import { die, faceKeys, faceName } from "../../common/dice.js";
import { button, fill, h } from "../../common/dom.js";
import { actionButton } from "../../common/notices.js";
import { position, shownState } from "../../common/seen.js";
import { throwKeys } from "./throw-keys.js";

/**
 * Makes a move, as it would be typed.
 * @callback Play
 * @param {string} move
 * @param {number} [revision] By default, that of the position which the person has seen.
 * @returns {Promise<{ revision: number }>}
 */

/** The dice tapped in so far. They outlast every redrawing, until somebody makes a move. */
let entered = { at: "", faces: /** @type {string[]} */ ([]), touched: false };

/**
 * @param {Game} game
 * @param {Child} title
 * @param {Play} play
 * @param {Child} [beside] Goes next to the title.
 */
export function throwPad(game, title, play, beside) {
  const words = game.kept.length ? "Tap the dice that were thrown again" : title;
  const whole = Object.keys(game.meanings).length > 0;
  return [h(".row.spread", h("h2", words), beside), (whole ? throwKeys : dieByDie)(game, play)];
}

/** @param {Game} game @param {Play} play */
function dieByDie(game, play) {
  const at = JSON.stringify(position(shownState()));
  if (entered.at !== at) entered = { at, faces: [...game.kept], touched: false };
  const chosen = entered.faces;
  const slots = h(".dice");
  const enter = actionButton("Enter", () => play(chosen.join(" ")), ".primary");
  const keys = faceKeys("Faces", game.faces, (face) => edit(() => chosen.push(face)));

  /** @param {() => unknown} change */
  function edit(change) {
    change();
    entered.touched = true;
    const hadFocus = keys.contains(document.activeElement);
    draw();
    if (keys.disabled && hadFocus) enter.focus({ preventScroll: true });
  }

  function draw() {
    const lying = chosen.map((face, place) => {
      const label = { "aria-label": `Take back die ${place + 1}, ${faceName(face)}` };
      return button(die(face), () => edit(() => chosen.splice(place, 1)), ".face", label);
    });
    const empty = Array.from({ length: game.dice - chosen.length }, () => h("span.slot"));
    fill(slots, lying, empty);
    keys.disabled = !empty.length;
    // Untouched, a slip would spend a throw on the dice that already lie there.
    enter.disabled = !entered.touched || empty.length > 0;
  }

  /** Dice that were tapped in are a throw, even if they fell as before. @param {string} verb */
  async function stand(verb) {
    if (!entered.touched) return play(verb);
    if (chosen.length < game.dice) throw new Refusal("Tap in the rest of the dice first.");
    const { revision } = await play(chosen.join(" "));
    // The last throw of a turn stands by itself.
    if ((await get("/api/page")).game?.stand) await play(verb, revision);
  }

  draw();
  const verb = game.stand;
  if (game.dice <= 3) return [h(".row.spread", slots, enter), keys];
  return [
    slots,
    keys,
    h(".row.even", verb && actionButton("Stand", () => stand(verb), ".primary"), enter),
  ];
}
