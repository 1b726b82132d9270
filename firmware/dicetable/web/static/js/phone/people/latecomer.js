// Seating somebody who arrives in the middle of a hand.

import { post } from "../../common/api.js";
import { field, h, select, textInput } from "../../common/dom.js";
import { formSheet } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";
import { inOrder } from "../../common/words.js";

export function seatLatecomer() {
  const { game, roster = [], join_seats = [] } = shownState();
  if (!game) return;
  // Throws may go on while the name is typed, as long as nobody else comes or goes.
  const revision = pin(({ game }) => [game?.result, game?.seats.map(({ id, out }) => [id, out])]);
  const playing = game.seats.filter(({ out }) => !out).map(({ id }) => id);
  const known = inOrder(roster.filter(({ id }) => !playing.includes(id)));
  const name = textInput({
    required: false,
    autofocus: true,
    autocapitalize: "words",
    list: "known",
    placeholder: "Or name them later",
  });
  const places = join_seats.map(({ right_of, label }) => [right_of, label]);
  const place = select([["", "So that they throw last"], ...places], "", () => {});
  const fields = [
    field("Name", name),
    h(
      "datalist",
      { id: "known" },
      known.map((person) => h("option", person.name)),
    ),
    field("Seat", place),
    h("p.quiet", "They buy in like everybody else."),
  ];
  formSheet("A latecomer", fields, "Join", () => {
    const right_of = place.value ? Number(place.value) : null;
    // A name from the list means that person, whatever they have been renamed to since.
    const meant = known.find((one) => one.name.toLowerCase() === name.value.trim().toLowerCase());
    const now = shownState().roster?.find(({ id }) => id === meant?.id)?.name ?? name.value.trim();
    return post("/api/join", { name: now || null, right_of }, revision());
  });
}
