// What is new in a state, beside the one before it, and the words for it.

/** @import { Move, PageState } from "../../wire.js" */

import { faceName } from "../../common/dice.js";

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

/**
 * A move in sentences, the chief one first. A move that is no throw is best told by its news:
 * "Cy loses a die", not "Cy: lost".
 * @param {Move} move
 */
export function tell({ who, faces, text, news }) {
  if (faces.length) return [`${who} threw ${faces.map(faceName).join(", ")}`, ...news];
  return news.length ? news : [text];
}
