// Tapping in a throw, die by die.

/** @import { Child } from "../../common/types.js" */
/** @import { Game } from "../../wire.js" */

import { get, Refusal } from "../../common/api.js";
import { die, faceKeys, faceName } from "../../common/dice.js";
import { button, fill, h } from "../../common/dom.js";
import { actionButton } from "../../common/notices.js";

/**
 * Makes a move, as it would be typed.
 * @callback Play
 * @param {string} move
 * @param {number} [revision] By default, the one that the person has seen.
 * @returns {Promise<{ revision: number }>}
 */

/**
 * @param {Game} game
 * @param {string} title
 * @param {Play} play
 * @param {Child} [beside] Goes next to the title.
 */
export function throwPad(game, title, play, beside) {
  const chosen = [...game.kept];
  let touched = false;
  const slots = h(".dice");
  const enter = actionButton("Enter", () => play(chosen.join(" ")), ".primary");
  const keys = faceKeys("Faces", game.faces, (face) => edit(() => chosen.push(face)));

  /** @param {() => unknown} change */
  function edit(change) {
    change();
    touched = true;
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
    enter.disabled = !touched || empty.length > 0;
  }

  /** Dice that have been tapped in count first. @param {string} verb */
  async function stand(verb) {
    if ([...chosen].sort().join() === [...game.kept].sort().join()) return play(verb);
    if (chosen.length < game.dice) throw new Refusal("Tap in the rest of the dice first.");
    const { revision } = await play(chosen.join(" "));
    // The last throw of a turn stands by itself.
    if ((await get("/api/page")).game?.stand) await play(verb, revision);
  }

  draw();
  const verb = game.stand;
  const heading = h(
    ".row.spread",
    h("h2", game.kept.length ? "Tap the dice that were thrown again" : title),
    beside,
  );
  if (game.dice <= 3) return [heading, h(".row.spread", slots, enter), keys];
  return [
    heading,
    slots,
    keys,
    h(".row.even", verb && actionButton("Stand", () => stand(verb), ".primary"), enter),
  ];
}
