// What a game is played for.

/** @import { Currency } from "../../wire.js" */
/** @import { Draft } from "./view.js" */

import { field, h, select } from "../../common/dom.js";
import { capital } from "../../common/words.js";

/**
 * @param {Draft} draft
 * @param {Currency[]} currencies
 * @param {string} tonight
 * @param {(changes: Partial<Draft>) => void} edit
 */
export function drawStake(draft, currencies, tonight, edit) {
  /** @param {boolean} coins @param {string} title @param {string} detail */
  const way = (coins, title, detail) =>
    choice("coins", title, detail, coins === draft.coins, () => edit({ coins, priced: true }));
  const paying = h(
    ".choices",
    { role: "radiogroup", "aria-label": "Cash or tab?", hidden: !draft.stake },
    way(false, "On the tab", "Settle up at the end"),
    way(true, "In cash", "Paid as you play"),
  );
  const amount = h("input", { value: draft.stake, placeholder: "None", inputmode: "decimal" });
  amount.addEventListener("input", () => {
    paying.hidden = !amount.value.trim();
    edit({ stake: amount.value, priced: true });
  });
  const chosen = select(currencyChoices(currencies), draft.currency ?? tonight, (currency) =>
    edit({ currency }),
  );
  return [h(".row.even", field("Stake", amount), field("Currency", chosen)), paying];
}

/**
 * One of a row of large radio buttons.
 * @param {string} name
 * @param {string} title
 * @param {string} detail
 * @param {boolean} checked
 * @param {() => void} onchange
 */
export function choice(name, title, detail, checked, onchange) {
  return h(
    "label",
    h("input", { type: "radio", name, checked, onchange }),
    h("b", title),
    h("small", detail),
  );
}

/** @param {Currency[]} currencies */
export function currencyChoices(currencies) {
  return currencies.map(({ code, name, symbol }) => [
    code,
    symbol ? `${symbol} ${name}` : capital(name),
  ]);
}
