// Telling the table what happened while people played on without it.

/** @import { Game } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { button, h, part } from "../../common/dom.js";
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

  /** @param {[number, number][]} holders */
  function draw(holders) {
    const names = order
      .filter((seat) => !seats[seat].out)
      .map((seat) => {
        const { name } = seats[seat];
        const chips = held.get(seat);
        const label = [h("bdi", name), chips && h("b", `\u00a0${chips}`)];
        return button(label, () => give(seat), chips ? ".primary" : "");
      });
    const summary = holders.length
      ? [
          h("bdi", seats[holders[0][0]].name),
          ` is next, with ${counted(inPot(), "chips")} in the pot.`,
        ]
      : "Tap a name once for each chip, starting with whoever throws next.";
    return [h("p.quiet", { role: "status" }, summary), h(".answers", names)];
  }

  const body = part(".stack", draw);
  /** @param {number} seat */
  function give(seat) {
    if (inPot()) held.set(seat, (held.get(seat) ?? 0) + 1);
    body.show([...held]);
  }
  function clear() {
    held.clear();
    body.show([]);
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
