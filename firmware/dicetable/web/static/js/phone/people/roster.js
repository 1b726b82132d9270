// Everybody whom the box knows.

/** @import { PageState, Regular } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, card, form, h, part, textInput } from "../../common/dom.js";
import { action, confirm, toast } from "../../common/notices.js";
import { counted, inOrder, sentence } from "../../common/words.js";
import { icon } from "../icons.js";
import { askMerge, pinPeople, renameButton } from "./rename.js";

/** A longer list starts folded, or it would bury the cards below it. */
const MOST_UNFOLDED = 8;

export function rosterCard() {
  const list = part("ul.roster", (/** @type {Regular[]} */ people) =>
    inOrder(people).map(drawPerson),
  );
  const count = h("summary");
  const everybody = h("details", count, list);
  const input = textInput({ "aria-label": "Name", placeholder: "Name", autocapitalize: "words" });
  const merge = button("Merge two names", askMerge);
  const add = action(async () => {
    const { people } = await post("/api/people/add-list", { text: input.value }, null);
    toast(people.map(({ text }) => sentence(text)).join(" "));
    input.value = "";
  });

  /** @param {PageState} state */
  function show({ roster = [] }) {
    if (!count.textContent) everybody.open = roster.length <= MOST_UNFOLDED;
    count.textContent = counted(roster.length, "names");
    list.show(roster);
    merge.hidden = roster.length < 2;
  }
  return {
    element: card("People", form(".row.joined", add, input, h("button", "Add")), everybody, merge),
    show,
  };
}

/** @param {Regular} person */
function drawPerson(person) {
  const { id, name } = person;
  const forget = () => {
    const revision = pinPeople([id]);
    const why = "Their nights keep them, and the same name brings them back.";
    confirm(`Take ${name} off the list?`, why, "Take off", () =>
      post("/api/people/forget", { id }, revision()),
    );
  };
  const remove = button(icon("remove"), forget, ".icon", {
    "aria-label": `Take ${name} off the list`,
  });
  return h("li", h(".row.joined", h("bdi", name), renameButton(person), remove));
}
