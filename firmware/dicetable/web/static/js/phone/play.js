// The game in progress.

import { post } from "../common/api.js";
import { button, h, part } from "../common/dom.js";
import { action, confirm } from "../common/notices.js";
import { listed } from "../common/words.js";
import { board } from "./board.js";
import { entry } from "./entry.js";
import { fixTable } from "./fix.js";
import { lastMove, showHistory } from "./moves.js";
import { oddsKeeper } from "./odds.js";
import { showRules } from "./rules.js";

// A tap this soon after a move was meant for the position before it.
const SETTLE_MS = 400;

export function playView(state) {
  const felt = board();
  const last = lastMove();
  const pad = entry();
  const odds = oddsKeeper(() => show(state));
  const welcome = part("section.felt.welcome", drawWelcome);
  const camera = part("p.warning", (trouble) => trouble);
  const hints = part("section.card.odds", drawOdds);
  const menu = part("section.menu", drawMenu);
  const side = h(".stack", last.element, pad.element, hints, camera, menu);
  const playing = h(".play", felt.element, side);
  let settling;

  function drawMenu(host, over, fixable, paused, moves, oddsOn) {
    const mending = host && !over;
    return [
      moves > 0 && button("History", () => showHistory(state)),
      !over && button("Odds", () => odds.toggle(), "", { "aria-pressed": oddsOn }),
      button("Rules", () => showRules(state.game)),
      mending &&
        button(
          paused ? "Play on" : "Pause",
          action(() => post("/api/pause", { on: !paused })),
        ),
      mending && fixable && button("Fix table", () => fixTable(state)),
      mending && button("Abandon", () => abandon(state)),
    ];
  }

  function settle() {
    side.setAttribute("aria-disabled", true);
    clearTimeout(settling);
    settling = setTimeout(() => side.removeAttribute("aria-disabled"), SETTLE_MS);
  }

  function ignoreWhileSettling(event) {
    // Choosing faces makes no move, so quick fingers may get on with the next throw.
    if (side.hasAttribute("aria-disabled") && !event.target.closest(".face"))
      event.stopPropagation();
  }
  side.addEventListener("click", ignoreWhileSettling, true);

  function show(next) {
    if (next.revision !== state.revision) settle();
    state = next;
    const { game } = state;
    const host = state.role === "host";
    playing.hidden = !game;
    welcome.show(!game && [host, state.plan?.players, Boolean(state.tray), state.can_undo]);
    if (!game) return;
    const chances = odds.of(state);
    felt.show(state, chances);
    last.show(state);
    pad.show(state);
    hints.show(odds.on && !game.result, chances);
    camera.show(cameraTrouble(state.sight));
    menu.show(host, Boolean(game.result), game.fixable, state.paused, state.moves > 0, odds.on);
  }
  return { element: [welcome, playing], show };
}

function drawWelcome(facts) {
  if (!facts) return null;
  const [host, players, virtual, canUndo] = facts;
  if (!host)
    return [h("h2", "No game yet"), h("p", "The scores appear here as soon as one starts.")];
  const again = action(() => post("/api/move", { move: "again" }));
  return [
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("h2", "Who’s playing?"),
    h(
      "p",
      players?.length
        ? `Last time: ${listed(players)}.`
        : "Name the players, pick a game, and throw.",
    ),
    h(
      ".row",
      h("a.button.gold", { href: "#game" }, "Set up a game"),
      players?.length > 1 && button("Same again", again),
      canUndo &&
        button(
          "Undo",
          action(() => post("/api/undo")),
        ),
    ),
    virtual &&
      h(
        "p",
        "This table is virtual. ",
        h("a", { href: "/table" }, "Open its tray and buttons"),
        " to throw.",
      ),
  ];
}

function drawOdds(wanted, odds) {
  if (!wanted) return null;
  const heading = h("h2", "Odds");
  if (!odds) return [heading, h("p.quiet", "Working them out…")];
  if (odds.win) {
    const method = odds.exact ? "They are exact." : "They are simulated, so approximate.";
    return [
      heading,
      h("p.quiet", `The percentages are the chances of winning from here. ${method}`),
    ];
  }
  const lines = odds.lines.length ? odds.lines : ["There are none for this moment."];
  return [
    heading,
    lines.map((line) =>
      h(
        "p.row.spread",
        line.split(/ {2,}/).map((cell) => h("span", cell)),
      ),
    ),
  ];
}

function cameraTrouble(sight) {
  if (sight?.fault) return `Camera: ${sight.fault}.`;
  return sight?.knocked ? "The camera seems to have been knocked. Aim it again under Table." : null;
}

function abandon({ revision, game }) {
  confirm(
    `Abandon ${game.title}?`,
    "It will not count. Stakes and rebuys go back.",
    "Abandon",
    () => post("/api/move", { move: "abandon", if_revision: revision }),
  );
}
