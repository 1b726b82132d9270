// Choosing who plays, and in which order.

import { button, form, h, part } from "../common/dom.js";
import { sameName } from "../common/words.js";
import { icon } from "./icons.js";

/** `change` is given the new list of names. */
export function seating(change) {
  let players = [];
  let roster = [];
  const seated = part("ol.seating", drawSeated);
  const bench = part(".row.bench", drawBench);
  const input = h("input", {
    "aria-label": "Name",
    placeholder: "Name",
    autocomplete: "off",
    autocapitalize: "words",
  });

  function add(typed) {
    const name = roster.find((known) => sameName(known, typed)) ?? typed.trim();
    if (name && !players.some((other) => sameName(other, name))) change([...players, name]);
  }

  /** Also at the start of the game, for whoever typed the last name and did not press Add. */
  function addTyped() {
    add(input.value);
    input.value = "";
  }

  function shift(seat, by) {
    const others = players.filter((_, place) => place !== seat);
    others.splice((seat + by + players.length) % players.length, 0, players[seat]);
    change(others);
  }

  function drawSeated(names) {
    const tool = (name, label, work) => button(icon(name), work, ".icon", { "aria-label": label });
    return names.map((name, seat) =>
      h(
        "li",
        h("bdi", name),
        tool("up", `Move ${name} up`, () => shift(seat, -1)),
        tool("down", `Move ${name} down`, () => shift(seat, 1)),
        tool("remove", `Leave ${name} out`, () =>
          change(players.filter((other) => other !== name)),
        ),
      ),
    );
  }

  function drawBench(names) {
    return names.map((name) =>
      button(`+ ${name}`, () => add(name), ".small", { "aria-label": `Seat ${name}` }),
    );
  }

  return {
    element: [seated, form(".row.joined", addTyped, input, h("button", "Add")), bench],
    addTyped,
    show(names, known) {
      [players, roster] = [names, known];
      seated.show(players);
      bench.show(roster.filter((name) => !players.includes(name)));
    },
  };
}
