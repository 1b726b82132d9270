// Households: who pays for whom when the night is settled.

/** @import { PageState, Regular } from "../../wire.js" */

import { post } from "../../common/api.js";
import { field, h, pagedList, select } from "../../common/dom.js";
import { action, liveSheet } from "../../common/notices.js";
import { revisionFor } from "../../common/seen.js";
import { inOrder } from "../../common/words.js";

export function showHouseholds() {
  /** @param {PageState} state */
  const facts = ({ roster = [], night, date, game }) => ({
    roster: inOrder(roster),
    seated: game?.seats.map(({ id }) => id) ?? [],
    closed: night === null && date !== null,
  });
  liveSheet("Households", facts, ({ roster, seated, closed }) => {
    const [playing, others] = [true, false].map((wanted) =>
      roster.filter(({ id }) => seated.includes(id) === wanted),
    );
    return [
      h("p.quiet", "Everybody keeps their own result. Only those who pay settle up."),
      closed && h("p.warning", "This counts from the next night. To change the last, reopen it."),
      pagedList(".households", [...playing, ...others], (person) => drawMember(person, roster)),
    ];
  });
}

/** @param {Regular} member @param {Regular[]} roster */
function drawMember({ id, name, paid_by }, roster) {
  const current = paid_by?.id ?? "";
  const choose = action(async (/** @type {string} */ payer) => {
    chosen.value = String(current); // Until the table says otherwise.
    const revision = revisionFor((state) => state.roster?.find((one) => one.id === id));
    await post("/api/household", { members: [id], payer: payer ? Number(payer) : null }, revision);
  });
  // A payer who has been taken off the list still pays.
  const known = !paid_by || roster.some((one) => one.id === paid_by.id);
  const payers = [...roster, ...(known ? [] : [paid_by])].filter((one) => one.id !== id);
  const choices = [["", "Pays alone"], ...payers.map((one) => [one.id, `${one.name} pays`])];
  const chosen = select(choices, current, choose);
  return field(name, chosen);
}
