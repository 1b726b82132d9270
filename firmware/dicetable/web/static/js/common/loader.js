// Keeps something that is fetched from the table up to date, through failed loads too.

import { Refusal } from "./api.js";
import { textPart } from "./dom.js";
import { backOff, sleep } from "./time.js";
import { sentence } from "./words.js";

/** However quickly the game moves, a page loads the same thing no more often than this. */
const REFRESH_MS = 700;

/**
 * `refresh(facts)` runs `load` whenever the facts are new, one load at a time. A load that fails is
 * tried again for as long as `element` is on the page, and meanwhile `element` is marked as old
 * and `warning` says so.
 * @param {HTMLElement} element
 * @param {() => Promise<unknown>} load
 */
export function loader(element, load) {
  const warning = textPart("p.warning");
  warning.role = "status";
  let wanted = "";
  let loaded = "";
  let busy = false;
  let everLoaded = false;

  /** @param {string | null} trouble */
  function report(trouble) {
    warning.show(trouble);
    element.classList.toggle("old", Boolean(trouble));
  }

  /** Whether there is nothing to gain from trying again. */
  async function attempt() {
    try {
      await load();
      everLoaded = true;
      report(null);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const waiting = everLoaded ? "These figures are out of date." : "This has not loaded yet.";
      report(error.passing ? `${waiting} Trying again…` : sentence(error.message));
      return !error.passing;
    }
  }

  async function catchUp() {
    let failures = 0;
    do {
      const asked = wanted;
      if (await attempt()) {
        [loaded, failures] = [asked, 0];
        await sleep(REFRESH_MS);
      } else await backOff(++failures);
    } while (wanted !== loaded && element.isConnected);
  }

  /** @param {unknown} [facts] */
  function refresh(facts = null) {
    wanted = JSON.stringify(facts);
    if (busy || wanted === loaded) return;
    busy = true;
    catchUp().finally(() => {
      busy = false;
    });
  }
  return { warning, refresh };
}
