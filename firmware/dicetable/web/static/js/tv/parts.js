// What every game's scene has: its terms, whose turn it is, and the line of news.

/** @import { Decider, Game, PageState } from "../wire.js" */

import { fortunes, headline } from "../common/commentary.js";
import { h } from "../common/element.js";
import { get } from "./link.js";
import { fitted, region } from "./stage.js";

export function terms() {
  const words = region(".words", (/** @type {string[]} */ [title, ...rest]) =>
    fitted("p", h("b", title), ...rest.map((term) => ` · ${term}`)),
  );
  const clock = h("b.clock", { role: "timer" });
  let [ticking, asked] = [0, ""];

  /** @param {boolean} paused */
  async function runClock(paused) {
    const answer = await get("/api/clock");
    const ends = performance.now() + 1000 * ((answer && answer.seconds_left) || 0);
    const tick = () => {
      const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
      if (left && !paused && clock.isConnected) ticking = setTimeout(tick, 250);
    };
    clearTimeout(ticking);
    if (answer) tick();
  }

  /** @param {PageState} state @param {Game} game @param {string} [note] */
  function show({ plan, revision, paused }, game, note = "") {
    const stake = plan && plan.stake_text && `${plan.stake_text} ${game.antes ? "each" : "a chip"}`;
    clock.hidden = !game.timed;
    words.show([game.title, stake || "", ...game.terms, game.key || "", note].filter(Boolean));
    if (game.timed && asked !== `${revision} ${paused}`) runClock(paused);
    asked = `${revision} ${paused}`;
  }
  return { element: h("header.terms", words, clock), show };
}

export function turn() {
  const element = region(".turn", (/** @type {string[]} */ [eyebrow, name, detail]) => [
    h("p.eyebrow", eyebrow),
    fitted("h2.who", h("bdi", name)),
    h("p.detail", detail),
  ]);

  /** @param {PageState} state @param {Game} game */
  function show({ paused }, game) {
    const { name, detail } = headline(game, paused);
    element.show([game.result ? "" : game.kept.length ? "Still" : "Next", name, detail]);
  }
  return { element, show };
}

/** An undo comes first, since chips must go back; then a throw that can win; then the news. */
export function ribbon() {
  const element = region(".ribbon", drawRibbon);

  /** @param {PageState} state @param {Game} game @param {string[]} [more] */
  function show({ change, recent }, game, more = []) {
    const last = recent[recent.length - 1];
    const news = [...more, ...fortunes(game), ...(last ? last.news : [])];
    element.show(change ? [change.text, ...change.handovers] : null, game.decider, news);
  }
  return { element, show };
}

/** @param {string[] | null} change @param {Decider | null} decider @param {string[]} news */
function drawRibbon(change, decider, news) {
  if (change) return fitted(".change", change.join(" · "));
  if (!decider)
    return (
      news.length > 0 &&
      fitted(
        ".news",
        news.map((one) => h("span.pill", one)),
      )
    );
  return h(
    ".decider",
    fitted("h3", decider.title),
    fitted("p", decider.needs),
    decider.chance && h("b.odds", decider.chance),
  );
}
