/** @import { Payment } from "../../wire.js" */

import { h } from "../../common/dom.js";

/** @param {Payment[]} payments */
export function drawPayments(payments) {
  if (!payments.length) return h("p", "Nobody owes anything.");
  const rows = payments.map((payment) => h("li", drawPayment(payment, "pays")));
  return h("ul.payments", rows);
}

/** @param {Payment} payment @param {string} verb */
export function drawPayment({ from, to, text }, verb) {
  return [h("span", h("bdi", from), ` ${verb} `, h("bdi", to)), " ", h("b", text)];
}
