// The odds, for those who ask. They are fetched after the move is shown, so they never delay it.

/** @import { Odds, PageState } from "../../wire.js" */

import { get } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { loader } from "../../common/loader.js";
import { recall, remember } from "../../common/memory.js";

/**
 * @param {HTMLElement} element They are wanted while this is on the page.
 * @param {() => void} redraw
 */
export function oddsKeeper(element, redraw) {
  /** @type {Odds | null} */
  let known = null;
  const { refresh } = loader(element, async () => {
    known = await get("/api/odds");
    redraw();
  });
  const isOn = () => Boolean(recall("odds"));
  return {
    isOn,

    toggle() {
      remember("odds", isOn() ? null : "on");
      redraw();
    },

    /**
     * The odds for this very state; null if not wanted, or on their way.
     * @param {PageState} state
     */
    of({ game, revision }) {
      if (!isOn() || game?.result) return null;
      refresh(revision);
      return known?.revision === revision ? known : null;
    },
  };
}

/** @param {boolean} wanted @param {Odds | null} odds */
export function drawOdds(wanted, odds) {
  if (!wanted) return null;
  const heading = h("h2", "Odds");
  if (!odds) return [heading, h("p.quiet", "Working them out…")];
  if (odds.win) {
    const method = odds.exact ? "They are exact." : "They are simulated, so approximate.";
    return [
      heading,
      h("p.quiet", `The percentages are the chances of winning from here. ${method}`),
    ];
  }
  const rows = odds.rows.length ? odds.rows : [["There are none for this moment."]];
  return [
    heading,
    rows.map((cells) =>
      h(
        "p.row.spread",
        cells.map((cell) => h("span", cell)),
      ),
    ),
  ];
}
