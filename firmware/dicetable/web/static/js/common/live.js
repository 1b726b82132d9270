// Follows the table's events, and finds it again after sleep, a restart or lost Wi-Fi.

/** @import { PageState } from "../wire.js" */

import { comeIn, Refusal, request, tryAnotherPass } from "./api.js";
import { byId } from "./dom.js";
import { noteShown } from "./seen.js";
import { backOff } from "./time.js";

/** Well over one heartbeat, and still soon enough that nobody trusts a dead scoreboard. */
const SILENCE_MS = 8000;
const SILENT = "silent";
const LOST = "Reconnecting to the table… What is shown may be out of date.";
const SCAN = "Hold OK on the box, choose Phone and scan the code.";

let connectionCount = 0;

/** How often this page has found the table. Whatever was loaded before the last time may be old. */
export function connections() {
  return connectionCount;
}

/**
 * Calls `show` with each state. A hidden tab lets go unless `needed()`: a browser allows only six
 * connections to the table among all its tabs.
 * @param {(state: PageState, connected: boolean) => void} show Told of each new connection.
 * @param {() => boolean} [needed]
 */
export async function follow(show, needed = () => false) {
  const wanted = () => !document.hidden || needed();
  let line = new AbortController();
  let locked = SCAN;
  document.addEventListener("visibilitychange", () => wanted() || line.abort());
  for (let failures = 0; ; failures += 1) {
    line = new AbortController();
    try {
      await comeIn();
      let heard = 0;
      for await (const state of states(line)) {
        const connected = heard++ === 0;
        connectionCount += Number(connected);
        failures = 0;
        report("");
        noteShown(state);
        // A fault in drawing must not pass for a fault in the line.
        queueMicrotask(() => show(state, connected));
      }
    } catch (error) {
      const refusal = error instanceof Refusal && error.status ? error : null;
      if (refusal?.status === 401) {
        if (refusal.code === "link-ended") locked = refusal.message;
        else if (connectionCount) locked = `This link no longer works. ${SCAN}`;
        if (tryAnotherPass()) continue;
        return report(locked);
      }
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
  while (reader) {
    const { value, done } = await reader.read();
    if (done) break;
    clearTimeout(watchdog);
    watchdog = watch();
    const messages = (unread + value).split("\n\n");
    unread = messages.pop() ?? "";
    const newest = messages.filter((message) => message.startsWith("data: ")).pop();
    if (newest) yield JSON.parse(newest.slice("data: ".length));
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
