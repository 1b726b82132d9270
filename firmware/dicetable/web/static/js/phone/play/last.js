// The last move, or the undo or correction since, with the chips that it makes change hands.

/** @import { Change, Move, PageState } from "../../wire.js" */

import { post } from "../../common/api.js";
import { diceRow } from "../../common/dice.js";
import { button, h, part } from "../../common/dom.js";
import { actionButton } from "../../common/notices.js";
import { icon } from "../icons.js";
import { drawChange, handovers } from "./handovers.js";
import { openThrow, picture } from "./history.js";

/** With no `controls` it is only for reading, and shows one thing at a time. */
export function lastMove({ controls = true } = {}) {
  const element = part("section.card.last", drawLast);

  /**
   * @param {Move | undefined} move
   * @param {Change | null} change
   * @param {boolean} host
   * @param {boolean} canUndo
   * @param {boolean} chips The game is played with chips.
   */
  function drawLast(move, change, host, canUndo, chips) {
    const changed = change && h(".changed", { role: "status" }, drawChange(change));
    if (changed && !controls) return changed;
    if (!move && !changed && !canUndo) return null;
    const thrown = move?.faces.length ? move : null;
    const title = thrown ? [h("bdi", thrown.who), " threw"] : (move?.text ?? "No moves yet");
    const undo = () => post("/api/undo", {});
    return [
      changed,
      h(
        ".row.spread",
        h("h2", title),
        host && thrown && button("Correct", () => openThrow(thrown), ".small"),
        canUndo && actionButton([icon("undo"), "Undo"], undo, ".small"),
      ),
      thrown && (controls ? tappableDice(thrown) : diceRow(thrown.faces)),
      // Beside a change, these would look like chips still to be passed.
      move &&
        !changed &&
        (handovers(move.transfers, thrown?.who) ||
          (chips && thrown && h("p.kept", "No chips move"))),
      move && move.news.length > 0 && h("p.news", move.news.join(" · ")),
    ];
  }

  /** @param {PageState} state */
  function show({ role, recent, change, can_undo, game }) {
    const host = controls && role === "host";
    element.show(recent.at(-1), change, host, host && can_undo, game?.unit === "chips");
  }
  return { element, show };
}

/** @param {Move} move */
function tappableDice(move) {
  const label = [diceRow(move.faces), move.picture && picture(move, "picture")];
  return button(label, () => openThrow(move), ".thrown");
}
