// Who pays whom at the end of the night, and the host's ways to change that.

/** @import { ChecklistItem, Tally } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, field, h, select } from "../../common/dom.js";
import { action, actionButton, confirm, sheet } from "../../common/notices.js";
import { pin, revisionFor } from "../../common/seen.js";
import { inOrder } from "../../common/words.js";
import { cashOut } from "../people/cash-out.js";
import { showHouseholds } from "../people/households.js";
import { drawPayment, drawPayments } from "./payments.js";

/** @param {Tally} tally @param {boolean} host @param {boolean} latest */
export function drawSettling(tally, host, latest) {
  const hosting = host && tally.open;
  if (!tally.players.length && !hosting) return null;
  const { checklist, night } = tally;
  const leaving = [button("Cash out…", () => whoLeaves(tally)), button("End the night", endNight)];
  const items = checklist.map((item) => drawItem(item, night, host));
  return [
    h("h2", "Settling up"),
    hosting && h(".row.even", leaving),
    items.length ? h("ul.payments", items) : drawPayments([]),
    tally.explanations.map((note) => h("p.quiet", note)),
    host && (items.length > 0 || Boolean(tally.banker)) && drawBanker(tally),
    host && latest && tally.staked && button("Households…", showHouseholds),
  ];
}

/**
 * A tick names its payment in full, so it needs no revision: the table refuses one that is stale.
 * @param {ChecklistItem} item
 * @param {number | null} night
 * @param {boolean} host
 */
function drawItem({ payment, made, number }, night, host) {
  const tick = { payer: payment.from, payee: payment.to, amount: number, made: !made, night };
  const box = actionButton(made ? "✓" : "", () => post("/api/night/tick", tick, null), ".tick", {
    role: "checkbox",
    "aria-checked": String(made),
    "aria-label": `${payment.from} has paid ${payment.to}`,
  });
  return h(made ? "li.made" : "li", host && box, drawPayment(payment, made ? "has paid" : "pays"));
}

/** The night has one banker, on every phone and on the box. @param {Tally} tally */
function drawBanker({ night, may_bank, banker }) {
  const people = inOrder(may_bank);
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
function whoLeaves({ may_cash_out }) {
  const here = inOrder(may_cash_out.map((name) => ({ name })));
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
