// The host's ways to enter any move: a throw, a stand, whatever the game offers, or typed words.

/** @import { Game, PageState } from "../../wire.js" */
/** @import { Play } from "./pad.js" */

import { post, Refusal } from "../../common/api.js";
import { field, h, part, textInput } from "../../common/dom.js";
import { actionButton, formSheet } from "../../common/notices.js";
import { pin, position, revisionFor } from "../../common/seen.js";
import { askInTurn, isAside, offerButton } from "./offers.js";
import { throwPad } from "./pad.js";
import { drawQuestion, takesTheMove } from "./question.js";

/** @type {Play} */
const play = (move, revision = revisionFor(position)) => post("/api/move", { move }, revision);

/** After a change of currency there is no stake to play for, until set-up has asked for one. */
export async function playAgain() {
  try {
    await post("/api/move", { move: "again" });
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "needs-stake")) throw error;
    location.hash = "#game";
  }
}

export function entry() {
  const moves = part(".stack", drawMoves);
  const question = part("section.card.question", drawQuestion);
  const own = h("section.card.entry", moves);

  /** @param {PageState} state */
  function show({ role, game, paused, revision, sight, question: open }) {
    // The pad is a quicker way to answer than the one that suits four buttons.
    const asked = open?.topic === "entry" ? null : open;
    question.show(asked, game?.faces ?? []);
    own.hidden = role !== "host" || takesTheMove(asked);
    if (game && role === "host") moves.show(game, !sight?.fault, paused, revision);
  }
  return { element: own, question, show };
}

/**
 * @param {Game} game
 * @param {boolean} camera There is one that works.
 * @param {boolean} paused
 * @param {number} _revision A move from another phone starts the keys and the questions afresh.
 */
function drawMoves(game, camera, paused, _revision) {
  if (game.result) {
    const links = [
      h("a.button", { href: "#game" }, "Another game"),
      h("a.button", { href: "#tally" }, "Tally"),
    ];
    return [actionButton("Play again", playAgain, ".primary"), h(".answers.wide", links)];
  }
  if (paused) return actionButton("Play on", () => post("/api/pause", { on: false }), ".primary");
  const count = actionButton("Count the tray", () => post("/api/count", {}), ".small");
  const thrower = game.turn === null ? "The" : `${game.seats[game.turn].name}’s`;
  return [
    game.asks && askInTurn(game.asks, play),
    game.dice > 0 && throwPad(game, `${thrower} dice`, play, camera && count),
    // Without a heading, "Bid" would look like one more answer to "Who lost?".
    game.asks && !game.dice && game.offers.length > 0 && h("h2", "Or make a move"),
    h(
      ".row.even",
      game.offers.map((offer) => !isAside(game, offer) && offerButton(offer, play)),
    ),
  ];
}

/** The move is meant for the table as it was when the sheet opened. */
export function typeMove() {
  const revision = pin(position);
  const input = textInput({ autocapitalize: "none", autofocus: true });
  const help = h("p.quiet", "Rules lists the moves that can be typed.");
  formSheet("Type a move", [field("Move", input), help], "Send", () =>
    play(input.value, revision()),
  );
}
