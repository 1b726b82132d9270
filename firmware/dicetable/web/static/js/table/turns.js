import { complain, toast } from "../common/notices.js";

let queue = Promise.resolve();

/** Throws and presses reach the table in the order that they were made, however quickly. */
export function inTurn(work) {
  toast("");
  queue = queue.then(work).catch(complain);
  return queue;
}
