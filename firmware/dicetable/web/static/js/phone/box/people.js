// Everybody whom the box knows.

/** @import { PageState, Person } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, card, form, h, part, textInput } from "../../common/dom.js";
import { action, askText, confirm } from "../../common/notices.js";
import { pin } from "../../common/seen.js";
import { icon } from "../icons.js";

export function peopleCard() {
  const list = part("ul.roster", (/** @type {Person[]} */ people) => people.map(person));
  const input = textInput({ "aria-label": "Name", placeholder: "Name", autocapitalize: "words" });
  const add = action(async () => {
    await post("/api/people/add", { name: input.value }, null);
    input.value = "";
  });

  /** @param {PageState} state */
  function show({ roster }) {
    list.show(roster ?? []);
  }
  return {
    element: card("People", form(".row.joined", add, input, h("button", "Add")), list),
    show,
  };
}

/** Play may go on while a sheet about one person is open. @param {number} id */
function pinPerson(id) {
  return pin(({ roster }) => roster?.find((one) => one.id === id));
}

/** @param {Person} person */
function person({ id, name }) {
  const rename = () => {
    const revision = pinPerson(id);
    askText(`Rename ${name}`, "Name", name, (typed) =>
      post("/api/people/rename", { id, name: typed }, revision()),
    );
  };
  const forget = () => {
    const revision = pinPerson(id);
    const why = "Their nights keep them, and the same name brings them back.";
    confirm(`Take ${name} off the list?`, why, "Take off", () =>
      post("/api/people/forget", { id }, revision()),
    );
  };
  return h(
    "li",
    h("bdi", name),
    button("Rename", rename, ".small", { "aria-label": `Rename ${name}` }),
    button(icon("remove"), forget, ".icon", { "aria-label": `Take ${name} off the list` }),
  );
}
