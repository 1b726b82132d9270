// Choosing who plays, and in which order.

import { button, form, h, part, select, textPart } from "../../common/dom.js";
import { foldName, splitNames } from "../../common/names.js";
import { listed } from "../../common/words.js";
import { icon } from "../icons.js";

/** A box may know hundreds of people. Typing a few letters brings up the others. */
const MOST_OFFERED = 16;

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
  input.addEventListener("input", (event) => {
    const pasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
    if (input.value.includes("\n") || (pasted && splitNames(input.value).length > 1)) addTyped();
    else showBench();
  });

  /** @param {string[]} names */
  function add(names) {
    const known = new Map(roster.map((name) => [foldName(name), name]));
    const seats = new Map(players.map((name) => [foldName(name), name]));
    const twice = new Set();
    for (const name of names) {
      const key = foldName(name);
      if (seats.has(key)) twice.add(seats.get(key));
      else seats.set(key, known.get(key) ?? name);
    }
    change([...seats.values()]);
    const already = `${listed([...twice])} ${twice.size > 1 ? "have seats" : "has a seat"} already.`;
    repeats.show(twice.size ? `${already} For somebody else of that name, add an initial.` : null);
  }

  /** Also at the start of the game, for whoever typed the last name and did not press Add. */
  function addTyped() {
    const names = splitNames(input.value);
    input.value = "";
    add(names);
  }

  /** @param {string} name @param {number} seat */
  function move(name, seat) {
    change(players.filter((other) => other !== name).toSpliced(seat, 0, name));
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
      count > 2 && button("Other way round", () => change(players.toReversed()), ".small"),
      button("Clear the seats", clear, ".small"),
    ];
  }

  /** @param {string[]} names */
  function drawBench(names) {
    return names.map((name) => {
      const seat = () => {
        if (foldName(name).includes(foldName(input.value))) input.value = "";
        add([name]);
      };
      return button(`+ ${name}`, seat, ".small", { "aria-label": `Seat ${name}` });
    });
  }

  function showBench() {
    const typed = foldName(input.value);
    const free = roster.filter((name) => !players.includes(name) && foldName(name).includes(typed));
    bench.show(free.slice(0, MOST_OFFERED));
  }

  /** @param {string[]} names @param {string[]} known */
  function show(names, known) {
    [players, roster] = [names, known];
    seated.show(players);
    tools.show(players.length, cleared.length > 0);
    showBench();
  }
  const adding = form(".row.joined", addTyped, input, h("button", "Add"));
  return { element: [seated, adding, repeats, bench, tools], addTyped, show };
}
