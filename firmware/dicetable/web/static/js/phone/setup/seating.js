// Choosing who plays, and in which order.

import { post } from "../../common/api.js";
import { button, form, h, part, select, textPart } from "../../common/dom.js";
import { action } from "../../common/notices.js";
import { listed } from "../../common/words.js";
import { icon } from "../icons.js";

/** A box may know hundreds of people. Typing a few letters brings up the others. */
const MOST_OFFERED = 16;
const MOST_ROWS = 8;

/** @param {(players: string[]) => void} change Given each new list of names. */
export function seating(change) {
  /** @type {string[]} */
  let players = [];
  /** @type {string[]} */
  let roster = [];
  /** @type {string[]} */
  let cleared = [];
  const seated = part("ol.seating", drawSeated);
  const tools = part(".row.even", drawTools);
  const bench = part(".row.bench", drawBench);
  const repeats = textPart("p.warning");
  repeats.role = "status";
  // An <input> would run the lines of a pasted list together.
  const input = h("textarea", {
    "aria-label": "Names",
    placeholder: "A name, or paste a list",
    rows: 1,
    autocapitalize: "words",
    enterkeyhint: "enter",
    spellcheck: "false",
  });
  const submit = action(addTyped);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    submit();
  });
  input.addEventListener("input", (event) => {
    // Some phones' keyboards send a new line, and their clipboards plain typing, with no key event.
    const pasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (pasted || input.value.includes("\n")) submit();
    showBench();
  });

  /** A list that the table refuses stays in the box, to be put right. */
  async function addTyped() {
    const text = input.value;
    if (!text.trim()) return;
    input.rows = Math.min(text.split("\n").length, MOST_ROWS);
    const { names, repeats: twice } = await post(
      "/api/people/read-list",
      { text, seated: players },
      null,
    );
    // The next name may be on its way already.
    input.value = input.value.startsWith(text) ? input.value.slice(text.length) : input.value;
    input.rows = 1;
    change([...new Set([...players, ...names])]);
    const already = `${listed(twice)} ${twice.length > 1 ? "have seats" : "has a seat"} already.`;
    repeats.show(
      twice.length ? `${already} For somebody else of that name, add an initial.` : null,
    );
  }

  /** @param {string} name @param {number} seat */
  function move(name, seat) {
    const others = players.filter((other) => other !== name);
    others.splice(seat, 0, name);
    change(others);
  }

  /** @param {string[]} names */
  function drawSeated(names) {
    const numbers = names.map((_, seat) => [seat, seat + 1]);
    /** @param {"up" | "remove"} glyph @param {string} label @param {() => void} work */
    const tool = (glyph, label, work) =>
      button(icon(glyph), work, ".icon", { "aria-label": label });
    return names.map((name, seat) =>
      h(
        "li",
        select(numbers, seat, (to) => move(name, Number(to)), { "aria-label": `Seat of ${name}` }),
        h("bdi", name),
        tool("up", `Move ${name} up`, () => move(name, (seat || names.length) - 1)),
        tool("remove", `Leave ${name} out`, () =>
          change(players.filter((other) => other !== name)),
        ),
      ),
    );
  }

  /** @param {number} count @param {boolean} restorable */
  function drawTools(count, restorable) {
    const clear = () => {
      cleared = players;
      change([]);
    };
    if (!count) return restorable && button("Put them back", () => change(cleared), ".small");
    return [
      count > 2 && button("Other way round", () => change([...players].reverse()), ".small"),
      button("Clear the seats", clear, ".small"),
    ];
  }

  /** @param {string[]} names */
  function drawBench(names) {
    return names.map((name) => {
      const seat = () => {
        input.value = "";
        change([...players, name]);
      };
      return button(`+ ${name}`, seat, ".small", { "aria-label": `Seat ${name}` });
    });
  }

  function showBench() {
    const typed = input.value.trim().toLowerCase();
    const free = roster.filter(
      (name) => !players.includes(name) && name.toLowerCase().includes(typed),
    );
    bench.show(free.slice(0, MOST_OFFERED));
  }

  /** @param {string[]} names @param {string[]} known */
  function show(names, known) {
    [players, roster] = [names, known];
    seated.show(players);
    tools.show(players.length, cleared.length > 0);
    showBench();
  }
  const adding = form(".row.joined", submit, input, h("button", "Add"));
  return { element: [seated, adding, repeats, bench, tools], addTyped, show };
}
