// Choosing who plays, and in which order.

/** @import { Draft } from "./draft.js" */

import { post } from "../../common/api.js";
import { button, form, h, part, select, textPart } from "../../common/dom.js";
import { action } from "../../common/notices.js";
import { listed } from "../../common/words.js";
import { icon } from "../icons.js";

/** A box may know hundreds of people. Typing a few letters brings up the others. */
const MOST_OFFERED = 16;
const MOST_ROWS = 8;

/**
 * @param {Draft} draft Its `typed` and `inherited` are kept up to date here.
 * @param {(players: string[]) => void} change Given each new list of names.
 */
export function seating(draft, change) {
  /** @type {string[]} */
  let players = [];
  /** @type {string[]} */
  let roster = [];
  /** @type {string[]} */
  let cleared = [];
  /** Those whose seats the last list took. @type {string[]} */
  let displaced = [];
  const seated = part("ol.seating", drawSeated);
  const tools = part(".row.even", drawTools);
  const bench = part(".row.bench", drawBench);
  const repeats = textPart("p.warning");
  repeats.role = "status";
  // An <input> would run the lines of a pasted list together.
  const input = h("textarea", {
    "aria-label": "Names",
    placeholder: "A name, or paste a list",
    value: draft.typed,
    rows: rowsFor(draft.typed),
    autocapitalize: "words",
    enterkeyhint: "enter",
    dir: "auto",
    spellcheck: "false",
  });
  const submit = action(addTyped);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    submit();
  });
  input.addEventListener("input", (event) => {
    const before = draft.typed;
    draft.typed = input.value;
    // Some phones' keyboards send a new line, and their clipboards plain typing, with no key event.
    const pasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (pasted || lineCount(input.value) > lineCount(before)) submit();
    change(players);
  });

  /** A list that the table refuses stays in the box, to be put right. */
  async function addTyped() {
    const text = input.value;
    if (!text.trim()) return;
    input.rows = rowsFor(text);
    const list = await post("/api/people/read-list", { text, seated: players }, null);
    // The next name may be on its way already.
    setTyped(input.value.startsWith(text) ? input.value.slice(text.length) : input.value);
    // A list is the whole table, unless it only adds new people to seats chosen for this game.
    const whole = list.names.length > 1 && (draft.inherited || list.repeats.length > 1);
    displaced = whole ? players.filter((name) => !list.names.includes(name)) : [];
    if (list.names.length > 1) draft.inherited = false;
    change(whole ? [...list.names] : [...new Set([...players, ...list.names])]);
    const twice = whole ? [] : [...list.repeats];
    const already = `${listed(twice)} ${twice.length > 1 ? "have seats" : "has a seat"} already.`;
    repeats.show(
      twice.length ? `${already} For somebody else of that name, add an initial.` : null,
    );
  }

  /** @param {string} text */
  function setTyped(text) {
    draft.typed = text;
    Object.assign(input, { value: text, rows: rowsFor(text) });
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

  /** @param {number} count @param {boolean} restorable @param {string[]} left */
  function drawTools(count, restorable, left) {
    const clear = () => {
      [cleared, draft.inherited] = [players, false];
      change([]);
    };
    if (!count) return restorable && button("Put them back", () => change(cleared), ".small");
    const keep = () => change([...left, ...players]);
    return [
      left.length > 0 && button(`Keep ${listed(left, 3)} too`, keep, ".small"),
      count > 2 && button("Other way round", () => change([...players].reverse()), ".small"),
      button("Clear the seats", clear, ".small"),
    ];
  }

  /** @param {string[]} names */
  function drawBench(names) {
    return names.map((name) => {
      const seat = () => {
        setTyped("");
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
    displaced = displaced.filter((name) => !players.includes(name));
    tools.show(players.length, cleared.length > 0, displaced);
    showBench();
  }
  const adding = form(".row.joined", submit, input, h("button", "Add"));
  return { element: [seated, adding, repeats, bench, tools], addTyped, show };
}

/** @param {string} text */
function lineCount(text) {
  return text.split("\n").length;
}

/** @param {string} text */
function rowsFor(text) {
  return Math.min(lineCount(text), MOST_ROWS);
}
