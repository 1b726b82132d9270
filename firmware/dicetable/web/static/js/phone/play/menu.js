// All that the Play tab offers besides the move that is due. What a party needs stands on the tab,
// and the rest lies behind More.

/** @import { Game, Offer, PageState } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, h, part } from "../../common/dom.js";
import { actionButton, confirm, sheet } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";
import { saveLastMinute } from "../box/last-minute.js";
import { showPlayers } from "../people/players.js";
import { catchUp } from "./catch-up.js";
import { typeMove } from "./entry.js";
import { fixTable } from "./fix.js";
import { showHistory } from "./history.js";
import { confirmOffer, isAside } from "./offers.js";
import { showRules } from "./rules.js";
import { changeSeats, wrongWinner } from "./second-thoughts.js";

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string} [help] A few words under the label, in the More sheet.
 * @property {boolean} [front] Whether it stands on the tab. There is room for three.
 * @property {boolean | null} when Whether it is offered just now.
 * @property {() => unknown} open
 */

/** @typedef {{ isOn(): boolean, toggle(): void }} OddsSwitch */

/**
 * @param {PageState} state
 * @param {OddsSwitch} odds
 * @returns {Row[]}
 */
function rowsFor(state, odds) {
  const game = /** @type {Game} */ (state.game);
  const host = state.role === "host";
  const inPlay = host && !game.result;
  // If another host pauses first, this tap is refused and told.
  const unpaused = pin(({ paused }) => paused);
  /** @type {Row[]} */
  const rows = [
    { label: "Players", front: true, when: host, open: showPlayers },
    { label: "Catch up", front: true, when: inPlay, open: catchUp },
    { label: "History", front: true, when: state.moves > 0, open: showHistory },
    {
      label: "Pause",
      help: "For a break",
      when: inPlay && !state.paused,
      open: () => post("/api/pause", { on: true }, unpaused()),
    },
    ...game.offers.filter((offer) => isAside(game, offer)).map((offer) => offerRow(offer, host)),
    {
      label: "Change seats",
      help: "Chips go with their owners",
      when: inPlay && game.fixable,
      open: () => changeSeats(game),
    },
    { label: "Wrong winner", help: "In any of tonight’s games", when: host, open: wrongWinner },
    {
      label: "Fix table",
      help: "Set each seat’s chips and the pot",
      when: inPlay && game.fixable,
      open: fixTable,
    },
    {
      label: odds.isOn() ? "Hide the odds" : "Odds",
      help: "Everybody’s chances, on this phone",
      when: !game.result,
      open: odds.toggle,
    },
    {
      label: state.shows_chances ? "Hide chances on the TV" : "Show chances on the TV",
      help: "Beside each name",
      when: host && game.unit === "chips",
      open: () => post("/api/show/chances", { on: !state.shows_chances }, null),
    },
    { label: "Rules", help: "With tips", when: true, open: () => showRules(game) },
    { label: "Type a move", help: "As in the terminal", when: inPlay, open: typeMove },
    { label: "Save the last minute", help: "After a miscount", when: host, open: saveLastMinute },
    { label: "Abandon", help: "The game will not count", when: inPlay, open: () => abandon(game) },
  ];
  return rows.filter(({ when }) => when);
}

/** @param {Offer} offer @param {boolean} host @returns {Row} */
function offerRow(offer, host) {
  return { label: offer.label, when: host, open: () => confirmOffer(offer) };
}

/** @param {OddsSwitch} odds */
export function playMenu(odds) {
  const rows = () => rowsFor(shownState(), odds);
  const element = part("nav.menu", (/** @type {string[]} */ labels) => [
    labels.map((label) =>
      actionButton(label, () =>
        rows()
          .find((row) => row.label === label)
          ?.open(),
      ),
    ),
    button("More", () => showMore(rows().filter(({ front }) => !front))),
  ]);
  element.ariaLabel = "This game";
  const show = () => element.show(rows().flatMap(({ label, front }) => (front ? [label] : [])));
  return { element, show };
}

/** The rows stay as they were when it opened, so that none moves under a finger. @param {Row[]} rows */
function showMore(rows) {
  sheet("More", (close) => {
    const items = rows.map(({ label, help, open }) => {
      const choose = () => {
        close();
        return open();
      };
      const words = h("span", label, help && h("small", help));
      return h("li", actionButton(words, choose, "", { "aria-label": label }));
    });
    return h("ul.rows", items);
  });
}

/** @param {Game} game */
function abandon({ title }) {
  const revision = pin();
  const why = "It will not count. Stakes and rebuys go back.";
  confirm(`Abandon ${title}?`, why, "Abandon", () =>
    post("/api/move", { move: "abandon" }, revision()),
  );
}
