// Throws and presses reach the table in the order that they were made, however quickly.

import { latestRevision, post } from "../common/api.js";
import { complain, toast } from "../common/notices.js";

const WAITING_MS = 400; // A press that takes longer is waiting for the dice.
const DOUBLE_TAP_MS = 500;

// Each turn is given the result of the one before.
let queue = Promise.resolve();
let pressedAt = null;

export function inTurn(work) {
  toast("");
  queue = queue.then(work).catch(complain);
  return queue;
}

/** Resolves when the table has dealt with the press. `playing`: a game is under way. */
export function press(button, hold, playing) {
  const tappedAt = performance.now();
  const send = () => post("/api/press", { button, hold });
  // Back must be able to overtake an OK that is waiting for the dice, which it cancels.
  if (button === "back" && pressedAt !== null && tappedAt - pressedAt > WAITING_MS) {
    return send().catch(complain);
  }
  const tapsOk = button === "ok" && !hold;
  return inTurn(async (last) => {
    // As on the real box, a double tap must not also stand, or start the next game.
    if (tapsOk && tappedAt - last?.countedAt < DOUBLE_TAP_MS) return last;
    const before = latestRevision();
    pressedAt = performance.now();
    const { revision } = await send().finally(() => (pressedAt = null));
    return tapsOk && playing && revision !== before ? { countedAt: tappedAt } : null;
  });
}
