// Telling the table what happened while people played on without it.

/** @import { Game } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { button, h, textPart } from "../../common/dom.js";
import { fittedNames } from "../../common/names.js";
import { actionButton, sheet } from "../../common/notices.js";
import { pin, position, shownState } from "../../common/seen.js";
import { counted } from "../../common/words.js";
import { askInTurn } from "./offers.js";

export async function catchUp() {
  const { game } = shownState();
  const revision = pin(position);
  const { who_won } = await get("/api/winners");
  if (!game || !who_won) return;
  sheet("Catch up", (close) => {
    const askHolders = () => {
      close();
      whoHasChips(game, revision);
    };
    return [
      game.fixable && button("Who still has chips?", askHolders),
      askInTurn(who_won, (move) => post("/api/move", { move }, revision()).then(close)),
    ];
  });
}

/** @param {Game} game @param {() => number} revision */
function whoHasChips({ seats, order, prize }, revision) {
  const total = seats.reduce((sum, { standing }) => sum + standing, prize);
  /** Each holder's chips, in the order in which they were first tapped. @type {Map<number, number>} */
  const held = new Map();
  const inPot = () => total - [...held.values()].reduce((sum, chips) => sum + chips, 0);

  // The buttons are never made afresh or moved, or the second of two quick taps would be lost.
  const names = fittedNames(seats.map(({ name }) => name));
  const holders = order
    .filter((seat) => !seats[seat].out)
    .map((seat) => {
      const count = h("b.count");
      return { seat, count, key: button([names[seat], count], () => give(seat)) };
    });
  const summary = textPart("p.quiet.summary");
  summary.role = "status";
  const keys = holders.map(({ key }) => key);
  const body = [summary, h(".holders", keys)];

  function show() {
    for (const { seat, count, key } of holders) {
      count.textContent = String(held.get(seat) ?? "");
      key.classList.toggle("primary", held.has(seat));
    }
    const [first] = held.keys();
    summary.show(
      held.size
        ? `${seats[first].name} is next, with ${counted(inPot(), "chips")} in the pot.`
        : "Tap a name once for each chip, starting with whoever throws next.",
    );
  }

  /** @param {number} seat */
  function give(seat) {
    if (inPot()) held.set(seat, (held.get(seat) ?? 0) + 1);
    show();
  }
  function clear() {
    held.clear();
    show();
  }

  clear();
  sheet(
    "Who still has chips?",
    (close) => {
      const send = () => post("/api/holding", { holders: [...held] }, revision()).then(close);
      return [
        body,
        h(".row.ends", button("Start again", clear), actionButton("Done", send, ".primary")),
      ];
    },
    { closesAtStrayTap: false },
  );
}
