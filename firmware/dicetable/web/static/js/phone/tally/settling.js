// Who pays whom at the end of the night, and the host's ways to change that.

/** @import { Regular, Tally } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, field, h, select } from "../../common/dom.js";
import { action, actionButton, confirm, sheet } from "../../common/notices.js";
import { pin, revisionFor, shownState } from "../../common/seen.js";
import { inOrder } from "../../common/words.js";
import { cashOut } from "../people/cash-out.js";
import { drawPayments } from "./payments.js";

/** @param {Tally} tally @param {Regular[] | undefined} roster Only a host has one. */
export function drawSettling(tally, roster) {
  const hosting = roster !== undefined && tally.open;
  if (!tally.players.length && !hosting) return null;
  const leaving = [button("Cash out…", () => whoLeaves(tally)), button("End the night", endNight)];
  return [
    h("h2", "Settling up"),
    hosting && h(".row.even", leaving),
    drawPayments(tally.payments),
    tally.notes.map((note) => h("p.quiet", note)),
    roster && (tally.payments.length > 0 || Boolean(tally.banker)) && drawBanker(tally, roster),
  ];
}

/**
 * The night has one banker, on every phone and on the box.
 * @param {Tally} tally
 * @param {Regular[]} roster
 */
function drawBanker({ night, players, banker }, roster) {
  const people = inOrder(
    roster.filter(({ name }) => players.some((player) => player.name === name)),
  );
  const current = String(people.find(({ name }) => name === banker)?.id ?? "");
  const choose = action(async (/** @type {string} */ id) => {
    chosen.value = current; // Until the table says otherwise.
    await post(
      "/api/banker",
      { id: id ? Number(id) : null, night },
      revisionFor((state) => state.banker),
    );
  });
  const through = people.map(({ id, name }) => [id, `Through ${name}, as banker`]);
  const chosen = select([["", "Pay each other directly"], ...through], current, choose);
  return field("Settle", chosen);
}

/** @param {Tally} tally */
function whoLeaves({ players }) {
  const { game, roster = [] } = shownState();
  const tonight = new Set([...players, ...(game?.seats ?? [])].map(({ name }) => name));
  const here = inOrder(roster.filter(({ name, cashed_out }) => tonight.has(name) && !cashed_out));
  sheet("Who is leaving?", (close) => {
    const buttons = here.map(({ name }) => actionButton(name, () => cashOut(name).then(close)));
    return h(".answers", buttons);
  });
}

function endNight() {
  const revision = pin();
  const why =
    "An unfinished game does not count. The night can be reopened until the next game starts.";
  confirm("End the night?", why, "End the night", () =>
    post("/api/move", { move: "end" }, revision()),
  );
}
