// Everybody's dice this round, and at the end of the game its skill and luck.

/** @import { Game, Round } from "../../wire.js" */

import { get } from "../../common/api.js";
import { diceRow } from "../../common/dice.js";
import { h, part } from "../../common/dom.js";
import { actionButton, sheet } from "../../common/notices.js";

export function roundCard() {
  const element = part("section.card.round", drawRound);

  /** @param {Game} game */
  function show({ last_round, round, seats, result, reviewed }) {
    const names = seats.map(({ name }) => name);
    element.show(last_round ?? round, names, reviewed && Boolean(result));
  }
  return { element, show };
}

/** @param {Round | null} round @param {string[]} names @param {boolean} reviewable */
function drawRound(round, names, reviewable) {
  const review = reviewable && actionButton("Skill and luck", showReview, ".small");
  if (!round?.hands.length) return review || null;
  const rows = round.hands.map(({ seat, faces, name }) => {
    const mark = seat === round.marked && h("mark", round.mark);
    return h("li", h("span", h("b", names[seat]), " ", mark, h("small", name)), diceRow(faces));
  });
  return [h(".row.spread", h("h2", round.title), review), h("ul.hands", rows)];
}

async function showReview() {
  const { lines } = await get("/api/review");
  sheet("Skill and luck", () => lines.map((line) => h("p", line)));
}
