// The scoreboard alone, as large as the screen allows, with the players round its edge.

/** @import { PageState } from "../wire.js" */

import { h } from "../common/dom.js";
import { shownState } from "../common/seen.js";
import { board } from "./play/board.js";
import { lastMove } from "./play/last.js";
import { oddsKeeper } from "./play/odds.js";

/** Of the usual size of type. A correction among long names may need the smallest. */
const SCALES = [1, 0.85, 0.7, 0.55];

export function tvView() {
  const felt = board();
  const last = lastMove({ controls: false });
  const odds = oddsKeeper(last.element, () => show(shownState()));
  const waiting = h("section.felt.welcome", h("h2", "Waiting for a game"));
  const leave = h(
    "a.button.icon.leave",
    { href: "#play", "aria-label": "Leave the scoreboard" },
    "×",
  );
  felt.middle.append(last.element);

  /** @param {PageState} state */
  function show(state) {
    const { game } = state;
    waiting.hidden = Boolean(game);
    felt.element.hidden = !game;
    if (leave.parentNode !== (game ? felt.middle : waiting))
      (game ? felt.middle : waiting).append(leave);
    if (!game) return;
    felt.show(state, game, odds.of(state));
    last.show(state);
    shrinkToFit(last.element);
  }
  return { element: [waiting, felt.element], show };
}

/** Nobody can scroll a television. @param {HTMLElement} element */
function shrinkToFit(element) {
  for (const scale of SCALES) {
    element.style.setProperty("--scale", String(scale));
    if (element.scrollHeight <= element.clientHeight) return;
  }
}
