// What is new in a state, and the words for it, which the phones, the television and the caller
// share. The television imports this, so it keeps to Chromium 79.

/** @import { Game, Move, PageState } from "../wire.js" */

import { faceName } from "./faces.js";
import { chipsText, counted, listed, sentence } from "./words.js";

/**
 * An undo or a correction that has just been made.
 * @param {PageState} before
 * @param {PageState} state
 */
export function newChange(before, { change, revision, moves }) {
  if (!change || revision === before.revision) return null;
  return moves !== before.moves || !before.change || change.text !== before.change.text
    ? change
    : null;
}

/**
 * A move that has just been made.
 * @param {PageState} before
 * @param {PageState} state
 */
export function newMove(before, { recent }) {
  const last = recent[recent.length - 1];
  return last && last.id > before.revision ? last : null;
}

/**
 * A move in sentences, the chief one first. A move that is no throw is best told by its news:
 * "Cy loses a die", not "Cy: lost".
 * @param {Move} move
 */
export function tell({ who, shown, text, news }) {
  if (shown.length) return [`${who} threw ${shown.map(faceName).join(", ")}`, ...news];
  return news.length ? news : [text];
}

/**
 * Whose turn it is and what they do, or who won.
 * @param {Game} game
 * @param {boolean} paused
 */
export function headline(game, paused) {
  if (game.result) {
    const winners = game.result.winners.map((seat) => game.seats[seat].name);
    return { name: listed(winners, 4) || "Nobody", detail: winners.length > 1 ? "win" : "wins" };
  }
  const name = game.turn === null ? game.title : game.seats[game.turn].name;
  if (paused) return { name, detail: "waits: play is paused" };
  if (game.kept.length) return { name, detail: "throws again or stands" };
  if (!game.dice) return { name, detail: "to play" };
  return { name, detail: `${game.asks ? "shows" : "throws"} ${counted(game.dice, "dice")}` };
}

/** A won pot has been paid out, but it is still the figure to show. @param {Game} game */
export function prize(game) {
  const won = game.result && !game.antes ? game.result.pot : 0;
  const chips = won || game.prize;
  const figure = chipsText(chips, game.cash_format);
  return { label: won ? "Pot won" : game.prize_label, chips, figure, worth: game.prize_text };
}

/** The last move's turns of fortune, a sentence each. @param {Game} game */
export function fortunes(game) {
  return game.fortunes.map(({ seat, words }) => `${game.seats[seat].name} ${words}`);
}

/** How things stand, for the caller. @param {PageState} state */
export function situation({ game, paused }) {
  if (!game) return "No game is under way.";
  const { name, detail } = headline(game, paused);
  const { label, figure, worth } = prize(game);
  if (game.result) return sentence(`${name} ${detail} ${game.cash_format ? figure : worth}`.trim());
  const coming = game.decider ? [game.decider.title, game.decider.needs] : [];
  return [`${name} ${detail}`, `${label} ${figure}`, ...coming].map(sentence).join(" ");
}

/**
 * What has happened between two states, in sentences. Null if there is nothing to say.
 * @param {PageState} before
 * @param {PageState} state
 */
export function whatHappened(before, state) {
  if (before.revision === state.revision || !state.game) return null;
  const [change, move] = [newChange(before, state), newMove(before, state)];
  if (change) return [change.text, ...change.handovers].map(sentence);
  if (!move) return situation(before) === situation(state) ? null : [];
  const [chief, ...news] = tell(move);
  return [chief, ...move.handovers, ...news, ...fortunes(state.game)].map(sentence);
}
