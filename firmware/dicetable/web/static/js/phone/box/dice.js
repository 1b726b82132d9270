// The sets of dice that the box has been taught.

/** @import { PageState } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, card, h, part } from "../../common/dom.js";
import { askText, confirm } from "../../common/notices.js";
import { KINDS } from "../../common/words.js";
import { icon } from "../icons.js";
import { teach } from "./teach.js";

export function diceCard() {
  const list = part("ul.roster", (/** @type {string[][]} */ sets) => sets.map(drawSet));
  const hint = h(
    "p.quiet",
    "If the camera keeps asking about your dice, teach it what they look like.",
  );

  /** @param {PageState} state */
  function show({ taught_sets = {} }) {
    list.show(Object.entries(taught_sets));
  }
  return { element: card("Your dice", hint, list, button("Teach it dice", teach)), show };
}

/** A set is known by its name, so a stale sheet can only miss. @param {string[]} set */
function drawSet([name, kind]) {
  const rename = () =>
    askText(`Rename ${name}`, "Name", name, (to) => post("/api/dice/rename", { name, to }, null));
  const remove = () =>
    confirm(`Remove ${name}?`, "The box forgets what these dice look like.", "Remove", () =>
      post("/api/dice/remove", { name }, null),
    );
  const row = h(
    ".row.joined",
    h("span", h("bdi", name), h("small", KINDS[kind])),
    button("Rename", rename, ".small", { "aria-label": `Rename ${name}` }),
    button(icon("remove"), remove, ".icon", { "aria-label": `Remove ${name}` }),
  );
  return h("li", row);
}
