// Filing a night under a group, such as Family, which has a season of its own.

/** @import { Groups, Tally } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, h } from "../../common/dom.js";
import { actionButton, askText, sheet } from "../../common/notices.js";

/** @param {Tally} tally @param {Groups} groups */
export function drawGroup({ night, group }, { names, offered }) {
  /** @param {string | null} name */
  const file = (name) => post("/api/night/group", { name, night }, null);
  const choose = () =>
    sheet("File this night under", (close) => {
      const others = names.filter((name) => name !== group);
      const name = () => askText("New group", "Name", "", (typed) => file(typed).then(close));
      return [
        h("p.quiet", "Each group has its own table for the year, and its own champion."),
        h(
          ".answers",
          others.map((other) => actionButton(other, () => file(other).then(close))),
          button("New group…", name),
          group !== null && actionButton("No group", () => file(null).then(close)),
        ),
      ];
    });
  return [
    offered && actionButton(`File under ${offered}`, () => file(offered), ".small.primary"),
    button("Group", choose, ".small", { "aria-label": "Choose the group" }),
  ];
}
