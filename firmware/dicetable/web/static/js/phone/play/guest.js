// A guest's own seat: picking it, hearing that it is their turn, and tapping in their throw.

/** @import { Game, PageState, Seat } from "../../wire.js" */
/** @import { Play } from "./pad.js" */

import { post } from "../../common/api.js";
import { button, h, part } from "../../common/dom.js";
import { actionButton, liveSheet } from "../../common/notices.js";
import { counted, inOrder } from "../../common/words.js";
import { askInTurn } from "./offers.js";
import { throwPad } from "./pad.js";

/** The seat number that this device throws for just now, or -1. @param {PageState} state */
function mySeat({ game, you }) {
  return game?.seats.findIndex((seat) => you.people.includes(seat.id)) ?? -1;
}

/** @param {PageState} state */
export function isMyTurn(state) {
  return !state.paused && !state.game?.result && state.game?.turn === mySeat(state);
}

export function guestCard() {
  const element = part("section.card.entry.guest", drawGuest);

  /** @param {Game} game @param {number} seat @param {boolean} myTurn @param {number} _revision */
  function drawGuest(game, seat, myTurn, _revision) {
    if (seat < 0) return drawPicking();
    const { name, standing } = game.seats[seat];
    const leave = actionButton("Not me", release, ".small");
    if (!myTurn) {
      const holding = h(
        "p",
        h("b", "You are ", h("bdi", name)),
        `, with ${counted(standing, game.unit)}.`,
      );
      return [
        h(".row.spread", holding, leave),
        h("p.quiet", "Keep this page open: it says when it is your turn."),
      ];
    }
    const heading = h(".row.spread", h("p.big", "Your turn, ", h("bdi", name)), leave);
    if (game.dice) return [heading, throwPad(game, "Throw, then tap in your dice", play)];
    return [heading, game.asks?.verb === "steal" && askInTurn(game.asks, play)];
  }

  function drawPicking() {
    const choose = () => liveSheet("Which seat is yours?", freeSeats, drawSeats);
    return [
      h("p", "Out of reach of the tray? Throw where you sit, and tap your dice in here."),
      h(".row.even", button("Pick your seat", choose, ".primary")),
    ];
  }

  /** @param {Seat[]} seats @param {() => void} close */
  function drawSeats(seats, close) {
    const buttons = seats.map((seat) => actionButton(seat.name, () => claim(seat).then(close)));
    return [
      h(".answers", buttons),
      h("p.quiet", "Not listed? Ask the host to seat you, or to free your seat."),
    ];
  }

  /** @param {Seat} seat */
  function claim({ id }) {
    return post("/api/guest/seats", { people: [id] }, null);
  }

  function release() {
    return post("/api/guest/seats", {}, null);
  }

  /** @type {Play} */
  const play = (move, revision) => post("/api/guest/move", { move }, revision);

  /** @param {PageState} state */
  function show(state) {
    const { role, game, guests, revision } = state;
    const offered = role !== "host" && guests.on;
    if (game && offered) element.show(game, mySeat(state), isMyTurn(state), revision);
    element.hidden = !offered;
    element.classList.toggle("due", isMyTurn(state));
  }
  return { element, show };
}

/** @param {PageState} state */
function freeSeats({ game, guests }) {
  return inOrder(game?.seats.filter(({ id, out }) => !out && !guests.seated.includes(id)) ?? []);
}
