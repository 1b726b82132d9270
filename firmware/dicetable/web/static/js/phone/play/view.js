// The game in progress.

/** @import { Game, PageState, Sight } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, h, part, textPart } from "../../common/dom.js";
import { actionButton, confirm } from "../../common/notices.js";
import { isUnsettled, pin, shownState } from "../../common/seen.js";
import { listed, sentence } from "../../common/words.js";
import { lastMinuteButton } from "../box/last-minute.js";
import { seatLatecomer } from "../people/latecomer.js";
import { showPlayers } from "../people/players.js";
import { board } from "./board.js";
import { entry, playAgain } from "./entry.js";
import { fixTable } from "./fix.js";
import { guestCard } from "./guest.js";
import { showHistory } from "./history.js";
import { lastMove } from "./last.js";
import { drawOdds, oddsKeeper } from "./odds.js";
import { showRules } from "./rules.js";

const NARROW = matchMedia("(width < 60rem)");
/** On a phone, more seats than this would push the last throw off the screen. */
const MOST_ABOVE = 6;

export function playView() {
  const felt = board();
  const last = lastMove();
  const pad = entry();
  const guest = guestCard();
  const welcome = part("section.felt.welcome", drawWelcome);
  const camera = textPart("p.warning");
  const hints = part("section.card.odds", drawOdds);
  const menu = part("section.menu", drawMenu);
  const crowd = h("section.felt", { "aria-label": "Everybody’s chips" });
  const controls = h(".stack", guest.element, pad.question, last.element, pad.element);
  const playing = h(".play", felt.element, h(".stack", controls, crowd, hints, camera, menu));
  const redraw = () => show(shownState());
  const odds = oddsKeeper(hints, redraw);
  NARROW.onchange = redraw;

  /**
   * @param {Record<string, boolean>} facts
   */
  function drawMenu({ host, over, fixable, joinable, paused, moved, oddsOn }) {
    const game = () => /** @type {Game} */ (shownState().game);
    const pause = () => post("/api/pause", { on: !paused }, null);
    const mending = host && !over;
    return [
      moved && actionButton("History", showHistory),
      !over && button("Odds", odds.toggle, "", { "aria-pressed": oddsOn }),
      actionButton("Rules", () => showRules(game())),
      mending && actionButton(paused ? "Play on" : "Pause", pause),
      host && joinable && button("Latecomer", seatLatecomer),
      host && button("Players", showPlayers),
      mending && fixable && button("Fix table", fixTable),
      mending && button("Abandon", () => abandon(game())),
      host && lastMinuteButton(),
    ];
  }

  /** @param {Game} game */
  function placeSeats(game) {
    const below = NARROW.matches && game.seats.length > MOST_ABOVE;
    const place = below ? crowd : felt.element;
    crowd.hidden = !below;
    if (felt.seats.parentNode !== place) place.append(felt.seats);
  }

  /** @param {PageState} state */
  function show(state) {
    const { game, paused, plan } = state;
    const host = state.role === "host";
    playing.hidden = !game;
    welcome.show(
      game
        ? null
        : {
            host,
            players: plan?.players ?? [],
            virtual: Boolean(state.tray),
            canUndo: state.can_undo,
          },
    );
    if (!game) return;
    const [chances, over] = [odds.of(state), Boolean(game.result)];
    controls.ariaDisabled = isUnsettled() ? "true" : null;
    placeSeats(game);
    felt.show(state, game, chances);
    last.show(state);
    pad.show(state);
    guest.show(state);
    hints.show(odds.isOn() && !over, chances);
    camera.show(cameraTrouble(state.sight));
    menu.show({
      host,
      over,
      fixable: game.fixable,
      joinable: Boolean(state.join_seats?.length),
      paused,
      moved: state.moves > 0,
      oddsOn: odds.isOn(),
    });
  }
  return { element: [welcome, playing], show };
}

/**
 * @param {{ host: boolean, players: string[], virtual: boolean, canUndo: boolean } | null} facts
 */
function drawWelcome(facts) {
  if (!facts) return null;
  const { host, players, virtual, canUndo } = facts;
  if (!host)
    return [h("h2", "No game yet"), h("p", "The scores appear here as soon as one starts.")];
  const tray = h("a.button", { href: "/table" }, "Open the virtual tray");
  return [
    h("img", { src: "/static/icon.svg", alt: "" }),
    h("h2", "Who’s playing?"),
    h(
      "p",
      players.length
        ? `Last time: ${listed(players)}.`
        : "Name the players, pick a game, and throw.",
    ),
    h(
      ".row",
      h("a.button.gold", { href: "#game" }, "Set up a game"),
      players.length > 1 && actionButton("Same again", playAgain),
      canUndo && actionButton("Undo", () => post("/api/undo", {})),
      virtual && tray,
    ),
  ];
}

/** @param {Sight | null | undefined} sight */
function cameraTrouble(sight) {
  if (sight?.fault) return `Camera: ${sentence(sight.fault)}`;
  return sight?.knocked ? "The camera seems to have been knocked. Aim it again under Table." : null;
}

/** @param {Game} game */
function abandon({ title }) {
  const revision = pin();
  const why = "It will not count. Stakes and rebuys go back.";
  confirm(`Abandon ${title}?`, why, "Abandon", () =>
    post("/api/move", { move: "abandon" }, revision()),
  );
}
