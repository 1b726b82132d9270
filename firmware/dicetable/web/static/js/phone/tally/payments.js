/** @import { Payment } from "../../wire.js" */

import { h } from "../../common/dom.js";

/** @param {Payment[]} payments */
export function drawPayments(payments) {
  if (!payments.length) return h("p", "Nobody owes anything.");
  const rows = payments.map(({ from, to, text }) =>
    h("li", h("span", h("bdi", from), " pays ", h("bdi", to)), " ", h("b", text)),
  );
  return h("ul.payments", rows);
}
