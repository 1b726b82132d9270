// Chips that people are to pass to each other.

/** @import { Change, Transfer } from "../../wire.js" */

import { h } from "../../common/dom.js";
import { shownState } from "../../common/seen.js";
import { chipsText, sentence } from "../../common/words.js";
import { icon } from "../icons.js";

/** @param {Change} change */
export function drawChange({ text, transfers, payments }) {
  // The text itself says who takes a die or a life back.
  const nothing = payments.length || shownState().game?.secret ? "" : "Nothing changes hands.";
  const what = shownState().game?.cash_format ? "this cash" : "these chips";
  const note = transfers.length ? `Pass ${what} now:` : nothing;
  return [h("p", `${sentence(text)} ${note}`), handovers(transfers)];
}

/** @param {Transfer[]} transfers @param {string | null} [thrower] Goes without saying. */
export function handovers(transfers, thrower) {
  const cash = shownState().game?.cash_format;
  const items = transfers.map(({ from, to, chips }) => {
    const giver = from !== thrower && [h("span.unseen", " from "), h("bdi", from)];
    return h(
      "li",
      h("b", chipsText(chips, cash)),
      giver,
      icon("arrow"),
      h("span.unseen", " to "),
      h("bdi", to),
    );
  });
  return items.length > 0 && h("ul.handovers", items);
}
