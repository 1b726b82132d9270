// Poker Dice: everybody's hand this round, whose is to beat, and the dice of the turn under way.

/** @import { Game, Move, PageState, Round } from "../wire.js" */

import { h } from "../common/element.js";
import { ribbon, terms, turn } from "./parts.js";
import { fitted, hueOf, region } from "./stage.js";
import { smallDice, thrownDice } from "./throw.js";

const BOARD_HEIGHT = 790;
const TALLEST_ROW = 150;

export function contestScene() {
  const [heading, who, news] = [terms(), turn(), ribbon()];
  const title = region(".round", (/** @type {string} */ name, /** @type {string} */ worth) => [
    fitted("h1", name),
    worth && h("b.worth", `For ${worth}`),
  ]);
  const board = region("ol.hands", drawHands);
  const last = region(".last", drawLast);
  const side = h(".side", who.element, last);
  const element = h("section.contest", title, heading.element, board, side, news.element);

  /** @param {PageState} state */
  function show(state) {
    const game = /** @type {Game} */ (state.game);
    const round = /** @type {Round} */ (game.last_round || game.round);
    const thrown = [...state.recent].reverse().find((move) => move.faces.length > 0);
    const height = Math.min(TALLEST_ROW, BOARD_HEIGHT / game.order.length);
    element.style.setProperty("--row", `${height}px`);
    element.classList.toggle("tense", Boolean(game.decider));
    title.show(round.title, game.prize_text);
    heading.show(state, game);
    board.show(game.order.map((seat) => rowOf(game, round, seat)));
    who.show(state, game);
    last.show(thrown, game.lines);
    news.show(state, game);
  }
  return { element, show };
}

/** @param {Game} game @param {Round} round @param {number} seat */
function rowOf(game, round, seat) {
  const { name, standing, out } = game.seats[seat];
  const hand = round.hands.find((one) => one.seat === seat);
  const resting = game.safe.includes(seat) ? "safe" : out ? "out" : "";
  const mark = round.marked === seat ? round.mark : hand ? "" : resting;
  return { seat, name, standing, hand, mark, next: seat === game.turn, unit: game.unit };
}

/** @param {ReturnType<typeof rowOf>[]} rows */
function drawHands(rows) {
  return rows.map(({ seat, name, standing, hand, mark, next, unit }) =>
    h(
      `li${next ? ".next" : ""}${mark ? (hand ? ".marked" : ".resting") : ""}`,
      { "--hue": hueOf(seat) },
      fitted(".name", h("bdi", name)),
      hand
        ? smallDice(hand.faces)
        : h(
            "span.small-dice.to-come",
            [1, 2, 3, 4, 5].map(() => h("i")),
          ),
      fitted(".hand", hand && hand.name, hand && !hand.final && "…"),
      h("span.mark", mark && h("b", mark)),
      h("b.score", { title: unit }, standing),
    ),
  );
}

/** @param {Move | undefined} move @param {string[]} lines */
function drawLast(move, lines) {
  return [
    fitted("p.said", lines.join(" · ")),
    move && [fitted("h3", `${move.who} threw`), thrownDice(move, {})],
  ];
}
