// Moves that a game offers as questions: a bid, a rebuy, who lost.

/** @import { Game, Offer, OfferAnswer, OfferQuestion } from "../../wire.js" */
/** @import { Play } from "./pad.js" */

import { post } from "../../common/api.js";
import { button, fill, h } from "../../common/dom.js";
import { action, actionButton, confirm, sheet } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";

/**
 * Whether an offer such as "Last hand" is kept away from the keys, where a slip would make it.
 * @param {Game} game
 * @param {Offer} offer
 */
export function isAside(game, offer) {
  return game.dice > 0 && !offer.questions.length;
}

/** @param {Offer} offer One that has no questions of its own. */
export function confirmOffer({ label, verb }) {
  const revision = pin(({ game }) => game?.offers.some((offer) => offer.verb === verb));
  confirm(`${label}?`, "This holds for the whole table.", label, () =>
    post("/api/move", { move: verb }, revision()),
  );
}

/**
 * A button that makes the move, after asking in a sheet whatever it needs.
 * @param {Offer} offer
 * @param {Play} play
 */
export function offerButton(offer, play) {
  if (!offer.questions.length) return actionButton(offer.label, () => play(offer.verb));
  return button(offer.label, () => {
    const { revision } = shownState();
    sheet(offer.label, (close) => askInTurn(offer, (move) => play(move, revision).then(close)));
  });
}

/**
 * Asks an offer's questions in turn, then plays it.
 * @param {Offer} offer
 * @param {(move: string) => Promise<unknown>} play
 */
export function askInTurn(offer, play) {
  if (!offer.questions.length) return actionButton(offer.label, () => play(offer.verb), ".primary");
  const element = h(".stack");

  /** @param {string} said @param {OfferQuestion[]} questions */
  function ask(said, [{ prompt, answers }, ...later]) {
    const answer = action((/** @type {OfferAnswer} */ { words, then }) => {
      const [move, due] = [`${said} ${words}`, [...then, ...later]];
      return due.length ? ask(move, due) : play(move);
    });
    const buttons = answers.map((one) => button(one.label, () => answer(one)));
    fill(element, h("h2", prompt), h("fieldset.answers", { "aria-label": prompt }, buttons));
  }

  ask(offer.verb, offer.questions);
  return element;
}
