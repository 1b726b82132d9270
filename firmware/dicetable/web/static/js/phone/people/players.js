// The people in this game: naming them, letting them go, and freeing a guest's seat.

/** @import { PageState, Person } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, h } from "../../common/dom.js";
import { actionButton, liveSheet, sheet } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";
import { cashOut } from "./cash-out.js";
import { showHouseholds } from "./households.js";
import { seatLatecomer } from "./latecomer.js";
import { askMerge, renameButton } from "./rename.js";

export function showPlayers() {
  /** @param {PageState} state */
  const facts = (state) => ({
    players: stillHere(state),
    joinable: Boolean(state.join_seats?.length),
  });
  liveSheet("Players", facts, ({ players, joinable }) => [
    h(
      ".row.even",
      joinable && button("Latecomer", seatLatecomer),
      button("Merge two names", askMerge),
      button("Households", showHouseholds),
    ),
    h("ol.roster", players.map(drawPlayer)),
  ]);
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
    button("Leaving…", () => askHowLeaving(player), ".small", {
      "aria-label": `${name} is leaving`,
    }),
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

/** @param {Person} person */
function askHowLeaving({ id, name }) {
  /** @param {PageState} state */
  const isPlaying = ({ game }) =>
    !game?.result && game?.seats.some((seat) => seat.id === id && !seat.out);
  const revision = pin((state) => [
    state.roster?.find((one) => one.id === id),
    isPlaying(state),
    state.plan,
  ]);
  sheet(`${name} is leaving`, (close) => {
    const dropOut = () => post("/api/move", { move: `leave ${name}` }, revision()).then(close);
    return [
      actionButton("Cash out and go home", () => cashOut(name).then(close), ".primary"),
      isPlaying(shownState()) && [
        actionButton("Only drop out of this game", dropOut),
        h(
          "p.quiet",
          "Whoever drops out loses what they put in, and settles up with everybody at the end.",
        ),
      ],
    ];
  });
}
