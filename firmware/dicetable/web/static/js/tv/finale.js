// The end of the night, as slides that go round: the results, the awards, the payments, the season.

/** @import { Finale, PageState, Placing } from "../wire.js" */

import { h, setNamesApart } from "../common/element.js";
import { voice } from "../common/voice.js";
import { counted, sentence } from "../common/words.js";
import { confetti, countUp } from "./effects.js";
import { get } from "./link.js";
import { joinCode } from "./lobby.js";
import { sounds } from "./sounds.js";
import { CROWN, fill, fitted, isCalm, medal, timers } from "./stage.js";

/**
 * @typedef {object} Slide
 * @property {HTMLElement} element
 * @property {{ element: HTMLElement, act?: () => void }[]} steps These appear one after another.
 * @property {number} apart Milliseconds between the steps.
 * @property {number} hold Milliseconds that it stays once they are all there.
 */

const AWARDS_A_SLIDE = 6;
const LIST_HEIGHT = 790;
const RETRY_MS = 3000;

/** @param {(text: string) => void} call Has the caller add something. */
export function finaleScene(call) {
  const element = h("section.finale");
  const code = joinCode("Scan for tonight’s picture");
  const clock = timers();
  /** @type {(() => Slide)[]} */
  let slides = [];
  let [place, revision, seen] = [0, -1, ""];
  /** Only the first time round is there a fuss. */
  let fanfare = true;
  /** @type {string | number} */
  let stamp = "";

  /** @type {Mark} */
  const mark = (sound, words) => {
    if (!fanfare) return;
    sounds.play(sound);
    if (words) call(words);
    if (sound === "win") confetti();
  };

  /** @param {number} by */
  function step(by) {
    if (!slides.length) return;
    clock.cancel();
    if (place + by >= slides.length) fanfare = false;
    place = (place + by + slides.length) % slides.length;
    const slide = slides[place]();
    const dots = slides.map((_, at) => h(at === place ? "i.on" : "i"));
    fill(element, slide.element, slides.length > 1 && h("nav.dots", dots));
    code.show(stamp);
    const apart = isCalm() || !fanfare ? 0 : slide.apart;
    for (const [n, { element: part, act }] of slide.steps.entries()) {
      part.classList.toggle("to-come", apart > 0);
      clock.after(apart * (n + 1), () => {
        part.classList.remove("to-come");
        if (act) act();
      });
    }
    const moveOn = () => (voice.isBusy() ? clock.after(500, moveOn) : step(1));
    if (slides.length > 1) clock.after(slide.apart * slide.steps.length + slide.hold, moveOn);
  }

  /** @param {PageState} state */
  async function show(state) {
    stamp = state.guests.stamp;
    code.show(stamp);
    if (revision === state.revision) return;
    revision = state.revision;
    const finale = await get("/api/show/finale");
    if (!element.isConnected || revision !== state.revision) return;
    if (!finale) {
      revision = -1;
      setTimeout(() => revision < 0 && show(state), RETRY_MS);
    } else if (seen !== JSON.stringify(finale)) {
      setNamesApart(finale.placings.map(({ name }) => name));
      slides = slidesOf(finale, code, mark);
      place = Math.min(place, slides.length - 1);
      fanfare = !seen;
      seen = JSON.stringify(finale);
      step(0);
    }
  }
  return { element, show, step, stop: clock.cancel };
}

/** @typedef {(sound: "tick" | "award" | "win", words?: string) => void} Mark */

/** @param {Finale} finale @param {HTMLElement} code @param {Mark} mark */
function slidesOf(finale, code, mark) {
  if (!finale.placings.length) return [() => plainEnding(finale)];
  // The night's winner comes last.
  const honoured = finale.placings.filter(({ award }) => award).reverse();
  const pages = Math.ceil(honoured.length / AWARDS_A_SLIDE);
  const cut = (/** @type {number} */ page) => Math.ceil((page * honoured.length) / pages);
  const settles = finale.payments.length > 0 || finale.notes.length > 0;
  return [
    () => results(finale, mark),
    ...Array.from(
      { length: pages },
      (_, n) => () => awards(honoured.slice(cut(n), cut(n + 1)), mark),
    ),
    ...(settles ? [() => payments(finale)] : []),
    ...(finale.season.length ? [() => season(finale)] : []),
    () =>
      still(
        h(
          ".slide.farewell",
          h(".thanks", medal(CROWN), fitted("h1", finale.headline), h("p", finale.title)),
          code,
        ),
        12000,
      ),
  ];
}

