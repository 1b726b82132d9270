// The felt: whose turn it is, the pot, and how everybody stands.

/** @import { Game, Odds, PageState } from "../../wire.js" */

import { fortunes, headline, prize } from "../../common/commentary.js";
import { h, part, textPart } from "../../common/dom.js";
import { chipFlights } from "./chips.js";
import { countdown } from "./countdown.js";
import { seatList } from "./seats.js";

export function board() {
  const terms = part("p.terms", drawTerms);
  const who = part(".who", drawWho);
  const pot = part(".pot", drawPot);
  const lines = part("p.lines", drawLines);
  const moment = textPart("p.moment");
  const clock = countdown();
  const seats = seatList();
  const strip = h(".strip", terms, clock.element);
  const middle = h(".middle", strip, h(".turn", who, pot, lines), moment);
  const element = h("section.felt", { "aria-label": "Scoreboard" }, middle, seats.element);
  const flights = chipFlights(element, (seat) => seats.at(seat) ?? pot);

  /** @param {PageState} state @param {Game} game @param {Odds | null} odds */
  function show(state, game, odds) {
    const { plan, paused } = state;
    element.classList.toggle("won", Boolean(game.result));
    const money = plan?.stake_text && `${plan.stake_text} ${plan.coins ? "in cash" : "on the tab"}`;
    terms.show(game.title, [money || "", ...game.terms]);
    who.show(headline(game, paused), !game.result);
    pot.show(prize(game), game.antes && !game.result, game.rounds);
    moment.show(game.decider?.needs ?? (state.change ? "" : fortunes(game)[0]));
    lines.show([...game.lines, game.key ?? ""].filter(Boolean));
    seats.show(element, state, game, odds);
    clock.show(state);
    // Once all else is drawn, which may move the pot.
    queueMicrotask(() => flights.show(state));
  }
  return { element, seats: seats.element, show };
}

/** @param {string[]} lines */
function drawLines(lines) {
  return lines.map((line) => h("span", line));
}

/** @param {string} title @param {string[]} terms */
function drawTerms(title, terms) {
  return [h("b", title), terms.filter(Boolean).map((term) => [" · ", h("span", term)])];
}

/** @param {{ name: string, detail: string }} headline @param {boolean} playing */
function drawWho({ name, detail }, playing) {
  // Sized to fit on two lines, broken between words.
  const letters = Math.max(name.length / 1.6, ...name.split(" ").map((word) => word.length));
  return [
    playing && h("span.eyebrow", "Next"),
    h("bdi.name", { "--letters": letters, "--length": name.length }, name),
    h("span.detail", detail),
  ];
}

/**
 * @param {ReturnType<typeof prize>} prize
 * @param {boolean} antes The figure counts something other than the money.
 * @param {number | null} rounds How many were agreed, where the figure is the round.
 */
function drawPot({ label, figure: number, worth }, antes, rounds) {
  const figure = rounds ? `${number}/${rounds}` : number;
  const chip = h(".prize", { "--digits": figure.length }, h("span", label), h("b", figure));
  return [chip, worth && h("b.worth", antes ? `For ${worth}` : worth)];
}
