// A table of figures with a row for each player.

/** @import { Child } from "../../common/types.js" */

import { h } from "../../common/dom.js";

/**
 * @template Player
 * @typedef {object} Column
 * @property {string} heading
 * @property {(player: Player) => Child} text
 * @property {(player: Player) => number} [sign] Colours a gain or a loss.
 * @property {boolean} [minor] Left out on a phone.
 */

/**
 * @template {{ name: string }} Player
 * @param {string} label
 * @param {Player[]} players
 * @param {(Column<Player> | false)[]} offered
 * @param {(player: Player) => string} [note] Goes under the name.
 */
export function figures(label, players, offered, note) {
  const columns = offered.filter((column) => column !== false);
  /** @param {Player} player @param {Column<Player>} column */
  const cell = (player, { text, sign, minor }) => {
    const net = sign?.(player) ?? 0;
    const style = [net > 0 && ".gain", net < 0 && ".loss", minor && ".minor"].filter(Boolean);
    return h(`td${style.join("")}`, text(player));
  };
  const rows = players.map((player) => {
    const name = h(
      "th",
      { scope: "row" },
      h("bdi", player.name),
      note?.(player) && h("small", note(player)),
    );
    return h(
      "tr",
      name,
      columns.map((column) => cell(player, column)),
    );
  });
  const headings = columns.map(({ heading, minor }) =>
    h(minor ? "th.minor" : "th", { scope: "col" }, heading),
  );
  const head = h("thead", h("tr", h("th", { scope: "col" }, "Player"), headings));
  return h("table", { "aria-label": label }, head, h("tbody", rows));
}
