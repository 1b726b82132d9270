// A guest's card: whom this phone throws for, whose turn it is, and tapping in their throw.

/** @import { Game, PageState } from "../../wire.js" */
/** @import { Play } from "./pad.js" */

import { post } from "../../common/api.js";
import { button, h, part, textPart } from "../../common/dom.js";
import { actionButton } from "../../common/notices.js";
import { position, revisionFor, shownState } from "../../common/seen.js";
import { counted, listed } from "../../common/words.js";
import { addName, pickSeats, takeSeats } from "../people/guest-seats.js";
import { askInTurn } from "./offers.js";
import { throwPad } from "./pad.js";

/** @type {Play} */
const play = (move, revision = revisionFor(position)) =>
  post("/api/guest/move", { move }, revision);

/** Whether this guest's phone is to enter the move that is due. @param {PageState} state */
export function isMyTurn({ role, game, guests, you, paused }) {
  if (role === "host" || !guests.on || paused || !game || game.turn === null) return false;
  // Secret dice are bid on aloud, so there is nothing to enter before a call.
  if (game.secret && !game.dice) return false;
  return you.next || you.people.includes(game.seats[game.turn].id);
}

export function guestCard() {
  const note = textPart("p.warning");
  note.role = "status";
  const turn = part(".stack", drawTurn);
  const waiting = part(".stack", drawWaiting);
  const element = h("section.card.entry.guest", note, turn, waiting);

  /** @param {PageState} state */
  function show(state) {
    const { role, game, guests, you } = state;
    const [due, inPlay] = [isMyTurn(state), Boolean(game && !game.result)];
    element.hidden = role === "host" || (inPlay && !guests.on && !you.asking);
    if (element.hidden) return;
    // Whoever had scrolled down to the seats finds the keys in view when their turn comes.
    if (due && !element.classList.contains("due")) scrollTo(0, 0);
    element.classList.toggle("due", due);
    note.show(you.note);
    turn.show(due ? game : null, !you.next && you.people.length === 1, position(state));
    waiting.show(!due, describeSeats(state), you.asking, guests.on && Boolean(game));
  }
  return { element, show };
}

/**
 * @param {Game | null} game
 * @param {boolean} alone Whether this phone has only the one seat.
 * @param {unknown} _position A move from another phone starts the keys afresh.
 */
function drawTurn(game, alone, _position) {
  if (!game || game.turn === null) return null;
  const { name } = game.seats[game.turn];
  const whose = alone ? `Your turn, ${name}` : `${name}’s turn`;
  // Dice that are due beside a question are shown after a call, and not thrown.
  const title = game.asks ? `${name}, show your dice` : whose;
  if (game.dice) return throwPad(game, title, play, changeButton());
  const heading = h(".row.spread", h("h2", whose), changeButton());
  return [heading, game.asks?.verb === "steal" && askInTurn(game.asks, play)];
}

/**
 * @param {boolean} wanted
 * @param {string | null} seats Whom this phone throws for, in a sentence.
 * @param {boolean} asking
 * @param {boolean} pickable Whether there are seats to pick from.
 */
function drawWaiting(wanted, seats, asking, pickable) {
  if (asking) {
    const withdraw = () => takeSeats(shownState().you.people, shownState().you.next);
    const words = h("p", { role: "status" }, "Waiting for the host to agree…");
    return h(".row.spread", words, actionButton("Cancel", withdraw, ".small"));
  }
  if (!wanted) return null;
  if (seats) return h(".row.spread", h("p", h("b", seats)), pickable && changeButton());
  if (!pickable)
    return [h("p", "Playing in the next game?"), button("Add your name", addName, ".primary")];
  return [
    h("p", "Out of reach of the tray? Throw where you sit, and tap your dice in here."),
    button("Pick your seat", pickSeats, ".primary"),
  ];
}

function changeButton() {
  return button("Change", pickSeats, ".small", { "aria-label": "Change seats" });
}

/** @param {PageState} state */
function describeSeats({ game, guests, you }) {
  if (you.next) return "This phone throws for whoever is next.";
  const names = you.people.map((id) => guests.names[guests.seated.indexOf(id)]);
  if (names.length !== 1) return names.length ? `You throw for ${listed(names)}.` : null;
  const seat = game?.seats.find(({ id }) => id === you.people[0]);
  if (!game || game.result) return `You are ${names[0]}.`;
  if (!seat || seat.out) return `You are ${names[0]}, and not in this game.`;
  return `You are ${names[0]}, with ${counted(seat.standing, game.unit)}.`;
}
