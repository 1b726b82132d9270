// Giving somebody another name, and merging two names that are one person.

/** @import { PageState, Person } from "../../wire.js" */

import { post, Refusal } from "../../common/api.js";
import { button, field, h, select } from "../../common/dom.js";
import { askText, confirm, formSheet } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";
import { inOrder } from "../../common/words.js";

/**
 * Play may go on while a sheet about these people is open.
 * @param {number[]} ids
 * @param {PageState} [opened]
 */
export function pinPeople(ids, opened) {
  return pin(({ roster }) => roster?.filter(({ id }) => ids.includes(id)), opened);
}

/** @param {Person & { stand_in: boolean }} person */
export function renameButton({ id, name, stand_in }) {
  const verb = stand_in ? "Name" : "Rename";
  const ask = () => {
    const revision = pinPeople([id]);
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

export function askMerge() {
  const opened = shownState();
  const people = inOrder([...(opened.roster ?? [])]);
  const choices = [["", "Choose…"], ...people.map(({ name }, place) => [place, name])];
  const [goes, stays] = [0, 1].map(() => select(choices, "", () => {}, { required: true }));
  const fields = [
    h("p.quiet", "For one person who is on the list twice."),
    field("The name to drop", goes),
    field("The name to keep", stays),
  ];
  formSheet("Merge two names", fields, "Merge…", async () => {
    const [person, into] = [goes, stays].map(({ value }) => people[Number(value)]);
    if (person === into) throw new Refusal("Choose two different names.");
    offerMerge(person, into, opened);
  });
}

/** @param {Person} person @param {Person} into @param {PageState} [chosenIn] */
function offerMerge(person, into, chosenIn) {
  const revision = pinPeople([person.id, into.id], chosenIn);
  const why =
    `Both names are on the list. If they are the same person, ${into.name} gets all of ` +
    `${person.name}’s games and money. This cannot be undone.`;
  confirm(`Is ${person.name} ${into.name}?`, why, "Merge them", () =>
    post("/api/people/merge", { id: person.id, into: into.id }, revision()),
  );
}
