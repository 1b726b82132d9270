// The felt: whose turn it is, the pot, and how everybody stands.

/** @import { Game, Odds, PageState } from "../../wire.js" */

import { h, part } from "../../common/dom.js";
import { counted, listed } from "../../common/words.js";
import { chipFlights } from "./chips.js";
import { countdown } from "./countdown.js";
import { seatList } from "./seats.js";

/**
 * Whose turn it is and what they do, or who won.
 * @param {Game} game
 * @param {boolean} paused
 */
export function headline(game, paused) {
  if (game.result) {
    const winners = game.result.winners.map((seat) => game.seats[seat].name);
    return { name: listed(winners, 4) || "Nobody", detail: winners.length > 1 ? "win" : "wins" };
  }
  const name = game.turn === null ? game.title : game.seats[game.turn].name;
  if (paused) return { name, detail: "waits: play is paused" };
  if (game.kept.length) return { name, detail: "throws again or stands" };
  if (!game.dice) return { name, detail: "to play" };
  return { name, detail: `${game.asks ? "shows" : "throws"} ${counted(game.dice, "dice")}` };
}

/** A won pot has been paid out, but it is still the figure to show. @param {Game} game */
export function prize({ prize_label: label, prize: figure, prize_text: worth, result, antes }) {
  return result?.pot && !antes
    ? { label: "Pot won", figure: result.pot, worth }
    : { label, figure, worth };
}

export function board() {
  const terms = part("p.terms", drawTerms);
  const who = part(".who", drawWho);
  const pot = part(".pot", drawPot);
  const lines = part("p.lines", (/** @type {string[]} */ all) =>
    all.map((line) => h("span", line)),
  );
  const clock = countdown();
  const seats = seatList();
  const middle = h(".middle", h(".strip", terms, clock.element), h(".turn", who, pot, lines));
  const element = h("section.felt", { "aria-label": "Scoreboard" }, middle, seats.element);
  const flights = chipFlights(element, (seat) => seats.at(seat) ?? pot);

  /** @param {PageState} state @param {Game} game @param {Odds | null} odds */
  function show(state, game, odds) {
    const { plan, paused } = state;
    element.classList.toggle("won", Boolean(game.result));
    const money = plan?.stake_text && `${plan.stake_text} ${plan.coins ? "in cash" : "on the tab"}`;
    terms.show(game.title, [money || "", ...game.terms]);
    who.show(headline(game, paused), !game.result);
    pot.show(prize(game), game.antes && !game.result);
    lines.show([...game.lines, game.key ?? ""].filter(Boolean));
    seats.show(element, state, game, odds);
    clock.show(state);
    // Once all else is drawn, which may move the pot.
    queueMicrotask(() => flights.show(state));
  }
  return { element, middle, seats: seats.element, show };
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
 */
function drawPot({ label, figure, worth }, antes) {
  const chip = h(".prize", { "--digits": String(figure).length }, h("span", label), h("b", figure));
  return [chip, worth && h("b.worth", antes ? `For ${worth}` : worth)];
}
