// Tables of the archive's figures, and keeping them fresh.

import { h } from "../common/dom.js";

// However quickly the game moves, a page asks for its figures no more often than this.
const REFRESH_MS = 700;

/** A row for each player. A column is [heading, text, sign], and its sign colours it. */
export function figures(label, players, offered) {
  const columns = offered.filter(Boolean);
  const cell = (player, [, text, sign]) => {
    const style = { 1: ".gain", [-1]: ".loss" }[Math.sign(sign?.(player))] ?? "";
    return h(`td${style}`, text(player));
  };
  const headings = ["Player", ...columns.map(([heading]) => heading)];
  const row = (player) =>
    h(
      "tr",
      h("th", { scope: "row" }, player.name),
      columns.map((column) => cell(player, column)),
    );
  return h(
    "table",
    { "aria-label": label },
    h(
      "thead",
      h(
        "tr",
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", players.map(row)),
  );
}

/** A function that runs `load` whenever it is called with new facts, one load at a time. */
export function refresher(load, failed) {
  let wanted;
  let loaded;
  let busy = false;
  return async (facts) => {
    wanted = JSON.stringify(facts);
    if (busy) return;
    busy = true;
    while (wanted !== loaded) {
      loaded = wanted;
      await load().catch(failed);
      await new Promise((wake) => setTimeout(wake, REFRESH_MS));
    }
    busy = false;
  };
}
