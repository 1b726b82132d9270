// The last move, or the undo or correction since, with the chips that it makes change hands.

/** @import { Change, Move, PageState } from "../../wire.js" */

import { tell } from "../../common/commentary.js";
import { diceRow } from "../../common/dice.js";
import { button, h, part } from "../../common/dom.js";
import { shownState } from "../../common/seen.js";
import { drawChange, handovers } from "./handovers.js";
import { openThrow, picture } from "./history.js";
import { undoButton } from "./undo.js";

export function lastMove() {
  const element = part("section.card.last", drawLast);

  /**
   * @param {Move | undefined} move
   * @param {Change | null} change
   * @param {Record<string, boolean>} facts
   */
  function drawLast(move, change, { host, canUndo, hasChips, numbered }) {
    const changed = change && h(".changed", { role: "status" }, drawChange(change));
    if (!move && !changed && !canUndo) return null;
    const thrown = move?.faces.length ? move : null;
    const [chief, ...news] = move ? tell(move) : ["No moves yet"];
    // Undo stays in the card's top corner, whatever the card says.
    const undo = canUndo && undoButton();
    const heading = h(
      ".row.spread",
      h("h2", thrown ? [h("bdi", thrown.who), " threw"] : chief),
      host && thrown && button("Correct", () => openThrow(thrown), ".small"),
      !changed && undo,
    );
    return [
      changed && h(".row.spread.revised", changed, undo),
      (move || !changed) && heading,
      h(
        ".row.outcome",
        thrown && tappableDice(thrown),
        // Beside a change, these would look like chips still to be passed.
        move && hasChips && !changed && drawChips(move, numbered),
      ),
      news.length > 0 && h("p.news", news.join(" · ")),
    ];
  }

  /** @param {PageState} state */
  function show({ role, recent, change, can_undo, game, you }) {
    const [host, move] = [role === "host", recent.at(-1)];
    const canUndo = host ? can_undo : you.can_undo;
    const numbered = Boolean(game?.numbered);
    const hasChips = game?.unit === "chips";
    element.show(move, change, { host, canUndo, hasChips, numbered });
  }
  return { element, show };
}

/**
 * @param {Move} move
 * @param {boolean} numbered Nobody knows who Seat 7 is, so the table says left and right.
 */
function drawChips(move, numbered) {
  if (!move.transfers.length) return move.faces.length > 0 && h("p.kept", "No chips move");
  // A buy-in of dollars comes from a pocket, so an arrow from the bank would mislead.
  const bought = !move.faces.length && shownState().game?.cash_format;
  if (numbered || bought) return h("p.news", move.handovers.join(" · "));
  return handovers(move.transfers, move.faces.length ? move.who : null);
}

/** @param {Move} move */
function tappableDice(move) {
  const label = [diceRow(move.shown), move.picture && picture(move, "picture")];
  return button(label, () => openThrow(move), ".thrown");
}
