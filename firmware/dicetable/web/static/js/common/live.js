// Follows the table's events, and finds it again after sleep, a restart or lost Wi-Fi.

/** @import { PageState } from "../wire.js" */

import { keepHostKey, Refusal, request, tryAnotherKey } from "./api.js";
import { byId } from "./dom.js";
import { noteShown } from "./seen.js";
import { backOff } from "./time.js";

/** Well over one heartbeat, and still soon enough that nobody trusts a dead scoreboard. */
const SILENCE_MS = 8000;
const SILENT = "silent";
const LOST = "Reconnecting to the table… What is shown may be out of date.";
const LOCKED = "This link no longer works. Scan the code on the box again.";

/**
 * Calls `show` with each state. A hidden tab lets go unless `needed()`: a browser allows only six
 * connections to the table among all its tabs.
 * @param {(state: PageState) => void} show
 * @param {() => boolean} [needed]
 */
export async function follow(show, needed = () => false) {
  const wanted = () => !document.hidden || needed();
  let line = new AbortController();
  document.addEventListener("visibilitychange", () => wanted() || line.abort());
  for (let failures = 0; ; failures += 1) {
    line = new AbortController();
    try {
      for await (const state of states(line)) {
        failures = 0;
        report("");
        noteShown(state);
        // A fault in drawing must not pass for a fault in the line.
        queueMicrotask(() => show(state));
      }
    } catch (error) {
      const refusal = error instanceof Refusal && error.status ? error : null;
      if (refusal?.status === 401 && tryAnotherKey()) continue;
      if (refusal?.status === 401) return report(LOCKED);
      // A hiccup that one retry mends is not worth a banner.
      if ((failures || line.signal.reason === SILENT) && wanted()) report(refusal?.message ?? LOST);
    }
    line.abort();
    await backOff(failures);
    while (!wanted()) await visibilityChange();
  }
}

/** @param {AbortController} line @returns {AsyncGenerator<PageState>} */
async function* states(line) {
  const watch = () => setTimeout(() => line.abort(SILENT), SILENCE_MS);
  let watchdog = watch();
  const response = await request("/api/events", { signal: line.signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  let first = true;
  while (reader) {
    const { value, done } = await reader.read();
    if (done) break;
    clearTimeout(watchdog);
    watchdog = watch();
    const messages = (unread + value).split("\n\n");
    unread = messages.pop() ?? "";
    const newest = messages.findLast((message) => message.startsWith("data: "));
    if (!newest) continue;
    const state = JSON.parse(newest.slice("data: ".length));
    if (first && state.role === "host") keepHostKey();
    first = false;
    yield state;
  }
  throw new Error("The table hung up.");
}

/** @param {string} trouble */
function report(trouble) {
  const banner = byId("connection");
  if (banner.textContent !== trouble) banner.textContent = trouble;
  document.body.classList.toggle("offline", Boolean(trouble));
}

function visibilityChange() {
  return new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
}
