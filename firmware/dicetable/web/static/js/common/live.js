// Follows the table's events, and finds it again after sleep, a restart or lost Wi-Fi.

import { keepHostKey, noteRevision, request, tryAnotherKey } from "./api.js";

const SILENCE_MS = 15_000; // Three missed heartbeats.
const RETRY_MS = [200, 500, 1000, 2000, 3000];
const LOST = "Reconnecting to the table…";
const LOCKED = "This link no longer works. Scan the code on the box again.";

/**
 * Calls `show` with each state. A hidden tab lets go unless `needed()`: a browser allows only six
 * connections to the table among all its tabs.
 */
export async function follow(show, needed = () => false) {
  const wanted = () => !document.hidden || needed();
  let line;
  document.addEventListener("visibilitychange", () => wanted() || line.abort());
  for (let failures = 0; ; failures += 1) {
    line = new AbortController();
    try {
      for await (const state of states(line)) {
        failures = 0;
        report("");
        // A fault in drawing must not pass for a fault in the line.
        queueMicrotask(() => show(state));
      }
    } catch (error) {
      if (error.status === 401 && tryAnotherKey()) continue;
      if (error.status === 401) return report(LOCKED);
      // A hiccup that one retry mends is not worth a banner.
      if (failures && wanted()) report(error.status ? error.message : LOST);
    }
    line.abort();
    await pause(RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
    while (!wanted()) await new Promise((wake) => onceVisible(wake));
  }
}

async function* states(line) {
  let watchdog = setTimeout(() => line.abort(), SILENCE_MS);
  const response = await request("/api/events", { signal: line.signal });
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  let afresh = true;
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The table hung up.");
    clearTimeout(watchdog);
    watchdog = setTimeout(() => line.abort(), SILENCE_MS);
    const messages = (unread + decoder.decode(value, { stream: true })).split("\n\n");
    unread = messages.pop();
    const newest = messages.filter((message) => message.startsWith("data: ")).pop();
    if (!newest) continue;
    const state = JSON.parse(newest.slice("data: ".length));
    noteRevision(state.revision, { afresh });
    if (afresh && state.role === "host") keepHostKey();
    afresh = false;
    yield state;
  }
}

function report(trouble) {
  const banner = document.getElementById("connection");
  if (banner.textContent !== trouble) banner.textContent = trouble;
  document.body.classList.toggle("offline", Boolean(trouble));
}

function pause(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

function onceVisible(wake) {
  document.addEventListener("visibilitychange", wake, { once: true });
}
