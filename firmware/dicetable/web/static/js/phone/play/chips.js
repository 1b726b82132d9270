// Chips that cross the felt as they change hands.

/** @import { PageState } from "../../wire.js" */

import { newChange, newMove } from "../../common/commentary.js";
import { h } from "../../common/dom.js";

const FLIGHT_MS = 900;
const APART_MS = 140;
/** A pot of a hundred chips is shown as a stream of this many. */
const MOST_CHIPS = 10;
/** In place of a seat: where bought chips come from, which is nowhere on the felt. */
const BANK = -2;

/**
 * @param {HTMLElement} felt
 * @param {(seat: number) => HTMLElement} placeOf A seat's element, or else the pot's.
 */
export function chipFlights(felt, placeOf) {
  /** @type {PageState | undefined} */
  let before;

  /** @param {HTMLElement} place */
  function centreOf(place) {
    const [box, origin] = [place.getBoundingClientRect(), felt.getBoundingClientRect()];
    return `${box.x + box.width / 2 - origin.x}px ${box.y + box.height / 2 - origin.y}px`;
  }

  /** @param {string} from @param {string} to @param {number} delay */
  function fly(from, to, delay) {
    const chip = h("i.flying", { "aria-hidden": true });
    felt.append(chip);
    const path = { translate: [from, to], scale: [0.8, 1.5, 0.8], opacity: [0, 1, 1, 1, 1, 0] };
    const flight = chip.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
    flight.onfinish = () => chip.remove();
  }

  /** @param {PageState} state */
  function show(state) {
    const transfers = before ? newTransfers(before, state) : [];
    before = state;
    if (document.hidden || matchMedia("(prefers-reduced-motion)").matches) return;
    const flights = transfers.flatMap(({ source, target, chips }) => {
      if (source === BANK || target === BANK) return [];
      const ends = [placeOf(source), placeOf(target)];
      const onTheFelt = ends.every((place) => felt.contains(place));
      return onTheFelt ? Array(Math.min(chips, MOST_CHIPS)).fill(ends.map(centreOf)) : [];
    });
    for (const [order, [from, to]] of flights.slice(0, 2 * MOST_CHIPS).entries())
      fly(from, to, order * APART_MS);
  }
  return { show };
}

/**
 * What changed hands between two states.
 * @param {PageState} before
 * @param {PageState} state
 */
function newTransfers(before, state) {
  const change = newChange(before, state);
  return (change ?? newMove(before, state))?.seat_transfers ?? [];
}
