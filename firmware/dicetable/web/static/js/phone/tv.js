// The scoreboard alone, as large as the screen allows.

import { h } from "../common/dom.js";
import { board } from "./board.js";
import { lastMove } from "./moves.js";
import { oddsKeeper } from "./odds.js";

export function tvView(state) {
  const felt = board();
  const last = lastMove();
  const odds = oddsKeeper(() => show(state));
  const waiting = h("section.felt.welcome", h("h2", "Waiting for a game"));
  const leave = h(
    "a.button.icon.leave",
    { href: "#play", "aria-label": "Leave the scoreboard" },
    "×",
  );
  felt.element.append(last.element);

  function show(next) {
    state = next;
    waiting.hidden = Boolean(state.game);
    felt.element.hidden = !state.game;
    if (!state.game) return;
    felt.show(state, odds.of(state));
    last.show({ ...state, role: "watch" });
  }
  return { element: [waiting, felt.element, leave], show };
}
