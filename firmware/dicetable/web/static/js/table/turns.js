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
}

export function press(button, hold) {
  const tappedAt = performance.now();
  const send = () => post("/api/press", { button, hold });
  // Back must be able to overtake an OK that is waiting for the dice, which it cancels.
  if (button === "back" && pressedAt !== null && tappedAt - pressedAt > WAITING_MS) {
    send().catch(complain);
    return;
  }
  const tapsOk = button === "ok" && !hold;
  inTurn(async (last) => {
    // As on the real box, a double tap must not also stand, or start the next game.
    if (tapsOk && tappedAt - last?.countedAt < DOUBLE_TAP_MS) return last;
    const before = latestRevision();
    pressedAt = performance.now();
    const { revision } = await send().finally(() => (pressedAt = null));
    return tapsOk && revision !== before ? { countedAt: tappedAt } : null;
  });
}
