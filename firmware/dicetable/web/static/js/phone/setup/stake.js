// What a game is played for.

/** @import { Currency } from "../../wire.js" */
/** @import { Draft } from "./draft.js" */

import { field, h, select, textPart } from "../../common/dom.js";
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
    { role: "radiogroup", "aria-label": "Cash or tab?" },
    way(false, "On the tab", "Settle up at the end"),
    way(true, "In cash", "Paid as you play"),
  );
  const amount = h("input", { value: draft.stake, placeholder: "None", inputmode: "decimal" });
  const lapsed = textPart("p.warning");
  lapsed.role = "status";

  function showStake() {
    paying.hidden = !draft.stake.trim();
    lapsed.show(draft.lapsed && `The stake was ${draft.lapsed}. What is it in this currency?`);
  }
  amount.addEventListener("input", () => {
    edit({ stake: amount.value, priced: true, lapsed: null });
    showStake();
  });

  /**
   * 500 yen must never quietly become 500 pounds. Bare numbers may be given a currency.
   * @param {string} currency
   */
  function changeCurrency(currency) {
    const was = currencies.find(({ code }) => code === (draft.currency ?? tonight));
    if (was?.symbol && draft.stake.trim()) {
      edit({ stake: "", priced: true, lapsed: `${draft.stake.trim()} (${was.name})` });
      amount.value = "";
      amount.focus();
    }
    edit({ currency });
    showStake();
  }

  showStake();
  const chosen = select(currencyChoices(currencies), draft.currency ?? tonight, changeCurrency);
  return [lapsed, h(".row.even", field("Stake", amount), field("Currency", chosen)), paying];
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
