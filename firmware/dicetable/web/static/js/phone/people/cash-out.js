// Somebody leaves early: first what that would do, then doing it.

/** @import { CashedOut } from "../../wire.js" */

import { post, Refusal } from "../../common/api.js";
import { h, part } from "../../common/dom.js";
import { confirm, toast } from "../../common/notices.js";
import { drawPayments } from "../tally/payments.js";

/** @param {string} name */
export async function cashOut(name) {
  const preview = () => post("/api/cash-out", { name, preview: true }, null);
  const terms = part(".stack", drawTerms);
  let agreed = await preview();
  terms.show(termsOf(agreed));
  confirm(`Cash ${name} out?`, terms, "Cash out", async () => {
    // Play may have gone on. It matters only if the terms on show no longer hold.
    const [shown, now] = [agreed, await preview()];
    agreed = now;
    terms.show(termsOf(now));
    if (JSON.stringify(termsOf(shown)) !== JSON.stringify(termsOf(now)))
      throw new Refusal("This has changed since you opened it. Check it, then tap again.");
    await post("/api/cash-out", { name }, now.revision);
    toast(`${name} has cashed out.`);
  });
}

/** @param {CashedOut} preview */
function termsOf({ payments, consequences }) {
  return { payments, consequences };
}

/** @param {ReturnType<typeof termsOf>} terms */
function drawTerms({ payments, consequences }) {
  return [
    consequences.length > 0 && h("p.warning", consequences.join(" ")),
    drawPayments(payments),
    h("p.quiet", "They pay up now, and are left out of the final settling up."),
  ];
}
