// The game in progress.

/** @import { Game, PageState, Sight } from "../../wire.js" */

import { h, part, textPart } from "../../common/dom.js";
import { actionButton } from "../../common/notices.js";
import { isUnsettled, shownState } from "../../common/seen.js";
import { listed, sentence } from "../../common/words.js";
import { finaleCards } from "../finale.js";
import { board } from "./board.js";
import { entry, playAgain } from "./entry.js";
import { guestCard } from "./guest.js";
import { lastMove } from "./last.js";
import { playMenu } from "./menu.js";
import { drawOdds, oddsKeeper } from "./odds.js";
import { roundCard } from "./round.js";
import { undoButton } from "./undo.js";

const NARROW = matchMedia("(max-width: 59.99rem)");
/** On a phone, more seats than this would push the keys or the last throw off the screen. */
const MOST_ABOVE = { watching: 6, entering: 4 };

export function playView() {
  const felt = board();
  const last = lastMove();
  const round = roundCard();
  const pad = entry();
  const guest = guestCard();
  const welcome = part("section.felt.welcome", drawWelcome);
  const finale = finaleCards();
  const camera = textPart("p.warning");
  const hints = part("section.card.odds", drawOdds);
  const crowd = h("section.felt", { "aria-label": "Everybody’s chips" });
  const controls = h(".stack", pad.question, guest.element, pad.element, last.element);
  const redraw = () => show(shownState());
  const odds = oddsKeeper(hints, redraw);
  const menu = playMenu(odds);
  const beside = h(".stack", controls, menu.element, round.element, crowd, hints, camera);
  const waiting = h(".stack", welcome);
  const playing = h(".play", felt.element, beside);
  NARROW.onchange = redraw;

  /** @param {Game} game @param {boolean} entering Whether this phone enters moves. */
  function placeSeats(game, entering) {
    const most = MOST_ABOVE[entering ? "entering" : "watching"];
    const below = NARROW.matches && game.order.length > most;
    playing.classList.toggle("entering", entering && !game.result);
    const place = below ? crowd : felt.element;
    crowd.hidden = !below;
    if (felt.seats.parentNode !== place) place.append(felt.seats);
  }

  /** @param {PageState} state */
  function show(state) {
    const { game, plan } = state;
    const host = state.role === "host";
    playing.hidden = !game;
    waiting.hidden = Boolean(game);
    finale.show(state);
    welcome.show(
      game || (state.night_ended && !host)
        ? null
        : {
            host,
            players: plan?.players ?? [],
            virtual: Boolean(state.tray),
            canUndo: state.can_undo,
          },
    );
    // Before a game, a guest may add their name.
    if (guest.element.parentNode !== (game ? controls : waiting))
      game ? pad.element.before(guest.element) : waiting.append(guest.element);
    guest.show(state);
    if (!game) return;
    const [chances, over] = [odds.of(state), Boolean(game.result)];
    controls.ariaDisabled = isUnsettled() ? "true" : null;
    placeSeats(game, host || state.you.next || state.you.people.length > 0);
    felt.show(state, game, chances);
    last.show(state);
    round.show(game);
    pad.show(state);
    hints.show(odds.isOn() && !over, chances);
    camera.show(cameraTrouble(state.sight));
    menu.show();
  }
  return { element: [finale.element, waiting, playing], show };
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
      canUndo && undoButton(""),
      virtual && tray,
    ),
  ];
}

/** @param {Sight | null | undefined} sight */
function cameraTrouble(sight) {
  if (sight?.fault) return `Camera: ${sentence(sight.fault)}`;
  return sight?.knocked ? "The camera seems to have been knocked. Aim it again under Table." : null;
}
