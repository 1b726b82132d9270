// Which state of the table a tap was meant for.
//
// A change is sent with the revision that the person was looking at, and the table refuses it if
// that is no longer the revision. For a moment after somebody else's move that is still the old
// one: a finger already on its way was meant for what was there before.

/** @import { PageState } from "../wire.js" */

import { setNamesApart } from "./element.js";

/** Two hosts who hear the same thing and reach for the same button land up to a second apart. */
const REACTION_MS = 1200;

/** @type {PageState} */
let shown;
/** @type {PageState} */
let seen;
let own = { revision: -1, until: 0 };
let reacting = 0;
let onSeen = () => {};
const states = new EventTarget();

/** The newest state, which the page is showing. */
export function shownState() {
  return shown;
}

/** The newest state that the person has had time to take in. */
export function seenState() {
  return seen;
}

/** Whether the page has only just changed under the person's finger. */
export function isUnsettled() {
  return seen !== shown;
}

/** @param {() => void} listener Called when the page has been on show long enough. */
export function whenSettled(listener) {
  onSeen = listener;
}

/** @param {PageState} state */
export function noteShown(state) {
  const [before, settled] = [shown, !isUnsettled()];
  shown = state;
  setNamesApart([...(state.roster ?? []), ...(state.game?.seats ?? [])].map(({ name }) => name));
  const movedOn =
    before && (state.revision !== before.revision || state.question?.id !== before.question?.id);
  if (isOwn() || (settled && !movedOn)) seen = state;
  else if (movedOn) {
    clearTimeout(reacting);
    reacting = setTimeout(settle, REACTION_MS);
  }
  states.dispatchEvent(new Event("state"));
}

/**
 * Keeps a sheet up to date: calls `show` now, and with each new state until the sheet closes.
 * @param {HTMLDialogElement} dialog
 * @param {(state: PageState) => void} show
 */
export function followWhileOpen(dialog, show) {
  const listener = () => show(shown);
  states.addEventListener("state", listener);
  dialog.addEventListener("close", () => states.removeEventListener("state", listener));
  listener();
}

/** The result of one's own change is no surprise. @param {number} revision */
export function noteOwn(revision) {
  own = { revision, until: performance.now() + REACTION_MS };
  if (isUnsettled() && isOwn()) settle();
}

function isOwn() {
  return shown.revision === own.revision && performance.now() < own.until;
}

function settle() {
  seen = shown;
  onSeen();
}

/**
 * For a sheet: remembers what the table looks like as it opens, and returns a function that gives
 * the revision to send. Play may go on meanwhile, as long as `about` gives what it gave then.
 * @param {(state: PageState) => unknown} [about]
 */
export function pin(about = (state) => state.revision, opened = shown) {
  const same = () => JSON.stringify(about(shown)) === JSON.stringify(about(opened));
  return () => (same() ? shown : opened).revision;
}

/**
 * For a tap that play cannot make wrong: the revision to send, unless `about` has just changed.
 * @param {(state: PageState) => unknown} about
 */
export function revisionFor(about) {
  return pin(about, seen)();
}

/**
 * What a move is about. It stays the same when people are added or renamed, or a setting changes.
 * @param {PageState} state
 */
export function position({ game, moves, recent }) {
  const seats = game?.seats.map(({ id, standing, out }) => [id, standing, out]);
  return [game?.name, game?.turn, game?.kept, game?.order, seats, moves, recent.at(-1)?.id];
}
