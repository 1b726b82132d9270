// The time left under a time cap. The table is asked after each change and each new connection,
// since it may have restarted or the phone slept. In between, this browser's clock runs it down.

/** @import { PageState } from "../../wire.js" */

import { get } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { connections } from "../../common/live.js";
import { loader } from "../../common/loader.js";
import { shownState } from "../../common/seen.js";

const TICK_MS = 250;

export function countdown() {
  const element = h("span.clock", { role: "timer", hidden: true });
  let ticking = 0;
  const { refresh } = loader(element, async () => run((await get("/api/clock")).seconds_left ?? 0));

  /** @param {number} seconds */
  function run(seconds) {
    const ends = performance.now() + 1000 * seconds;
    const tick = () => {
      const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
      const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
      if (element.textContent !== text) element.textContent = text;
      if (left && !shownState().paused && element.isConnected) ticking = setTimeout(tick, TICK_MS);
    };
    clearTimeout(ticking);
    tick();
  }

  /** @param {PageState} state */
  function show({ game, revision, paused }) {
    element.hidden = !game?.timed;
    if (game?.timed) refresh([revision, paused, connections()]);
  }
  return { element, show };
}
