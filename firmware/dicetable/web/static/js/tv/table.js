// LCR and Liar Dice: the players round a table, with the pot and the last throw or bid on it.

/** @import { Game, Move, PageState, PublicBid, SeatTransfer } from "../wire.js" */

import { newChange, newMove, prize } from "../common/commentary.js";
import { h } from "../common/element.js";
import { capital } from "../common/words.js";
import { tossChips } from "./effects.js";
import { get } from "./link.js";
import { ribbon, terms, turn } from "./parts.js";
import { ring } from "./ring.js";
import { sounds } from "./sounds.js";
import { chip, fitted, region } from "./stage.js";
import { smallDice, thrownDice } from "./throw.js";

const [MIDDLE_WIDTH, MIDDLE_HEIGHT] = [1160, 720];
const POT = -1;
/** A simulated chance is out by a point or two, which must not name a new favourite. */
const CLEAR_LEAD = 0.05;
const MOST_BID_DICE = 10;

/** @param {(text: string) => void} call Has the caller add something. */
export function tableScene(call) {
  const [seats, heading, who, news] = [ring(), terms(), turn(), ribbon()];
  const pot = region(".pot", drawPot);
  const last = region(".last", drawLast);
  const middle = h(".middle", heading.element, who.element, pot, last, news.element);
  const element = h("section.table", h(".felt"), middle, seats.element);
  /** @type {PageState} */
  let shown;
  let [asking, priced, note] = [false, -1, ""];
  let favourite = { seat: -1, revision: -1 };

  /** @param {PageState} state @param {PageState | null} before */
  function show(state, before) {
    const game = /** @type {Game} */ (state.game);
    const move = state.recent[state.recent.length - 1];
    const { change } = state;
    const transfers = change ? change.seat_transfers : move ? move.seat_transfers : [];
    const [width, height] = seats.show(game, gainsOf(transfers));
    shown = state;
    middle.style.transform = `scale(${Math.min(width / MIDDLE_WIDTH, height / MIDDLE_HEIGHT)})`;
    element.classList.toggle("tense", Boolean(game.decider));
    who.show(state, game);
    pot.show(prize(game), game.antes);
    last.show(change || game.secret ? null : move, game.meanings, bidOf(game));
    if (before && (newChange(before, state) || newMove(before, state))) toss(transfers);
    if (!wantsChances()) [note, favourite.seat] = ["", -1];
    if (!wantsChances()) seats.showChances(null, false);
    showWords();
    price();
  }

  function showWords() {
    const game = /** @type {Game} */ (shown.game);
    const named = favourite.revision === shown.revision && game.seats[favourite.seat];
    heading.show(shown, game, note);
    news.show(shown, game, named ? [`${named.name} is the new favourite`] : []);
  }

  /** @param {SeatTransfer[]} transfers */
  function toss(transfers) {
    const place = (/** @type {number} */ seat) =>
      (seat === POT ? pot : seats.plateOf(seat)) || last;
    for (const [n, { source, target, chips }] of transfers.entries())
      tossChips(place(source), place(target), chips, 150 + 140 * n);
  }

  function wantsChances() {
    const { game, shows_chances } = shown;
    return shows_chances && game !== null && game.unit === "chips" && !game.result;
  }

  /** Asks after the move is shown, and one at a time, so that the chances never delay anything. */
  async function price() {
    if (!wantsChances()) priced = -1;
    if (asking || !wantsChances() || priced === shown.revision) return;
    [asking, priced] = [true, shown.revision];
    const odds = await get("/api/odds");
    asking = false;
    if (!element.isConnected) return;
    if (wantsChances() && (!odds || odds.revision === shown.revision)) {
      seats.showChances(odds && odds.win, Boolean(odds && odds.exact));
      note = odds && odds.win ? `% to win, ${odds.exact ? "exact" : "simulated"}` : "";
      if (odds && odds.win) noteFavourite(odds.win);
      showWords();
    }
    price();
  }

  /** @param {number[]} chances */
  function noteFavourite(chances) {
    const [best, second] = [...chances].sort((one, other) => other - one);
    const seat = chances.indexOf(best);
    if (best - second < CLEAR_LEAD || seat === favourite.seat) return;
    const game = /** @type {Game} */ (shown.game);
    const isNews = favourite.seat >= 0 && !game.fortunes.some(({ kind }) => kind === "lead");
    favourite = { seat, revision: isNews ? shown.revision : -1 };
    if (!isNews) return;
    sounds.play("lead");
    call(`${game.seats[seat].name} is the new favourite.`);
  }
  return { element, show };
}

/** @param {SeatTransfer[]} transfers */
function gainsOf(transfers) {
  /** @type {Map<number, number>} */
  const gains = new Map();
  for (const { source, target, chips } of transfers) {
    gains.set(source, (gains.get(source) || 0) - chips);
    gains.set(target, (gains.get(target) || 0) + chips);
  }
  return gains;
}

/** @param {Game} game */
function bidOf({ bid, seats }) {
  return bid && { ...bid, called: bid.caller === null ? "" : `${seats[bid.caller].name} calls` };
}

/** @param {ReturnType<typeof prize>} prize @param {boolean} antes The figure is not the money. */
function drawPot({ label, figure, worth }, antes) {
  return [
    chip("", h("span", label), fitted("b", figure)),
    worth && fitted(".worth", antes ? `For ${worth}` : worth),
  ];
}

/**
 * @param {Move | null | undefined} move
 * @param {Game["meanings"]} meanings
 * @param {(PublicBid & { called: string }) | null} bid
 */
function drawLast(move, meanings, bid) {
  if (bid) return drawBid(bid);
  if (!move) return null;
  const said = move.handovers.length ? move.handovers.join(" · ") : "No chips move";
  if (!move.faces.length) return fitted("p.said", move.handovers.length ? said : "");
  return [
    thrownDice(move, meanings),
    h(".story", fitted("h3", `${move.who} threw`), fitted("p.said", said)),
  ];
}

/** @param {PublicBid & { called: string }} bid */
function drawBid({ words, faces, called, found, verdict }) {
  return h(
    ".bid",
    h(".claim", fitted("h3", capital(words)), faces.length <= MOST_BID_DICE && smallDice(faces)),
    called &&
      h(
        ".call",
        fitted("p", [called, found].filter(Boolean).join(": ")),
        verdict && h("b.verdict", { "data-verdict": verdict }, verdict),
      ),
  );
}
