// The host's ways to enter any move: a throw, a stand, whatever the game offers, or typed words.

/** @import { Game, PageState } from "../../wire.js" */
/** @import { Play } from "./pad.js" */

import { post } from "../../common/api.js";
import { form, h, part, textInput } from "../../common/dom.js";
import { action, actionButton } from "../../common/notices.js";
import { seenState } from "../../common/seen.js";
import { askInTurn, offerButton } from "./offers.js";
import { throwPad } from "./pad.js";

/** @type {Play} */
const play = (move, revision) => post("/api/move", { move }, revision);

export function entry() {
  const moves = part(".stack", drawMoves);
  const typed = typedMove();
  const element = h("section.card.entry", moves, typed);

  /** @param {PageState} state */
  function show({ role, game, revision }) {
    element.hidden = role !== "host";
    typed.hidden = Boolean(game?.result);
    if (game && role === "host") moves.show(game, revision);
  }
  return { element, show };
}

/**
 * @param {Game} game
 * @param {number} _revision A move from another phone clears a throw half entered on this one.
 */
function drawMoves(game, _revision) {
  if (game.result) {
    const links = [
      h("a.button", { href: "#game" }, "Another game"),
      h("a.button", { href: "#tally" }, "Tally"),
    ];
    return [actionButton("Play again", () => play("again"), ".primary"), h(".answers.wide", links)];
  }
  const thrower = game.turn === null ? "the" : `${game.seats[game.turn].name}’s`;
  return [
    game.asks && askInTurn(game.asks, play),
    game.dice > 0 && throwPad(game, `Tap in ${thrower} dice`, play),
    h(
      ".row.even",
      game.offers.map((offer) => offerButton(offer, play)),
    ),
  ];
}

function typedMove() {
  const input = textInput({ "aria-label": "Move", autocapitalize: "none" });
  /** The move is meant for the table as it was at the first letter. @type {number | undefined} */
  let revision;
  input.addEventListener("input", () => {
    revision = input.value ? (revision ?? seenState().revision) : undefined;
  });
  const send = action(async () => {
    const meantFor = revision;
    revision = undefined; // Whoever has been told that it moved on may send it again.
    await play(input.value, meantFor);
    input.value = "";
  });
  return h(
    "details",
    h("summary", "Type a move"),
    form(".row.joined", send, input, h("button", "Send")),
  );
}