/** @param {HTMLElement} element @param {number} hold @returns {Slide} */
function still(element, hold) {
  return { element, steps: [], apart: 0, hold };
}

/** @param {string} eyebrow @param {string} title */
function heading(eyebrow, title) {
  return h("header", h("p.eyebrow", eyebrow), fitted("h1", title));
}

/** Rows in as few columns as can be read. @param {HTMLElement[]} rows @param {number} mostColumns */
function list(rows, mostColumns) {
  const columns = Math.min(
    mostColumns,
    rows.length <= 7 ? 1 : Math.max(2, Math.ceil(rows.length / 10)),
  );
  const down = Math.max(1, Math.ceil(rows.length / columns));
  const row = `${Math.min(140, LIST_HEIGHT / down)}px`;
  return h("ol.list", { "data-columns": columns, "--down": down, "--row": row }, rows);
}

/** @param {Finale} finale */
function plainEnding({ title, headline }) {
  return still(
    h(".slide.plain", heading(title, "That’s the night"), h("p", sentence(headline))),
    0,
  );
}

/** @param {Finale} finale @param {Mark} mark @returns {Slide} */
function results({ title, headline, summary, placings }, mark) {
  const most = Math.max(1, ...placings.map(({ net }) => Math.abs(net)));
  const rows = placings.map(({ place, name, net, result }) => {
    const figure = h("b.figure", result);
    const style = net < 0 ? ".down" : net > 0 && place === 1 ? ".top" : net > 0 ? ".up" : "";
    const element = h(
      `li${style}`,
      h("i.bar", { "--share": Math.abs(net) / most }),
      h("b.place", net > 0 && place),
      fitted(".name", h("bdi", name)),
      figure,
    );
    const act = () => {
      countUp(figure);
      mark("tick");
    };
    return { element, act };
  });
  const top = heading(`${title} · ${summary}`, headline);
  const verdict = {
    element: /** @type {HTMLElement} */ (top.lastElementChild),
    act: () => mark(placings[0].net > 0 ? "win" : "tick", sentence(headline)),
  };
  return {
    element: h(
      ".slide",
      top,
      list(
        rows.map(({ element }) => element),
        4,
      ),
    ),
    steps: [...rows.reverse(), verdict],
    apart: Math.min(900, 6000 / rows.length),
    hold: 8000,
  };
}

/** @param {Placing[]} placings @param {Mark} mark @returns {Slide} */
function awards(placings, mark) {
  const steps = placings.map(({ name, award, outline }) => {
    const { title, what } = award || { title: "", what: "" };
    const element = h(
      "li.award",
      medal(outline),
      fitted("h2", title),
      fitted(".name", h("bdi", name)),
      fitted("p", what),
    );
    return { element, act: () => mark("award", `${title}: ${name}. ${sentence(what)}`) };
  });
  const cards = h(
    steps.length > 3 ? "ol.awards" : "ol.awards.few",
    steps.map(({ element }) => element),
  );
  const element = h(".slide", heading("Something for everybody", "The awards"), cards);
  return { element, steps, apart: 1700, hold: 5000 };
}

/** @param {Finale} finale */
function payments({ payments: owed, notes }) {
  // In order of name, so that everybody finds their own line.
  const byName = [...owed].sort((one, other) => one.payer.localeCompare(other.payer));
  const rows = byName.map(({ payer, verb, payee, amount }) =>
    h(
      verb === "pays" ? "li" : "li.paid",
      fitted(".name", h("bdi", payer), h("span.pays", ` ${verb} `), h("bdi", payee)),
      h("b.figure", amount),
    ),
  );
  const small = notes.length > 0 && fitted("p.notes", notes.join(" "));
  const title = rows.length ? "Settling up" : "Nobody owes anything";
  return still(
    h(".slide", heading("Who pays whom", title), list(rows, 3), small),
    10000 + 400 * rows.length,
  );
}

/** @param {Finale} finale */
function season({ season_title: title, season: table, champions }) {
  const rows = table.map(({ place, name, nights, wins, result }) =>
    h(
      place === 1 ? "li.top" : "li",
      h("b.place", place),
      fitted(".name", h("bdi", name)),
      h("span.record", `${counted(wins, "wins")} in ${counted(nights, "nights")}`),
      h("b.figure", result),
    ),
  );
  return still(
    h(".slide", heading("The table so far", title), list(rows, 2), fitted("p.notes", champions)),
    12000,
  );
}
