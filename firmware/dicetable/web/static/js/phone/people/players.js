// The people in this game: naming them, cashing them out, and freeing a guest's seat.

/** @import { PageState } from "../../wire.js" */

import { post } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { actionButton, liveSheet } from "../../common/notices.js";
import { cashOut } from "./cash-out.js";
import { renameButton } from "./rename.js";

export function showPlayers() {
  liveSheet("Players", stillHere, (players) => h("ol.roster", players.map(drawPlayer)));
}

/** Clockwise. @param {PageState} state */
function stillHere({ game, guests, roster }) {
  const seats = game?.order.map((seat) => game.seats[seat]) ?? [];
  const gone = roster?.filter((person) => person.cashed_out).map(({ id }) => id) ?? [];
  return seats
    .filter(({ id }) => !gone.includes(id))
    .map(({ id, name, stand_in }) => ({ id, name, stand_in, onPhone: guests.seated.includes(id) }));
}

/** @param {ReturnType<typeof stillHere>[number]} player */
function drawPlayer(player) {
  const { id, name, onPhone } = player;
  const free = () => post("/api/guests/free", { id }, null);
  const row = h(
    ".row.joined",
    h("bdi", name),
    renameButton(player),
    actionButton("Cash out", () => cashOut(name), ".small", { "aria-label": `Cash ${name} out` }),
  );
  const freeing = actionButton("Free the seat", free, ".small", {
    "aria-label": `Free the seat of ${name}`,
  });
  return h(
    "li",
    row,
    onPhone && h(".row.joined", h("small", "Throws on their own phone"), freeing),
  );
}
