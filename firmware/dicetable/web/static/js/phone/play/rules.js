// The help that a game gives about itself.

/** @import { About, Game, Option } from "../../wire.js" */

import { get } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { sheet } from "../../common/notices.js";

/** @param {Game} game */
export async function showRules(game) {
  const about = (await get("/api/games")).games.find(({ name }) => name === game.name);
  if (!about) return;
  const chosen = about.options[game.kind].filter((option) => ruleFor(option, game.rules));
  const verbs = about.verbs.map(({ usage, help }) => [h("dt", h("code", usage)), h("dd", help)]);
  sheet(about.long_title, () => [
    prose(about.full),
    chosen.map((option) => [h("h3", option.title), prose(option.full)]),
    drawTips(about),
    h(
      "details",
      h("summary", "Moves that can be typed"),
      h("p", "A throw is its faces. Besides those:"),
      h("dl", verbs),
    ),
  ]);
}

/** @param {About} about */
export function drawTips({ tips }) {
  return tips.length > 0 && [h("h3", "Tips"), tips.map((tip) => h("p", tip))];
}

/** Text with paragraphs in it. @param {string} text */
export function prose(text) {
  return h("p.verbatim", text);
}

/**
 * The rule among these that sets this option.
 * @param {Option} option
 * @param {string[]} rules
 */
export function ruleFor({ name }, rules) {
  return rules.find((rule) => rule === name || rule.startsWith(`${name}=`));
}
