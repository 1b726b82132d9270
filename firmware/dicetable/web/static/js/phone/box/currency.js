// The night's currency.

/** @import { PageState } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { card, field, part, select } from "../../common/dom.js";
import { loader } from "../../common/loader.js";
import { action } from "../../common/notices.js";
import { revisionFor, shownState } from "../../common/seen.js";
import { currencyChoices } from "../setup/stake.js";

export function currencyCard() {
  const chooser = part("div", drawChooser);
  /** @type {string[][]} */
  let choices = [];
  const { warning, refresh } = loader(chooser, async () => {
    choices = currencyChoices((await get("/api/games")).currencies);
    show(shownState());
  });

  /** @param {PageState} state */
  function show({ currency }) {
    refresh();
    chooser.show(currency, choices);
  }
  return { element: card("Money", warning, chooser), show };
}

/** @param {string} tonight @param {string[][]} choices */
function drawChooser(tonight, choices) {
  const choose = action((/** @type {string} */ currency) => {
    chosen.value = tonight; // Until the table says otherwise.
    return post(
      "/api/currency",
      { currency },
      revisionFor((state) => state.currency),
    );
  });
  const chosen = select(choices, tonight, choose);
  return field("Tonight’s currency", chosen);
}
