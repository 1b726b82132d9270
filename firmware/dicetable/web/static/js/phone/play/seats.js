// How everybody stands.

/** @import { Game, Odds, PageState, SeatTransfer } from "../../wire.js" */

import { fill, h } from "../../common/dom.js";
import { fittedNames } from "../../common/names.js";
import { counted } from "../../common/words.js";

/** More would not be told apart at a glance, and the number says it better. */
const MOST_TOKENS = 12;
/** With more players than this, a seat is only a name and a number. */
const MOST_IN_FULL = 10;

/** @param {number} players */
function sizeOf(players) {
  if (players <= 4) return "few";
  if (players <= MOST_IN_FULL) return "party";
  return players <= 24 ? "crowd" : "hall";
}

export function seatList() {
  const element = h("ol.seats");
  /** @type {Map<number, ReturnType<typeof seatItem>>} */
  let items = new Map();
  let seating = "";

  /**
   * Only a change of players makes new elements.
   * @param {HTMLElement} felt
   * @param {Game} game
   */
  function seatEverybody(felt, game) {
    const { order } = game;
    const names = fittedNames(game.seats.map(({ name }) => name));
    items = new Map(order.map((seat) => [seat, seatItem(names[seat])]));
    fill(
      element,
      [...items.values()].map((item) => item.element),
    );
    felt.dataset.size = sizeOf(order.length);
    element.dataset.size = sizeOf(order.length);
    element.classList.toggle("crowded", order.length > MOST_IN_FULL);
    element.style.setProperty("--players", String(order.length));
  }

  /**
   * @param {HTMLElement} felt
   * @param {PageState} state
   * @param {Game} game
   * @param {Odds | null} odds
   */
  function show(felt, state, game, odds) {
    const seated = JSON.stringify([game.order, game.seats.map(({ name }) => name)]);
    if (seated !== seating) seatEverybody(felt, game);
    seating = seated;
    const last = state.recent.at(-1);
    const transfers = (state.change ?? last)?.seat_transfers ?? [];
    for (const [seat, item] of items) {
      const { standing, out } = game.seats[seat];
      item.show({
        standing,
        unit: game.unit,
        gain: gainOf(seat, transfers),
        chance: odds?.win && !out ? percent(odds.win[seat], odds.exact) : "",
        marks: {
          next: seat === game.turn,
          threw: !state.change && seat === last?.seat,
          winner: game.result?.winners.includes(seat) ?? false,
          empty: game.unit === "chips" && !standing,
          out,
        },
      });
    }
  }
  return { element, show, at: (/** @type {number} */ seat) => items.get(seat)?.element };
}

/** @param {number} seat @param {SeatTransfer[]} transfers */
function gainOf(seat, transfers) {
  let gain = 0;
  for (const { source, target, chips } of transfers) {
    if (target === seat) gain += chips;
    if (source === seat) gain -= chips;
  }
  return gain;
}

/**
 * With forty players most chances are small, and need a decimal.
 * @param {number} chance
 * @param {boolean | null} exact
 */
function percent(chance, exact) {
  return `${exact ? "" : "≈"}${(100 * chance).toFixed(chance && chance < 0.0995 ? 1 : 0)}%`;
}

/**
 * @typedef {object} Standing
 * @property {number} standing
 * @property {string} unit
 * @property {number} gain Chips gained by the last move.
 * @property {string} chance
 * @property {Record<string, boolean>} marks Its classes.
 */

/** @param {HTMLElement} name */
function seatItem(name) {
  const element = h("li");
  let drawn = "";

  /** @param {Standing} facts */
  function show(facts) {
    if (JSON.stringify(facts) === drawn) return;
    drawn = JSON.stringify(facts);
    const { standing, unit, gain, chance, marks } = facts;
    for (const [mark, on] of Object.entries(marks)) element.classList.toggle(mark, on);
    element.ariaCurrent = marks.next ? "true" : null;
    const tokens = Array.from({ length: standing <= MOST_TOKENS ? standing : 0 }, () => h("i"));
    const unspoken = { "aria-hidden": true };
    fill(
      element,
      name,
      h("b.standing", unspoken, standing),
      h("span.unseen", `: ${counted(standing, unit)}${marks.out ? ", out" : ""}`),
      h("span.tokens", { "data-unit": unit }, tokens),
      chance && h("span.chance", chance),
      gain !== 0 &&
        h(gain > 0 ? "b.moved.gained" : "b.moved", unspoken, gain > 0 ? `+${gain}` : `−${-gain}`),
    );
  }
  return { element, show };
}
