// A guest chooses whom their phone throws for: one seat, several, or whoever is next.

/** @import { PageState, Person } from "../../wire.js" */

import { post, Refusal } from "../../common/api.js";
import { button, h, toggle } from "../../common/dom.js";
import { actionButton, askText, formSheet, liveSheet } from "../../common/notices.js";
import { shownState } from "../../common/seen.js";
import { inOrder } from "../../common/words.js";

/** Gives up any other seats that this phone had. @param {readonly number[]} people */
export function takeSeats(people, next = false) {
  return post("/api/guest/seats", { people: [...people], next }, null);
}

export function addName() {
  askText("Add your name", "Name", "", (name) =>
    post("/api/guest/seats", { people: [], name }, null),
  );
}

export function pickSeats() {
  /** @param {PageState} state */
  const facts = (state) => ({
    seats: inOrder(openSeats(state)),
    seated: state.you.next || state.you.people.length > 0,
  });
  liveSheet("Which seat is yours?", facts, ({ seats, seated }, close) => {
    /** @param {string} label @param {number[]} people */
    const take = (label, people, next = false) =>
      actionButton(label, () => takeSeats(people, next).then(close));
    /** @param {string} label @param {() => void} open */
    const goOn = (label, open) => button(label, () => [close(), open()]);
    return [
      h(
        ".answers",
        seats.map(({ id, name }) => take(name, [id])),
      ),
      h("h3", "For one end of the table"),
      h(".answers.wide", goOn("Several seats…", pickSeveral), take("Whoever is next", [], true)),
      h("p.quiet", "Not listed? Add your name, or ask the host to free your seat."),
      h(".answers.wide", goOn("Add your name", addName), seated && take("Only watch", [])),
    ];
  });
}

function pickSeveral() {
  const seats = openSeats(shownState());
  const chosen = new Set(shownState().you.people);
  const switches = seats.map(({ id, name }) =>
    toggle(name, chosen.has(id), (on) => (on ? chosen.add(id) : chosen.delete(id))),
  );
  formSheet("Whom do you throw for?", h(".ticks", switches), "Done", async () => {
    const people = seats.map(({ id }) => id).filter((id) => chosen.has(id));
    if (!people.length) throw new Refusal("Choose at least one person.");
    await takeSeats(people);
  });
}

/** The seats that no other phone has, clockwise. @param {PageState} state @returns {Person[]} */
function openSeats({ game, guests, you }) {
  const seats = game?.order.map((seat) => game.seats[seat]) ?? [];
  return seats
    .filter(({ id, out }) => !out && (you.people.includes(id) || !guests.seated.includes(id)))
    .map(({ id, name }) => ({ id, name }));
}
