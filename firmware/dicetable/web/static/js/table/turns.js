// Throws and presses reach the table in the order that they were made, however quickly.
// Like the real tray and buttons they carry no revision: they act on whatever the box shows.

/** @import { PostRoutes, Tray } from "../wire.js" */

import { post } from "../common/api.js";
import { complain, toast } from "../common/notices.js";
import { shownState } from "../common/seen.js";

/** @typedef {PostRoutes["/api/press"]["body"]["button"]} ButtonName */

const WAITING_MS = 400; // A press that takes longer is waiting for the dice.

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {number | null} */
let pressedAt = null;

/** @param {() => Promise<unknown>} work */
export function inTurn(work) {
  toast("");
  queue = queue.then(work).catch(complain);
  return queue;
}

/** The virtual tray as it is now. */
export function lying() {
  return /** @type {Tray} */ (shownState().tray);
}

/**
 * Changes the virtual tray. `body` is asked for only when its turn comes.
 * @template {keyof PostRoutes & `/api/tray/${string}`} Path
 * @param {Path} path
 * @param {() => PostRoutes[Path]["body"]} body
 */
export function arrange(path, body) {
  return inTurn(() => post(path, body(), null));
}

/**
 * Resolves when the table has dealt with the press.
 * @param {ButtonName} button
 * @param {boolean} hold
 */
export function press(button, hold) {
  const send = () => post("/api/press", { button, hold, by_hand: true }, null);
  // Back must be able to overtake an OK that is waiting for the dice, which it cancels.
  if (button === "back" && pressedAt !== null && performance.now() - pressedAt > WAITING_MS) {
    return send().catch(complain);
  }
  return inTurn(() => {
    pressedAt = performance.now();
    return send().finally(() => {
      pressedAt = null;
    });
  });
}
