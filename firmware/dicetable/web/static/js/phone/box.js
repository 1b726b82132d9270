// The table itself: its people, camera, links and stored nights, and this phone's voice.

import { download, get, post, upload } from "../common/api.js";
import { button, card, field, fileButton, form, h, part, select } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { action, askText, complain, confirm, toast } from "../common/notices.js";
import { caller } from "./caller.js";
import { cameraCard } from "./camera.js";
import { icon } from "./icons.js";
import { linksCard } from "./links.js";
import { currencyChoices } from "./setup.js";

export function boxView({ role }) {
  if (role !== "host") return { element: h(".columns", linksCard(false), screenCard()), show() {} };
  const roster = part("ul.roster", (people) => people.map(person));
  const camera = cameraCard();
  const currency = part("div", drawCurrency);
  let currencies = [];
  let state;

  function drawCurrency(code, choices) {
    const choose = action(async (chosen) => {
      await post("/api/currency", { currency: chosen }).catch((error) => {
        currency.querySelector("select").value = code;
        throw error;
      });
    });
    return field("Tonight’s currency", select(choices, code, choose));
  }

  function show(next) {
    state = next;
    roster.show(state.roster);
    camera.show(state);
    currency.show(state.currency, currencyChoices(currencies));
  }

  get("/api/games").then((catalogue) => {
    currencies = catalogue.currencies;
    show(state);
  }, complain);
  const element = h(
    ".columns",
    h(".stack", card("People", roster, newcomer()), camera.element, card("Money", currency)),
    h(".stack", screenCard(), linksCard(true), backupCard()),
  );
  return { element, show };
}

function person({ id, name }) {
  const rename = () =>
    askText(`Rename ${name}`, "Name", name, (typed) =>
      post("/api/people/rename", { id, name: typed }),
    );
  const forget = () =>
    confirm(
      `Take ${name} off the list?`,
      "Their nights keep them, and the same name brings them back.",
      "Take off",
      () => post("/api/people/forget", { id }),
    );
  return h(
    "li",
    h("bdi", name),
    button("Rename", rename, ".small", { "aria-label": `Rename ${name}` }),
    button(icon("remove"), forget, ".icon", { "aria-label": `Take ${name} off the list` }),
  );
}

function newcomer() {
  const input = h("input", {
    "aria-label": "Name",
    placeholder: "Name",
    required: true,
    autocomplete: "off",
  });
  const add = action(async () => {
    await post("/api/people/add", { name: input.value });
    input.value = "";
  });
  return form(".row.joined", add, input, h("button", "Add"));
}

function screenCard() {
  const voices = part("div", drawVoices);
  const listVoices = () => voices.show(caller.voices().map(({ name }) => name));
  if (caller.possible) {
    speechSynthesis.onvoiceschanged = listVoices;
    listVoices();
  }
  const links = [
    ["#tv", "TV scoreboard"],
    ["/table", "The box’s display"],
  ];
  return card(
    "This screen",
    h(
      ".answers.wide",
      links.map(([href, label]) => h("a.button", { href }, label)),
    ),
    voices,
  );
}

function drawVoices(names) {
  if (!names.length)
    return h("p.quiet", "This browser lists no voice of its own for the spoken caller.");
  const choose = (name) => {
    remember("voice", name);
    caller.say("Left, right, centre.");
  };
  const chosen = names.includes(recall("voice")) ? recall("voice") : "";
  return field(
    "The caller’s voice",
    select([["", "The usual one"], ...names.map((name) => [name, name])], chosen, choose),
  );
}

function backupCard() {
  const restore = (file) =>
    confirm(
      "Restore this backup?",
      `Every night on the table is replaced by those in ${file.name}.`,
      "Restore",
      async () => {
        await upload("/api/restore", file);
        toast("The backup is restored.");
      },
    );
  return card(
    "Backup",
    h("p.quiet", "One file holds every night and every name."),
    h(
      ".answers.wide",
      button(
        "Download",
        action(() => download("/api/backup")),
      ),
      fileButton("Restore…", restore),
    ),
  );
}
