// The story of a night. The charts are the table's own, the same as in the page to take home.

/** @import { Story } from "../../wire.js" */

import { card, h } from "../../common/dom.js";
import { capital } from "../../common/words.js";
import { drawPlacings } from "../finale.js";

/** @param {Story} story */
export function drawStory({ placings, running, highlights, games, fairness }) {
  const open = fairness.some(({ verdict }) => verdict === "suspect");
  return [
    placings.some(({ award }) => award) && card("Awards", drawPlacings(placings)),
    highlights.length > 0 && h(".highlights", highlights.map(highlight)),
    running && card("Game by game", chart(running)),
    games.length > 0 && card("The games", h("div", [...games].reverse().map(game))),
    fairness.length > 0 &&
      h(
        "section.card.folded",
        h("details", { open }, h("summary", "Are these dice fair?"), fairness.map(verdict)),
      ),
  ];
}

/** @param {Story["highlights"][number]} highlight */
function highlight({ title, who, what, game: number }) {
  return card(title, h("p.big", who), h("p.quiet", `${capital(what)}, in game ${number}`));
}

/** @param {Story["fairness"][number]} dice */
function verdict(dice) {
  return [
    h("h3", dice.title),
    chart(dice.chart),
    h("p.quiet", `${dice.text} The dashes mark a fair share.`),
  ];
}

/** @param {Story["games"][number]} game @param {number} place */
function game({ number, title, outcome, unit, chart: drawing }, place) {
  return h(
    "details.game",
    { open: place === 0 },
    h("summary", `${number}. ${title}: ${outcome}`),
    chart(drawing),
    h("p.quiet", `${capital(unit)} after each move`),
  );
}

/**
 * The table has escaped every name in it, and the page's policy runs no script.
 * @param {string} drawing
 */
function chart(drawing) {
  const svg = new DOMParser().parseFromString(drawing, "text/html").querySelector("svg");
  return h("div", { translate: "no" }, svg);
}
