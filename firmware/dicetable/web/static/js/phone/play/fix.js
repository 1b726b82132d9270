// Making the score agree with the chips that are really on the table.

import { post } from "../../common/api.js";
import { field, h, select } from "../../common/dom.js";
import { fittedNames } from "../../common/names.js";
import { formSheet } from "../../common/notices.js";
import { shownState } from "../../common/seen.js";

export function fixTable() {
  const { game, revision } = shownState();
  if (!game) return;
  const chips = game.seats.map((seat) => countInput(seat.standing));
  const pot = countInput(game.prize);
  const names = fittedNames(game.seats.map(({ name }) => name));
  const seated = game.order.filter((seat) => !game.seats[seat].out);
  let turn = game.turn ?? 0;

  const sum = () => [...chips, pot].reduce((total, input) => total + Number(input.value), 0);
  const inPlay = sum();
  const total = h("p.quiet", { role: "status" });
  const recount = () => total.replaceChildren(`${sum()} of the ${inPlay} chips in play.`);
  const counts = seated.map((seat) => h("label.field", names[seat], chips[seat]));
  const choices = seated.map((seat) => [seat, game.seats[seat].name]);
  const next = select(choices, turn, (seat) => {
    turn = Number(seat);
  });
  const send = () => {
    const numbers = chips.map((input) => Number(input.value));
    return post("/api/fix", { turn, chips: numbers, pot: Number(pot.value) }, revision);
  };

  recount();
  const fields = [
    h(".counts", { oninput: recount }, counts, field("Pot", pot)),
    total,
    field("Next to throw", next),
  ];
  formSheet("Fix table", fields, "Fix it", send);
}

/** @param {number} value */
function countInput(value) {
  return h("input", { type: "number", min: 0, required: true, inputmode: "numeric", value });
}
