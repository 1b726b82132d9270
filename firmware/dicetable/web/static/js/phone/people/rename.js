// Giving somebody another name, which may show that two people are one.

/** @import { Person } from "../../wire.js" */

import { post, Refusal } from "../../common/api.js";
import { button } from "../../common/dom.js";
import { askText, confirm } from "../../common/notices.js";
import { pin } from "../../common/seen.js";

/** Play may go on while a sheet about these people is open. @param {number[]} ids */
export function pinPeople(...ids) {
  return pin(({ roster }) => roster?.filter(({ id }) => ids.includes(id)));
}

/** @param {Person & { stand_in: boolean }} person */
export function renameButton({ id, name, stand_in }) {
  const verb = stand_in ? "Name" : "Rename";
  const ask = () => {
    const revision = pinPeople(id);
    askText(`${verb} ${name}`, "Name", stand_in ? "" : name, async (typed) => {
      try {
        await post("/api/people/rename", { id, name: typed }, revision());
      } catch (error) {
        if (!(error instanceof Refusal && error.other)) throw error;
        offerMerge({ id, name }, error.other);
      }
    });
  };
  return button(verb, ask, ".small", { "aria-label": `${verb} ${name}` });
}

/** @param {Person} person @param {Person} into */
function offerMerge(person, into) {
  const revision = pinPeople(person.id, into.id);
  const why =
    `${into.name} is on the list already. If they are the same person, ${into.name} gets all of ` +
    `${person.name}’s games and money. This cannot be undone.`;
  confirm(`Is ${person.name} ${into.name}?`, why, "Merge them", () =>
    post("/api/people/merge", { id: person.id, into: into.id }, revision()),
  );
}
