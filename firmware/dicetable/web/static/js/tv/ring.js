// The players round the edge of the table, clockwise as they sit.

/** @import { Game, Round } from "../wire.js" */

import { h } from "../common/element.js";
import { fill, fitted, HEIGHT, hueOf, region, WIDTH } from "./stage.js";
import { smallDice } from "./throw.js";

const EDGE = 22;
const MOST_IN_A_PILE = 10;
/** For each size of party: the most that it holds, the seats along each long side, and a plate. */
const SIZES = [
  { most: 6, along: 3, width: 480, height: 160 },
  { most: 8, along: 4, width: 430, height: 152 },
  { most: 14, along: 5, width: 352, height: 140 },
  { most: 18, along: 6, width: 298, height: 126 },
  { most: 26, along: 8, width: 224, height: 112 },
  { most: 40, along: 11, width: 164, height: 92 },
];

/** The middle of each plate, clockwise from the top left. @param {number} count */
function layOut(count) {
  const size = SIZES.find(({ most }) => count <= most) || SIZES[SIZES.length - 1];
  const { along, width, height } = size;
  const sides = Math.max(0, count - 2 * along);
  const [top, right] = [Math.min(along, Math.ceil(count / 2)), Math.ceil(sides / 2)];
  const [bottom, left] = [count - sides - top, sides - right];
  const [x, y] = [EDGE + width / 2, EDGE + height / 2];
  /** @param {number} seats @param {number} start @param {number} end */
  const spread = (seats, start, end) =>
    Array.from({ length: seats }, (_, n) => start + ((end - start) * (n + 0.5)) / seats);
  const places = [
    ...spread(top, EDGE, WIDTH - EDGE).map((at) => [at, y]),
    ...spread(right, EDGE + height, HEIGHT - EDGE - height).map((at) => [WIDTH - x, at]),
    ...spread(bottom, WIDTH - EDGE, EDGE).map((at) => [at, HEIGHT - y]),
    ...spread(left, HEIGHT - EDGE - height, EDGE + height).map((at) => [x, at]),
  ];
  const room = [WIDTH - 2 * (EDGE + (sides ? width : 60)), HEIGHT - 2 * (EDGE + height)];
  return { width, height, places, room };
}

/** Only what is certain reads 0% or 100%. @param {number} chance @param {boolean} exact */
function percent(chance, exact) {
  if (chance < 0.01 && (chance > 0 || !exact)) return "<1%";
  return chance > 0.99 && (chance < 1 || !exact) ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @param {number} count @param {string} selector */
function pile(count, selector) {
  return Array.from({ length: Math.min(count, MOST_IN_A_PILE) }, () => h(selector));
}

/** What lies before a player: chips, secret dice face down, or the dice that they have shown. */
function drawHolding(/** @type {ReturnType<typeof holding>} */ { count, unit, faceDown, shown }) {
  if (unit === "chips") return [h("b.count", count), h("span.pile", pile(count, "i"))];
  const lives = unit === "lives" && h("b.lives", count);
  return [lives, shown ? smallDice(shown) : h("span.face-down", pile(faceDown, "i"))];
}

/** @param {Game} game @param {number} seat @param {Round | null} round */
function holding(game, seat, round) {
  const hand = round && round.hands.find((one) => one.seat === seat);
  const [count, faceDown] = [game.seats[seat].standing, game.face_down[seat] || 0];
  return { count, unit: game.unit, faceDown, shown: hand ? hand.faces : null };
}

/** @param {string} name @param {number} seat @param {number[]} place */
function plate(name, seat, [x, y]) {
  const held = region(".held", drawHolding);
  const [chance, bar, badge] = [h("span.chance"), h("i.bar"), h("b.badge")];
  const style = { "--hue": hueOf(seat), "--x": `${x}px`, "--y": `${y}px` };
  const inside = h(".inside", bar, fitted(".name", h("bdi", name)), held, chance);
  return Object.assign(h("li.plate", style, inside, badge), { held, chance, bar, badge });
}

export function ring() {
  const element = h("ol.ring", { "aria-label": "The players" });
  /** @type {Map<number, ReturnType<typeof plate>>} */
  let plates = new Map();
  let [seated, room] = ["", [WIDTH, HEIGHT]];

  /** @param {Game} game */
  function seatEverybody({ order, seats }) {
    const layout = layOut(order.length);
    element.style.setProperty("--width", `${layout.width}px`);
    element.style.setProperty("--height", `${layout.height}px`);
    element.classList.toggle("crowded", layout.width < 250);
    plates = new Map(order.map((n, at) => [n, plate(seats[n].name, n, layout.places[at])]));
    fill(element, [...plates.values()]);
    room = layout.room;
  }

  /**
   * Gives the width and height that are left in the middle.
   * @param {Game} game
   * @param {Map<number, number>} gains What the last move did to each seat.
   */
  function show(game, gains) {
    const seating = JSON.stringify([game.order, game.seats.map(({ name }) => name)]);
    if (seating !== seated) seatEverybody(game);
    seated = seating;
    const round = game.last_round || game.round;
    for (const [seat, one] of plates) {
      const { out, standing } = game.seats[seat];
      const gain = gains.get(seat) || 0;
      const mark = round && round.marked === seat ? round.mark : "";
      one.held.show(holding(game, seat, round));
      one.classList.toggle("next", seat === game.turn);
      one.classList.toggle("empty", (out || !standing) && !gain && !mark);
      one.classList.toggle("in-reach", game.decider !== null && game.decider.seat === seat);
      one.badge.textContent = gain ? `${gain > 0 ? "+" : "−"}${Math.abs(gain)}` : mark;
      one.badge.classList.toggle("gain", gain > 0);
    }
    return room;
  }

  /** @param {number[] | null} chances By seat. @param {boolean} exact */
  function showChances(chances, exact) {
    const best = chances ? Math.max(...chances) : 0;
    for (const [seat, one] of plates) {
      const chance = (chances && chances[seat]) || 0;
      one.chance.textContent = chances ? percent(chance, exact) : "";
      one.bar.style.transform = `scaleX(${chance / Math.max(best, 3 / plates.size, 0.01)})`;
    }
  }
  return { element, show, showChances, plateOf: (/** @type {number} */ seat) => plates.get(seat) };
}
