// What is new in a state, beside the one before it.

/** @import { PageState } from "../../wire.js" */

/**
 * An undo or a correction that has just been made.
 * @param {PageState} before
 * @param {PageState} state
 */
export function newChange(before, { change, revision, moves }) {
  const fresh = moves !== before.moves || change?.text !== before.change?.text;
  return revision !== before.revision && fresh ? change : null;
}

/**
 * A move that has just been made.
 * @param {PageState} before
 * @param {PageState} state
 */
export function newMove(before, { recent }) {
  const last = recent.at(-1);
  return last && last.id > before.revision ? last : null;
}
