// Making the score agree with the chips that are really on the table.

import { post } from "../common/api.js";
import { button, field, form, h, select } from "../common/dom.js";
import { action, sheet } from "../common/notices.js";

export function fixTable({ game, revision }) {
  const count = (value) =>
    h("input", { type: "number", min: 0, required: true, inputmode: "numeric", value });
  const chips = game.seats.map((seat) => count(seat.standing));
  const pot = count(game.prize);
  const seated = game.seats.map((seat, place) => ({ ...seat, place })).filter((seat) => !seat.out);
  let turn = game.turn;

  const sum = () => [...chips, pot].reduce((total, input) => total + Number(input.value), 0);
  const inPlay = sum();
  const total = h("p.quiet", { role: "status" });
  const recount = () => (total.textContent = `${sum()} of the ${inPlay} chips in play.`);
  const send = () => {
    const numbers = chips.map((input) => Number(input.value));
    return post("/api/fix", {
      turn,
      chips: numbers,
      pot: Number(pot.value),
      if_revision: revision,
    });
  };

  recount();
  sheet("Fix table", (close) =>
    form(
      ".stack",
      action(() => send().then(close)),
      h(
        ".counts",
        { oninput: recount },
        seated.map(({ name, place }) => field(name, chips[place])),
        field("Pot", pot),
      ),
      total,
      field(
        "Next to throw",
        select(
          seated.map(({ name, place }) => [place, name]),
          turn,
          (seat) => (turn = Number(seat)),
        ),
      ),
      h(".row.ends", button("Cancel", close), h("button.primary", "Fix it")),
    ),
  );
}
