// The story of a night. The charts are the table's own, the same as in the page to take home.

import { card, h } from "../common/dom.js";
import { capital } from "../common/words.js";

export function drawStory({ running, highlights, games, fairness }) {
  return [
    highlights.length > 0 && h(".highlights", highlights.map(highlight)),
    running && card("Game by game", chart(running)),
    fairness.length > 0 && card("Are these dice fair?", fairness.map(verdict)),
    games.length > 0 && card("The games", h("div", [...games].reverse().map(game))),
  ];
}

function highlight({ title, who, what, game: number }) {
  return h(
    "section.card",
    h("h2", title),
    h("p.big", who),
    h("p.quiet", `${capital(what)}, in game ${number}`),
  );
}

function verdict(dice) {
  return [
    h("h3", dice.title),
    chart(dice.chart),
    h("p.quiet", `${dice.text} The dashes mark a fair share.`),
  ];
}

function game({ number, title, outcome, unit, chart: drawing }, place) {
  return h(
    "details.game",
    { open: place === 0 },
    h("summary", `${number}. ${title}: ${outcome}`),
    chart(drawing),
    h("p.quiet", `${capital(unit)} after each move`),
  );
}

/** The table has escaped every name in it, and the page's policy would run no script anyway. */
function chart(drawing) {
  return new DOMParser().parseFromString(drawing, "text/html").querySelector("svg");
}
