// The end of the night: everybody's result and award, who pays whom, the season and the picture.

/** @import { Finale, PageState, Placing } from "../wire.js" */

import { download, get } from "../common/api.js";
import { card, h, part, svg } from "../common/dom.js";
import { loader } from "../common/loader.js";
import { actionButton } from "../common/notices.js";
import { counted, sentence } from "../common/words.js";
import { call } from "./caller.js";

let called = "";

export function finaleCards() {
  const cards = part(".stack.finale", drawFinale);
  const element = h("div", cards);
  const { refresh } = loader(element, async () => {
    const finale = await get("/api/show/finale");
    cards.show(finale);
    if (called !== finale.title) call(sentence(finale.headline));
    called = finale.title;
  });

  /** @param {PageState} state */
  function show({ night_ended, revision }) {
    element.hidden = !night_ended;
    if (night_ended) refresh(revision);
    else cards.show(null);
  }
  return { element, show };
}

/** @param {Finale | null} finale */
function drawFinale(finale) {
  if (!finale) return null;
  const { title, headline, summary, placings, payments, notes, season } = finale;
  const picture = actionButton(
    "Picture for the group chat",
    () => download("/api/night.png"),
    ".gold",
  );
  return [
    h(
      "section.felt.welcome",
      h("p", title),
      h("h2", headline),
      h("p", summary),
      placings.length > 0 && picture,
    ),
    placings.length > 0 && card("Everybody’s night", drawPlacings(placings)),
    payments.length + notes.length > 0 &&
      card(
        "Settling up",
        payments.map(({ payer, verb, payee, amount }) =>
          line([h("bdi", payer), ` ${verb} `, h("bdi", payee)], amount),
        ),
        notes.map((note) => h("p.quiet", note)),
      ),
    season.length > 0 &&
      card(
        finale.season_title,
        season.map(({ place, name, wins }) =>
          line([`${place}. `, h("bdi", name)], counted(wins, "wins")),
        ),
      ),
  ];
}

/** @param {(string | HTMLElement)[]} words @param {string} figure */
function line(words, figure) {
  return h("p.row.spread", h("span", words), h("b.figure", figure));
}

/** @param {Placing[]} placings */
export function drawPlacings(placings) {
  const rows = placings.map(({ name, result, award, outline }) =>
    h(
      "li",
      award &&
        svg("svg", { class: "medal", viewBox: "-7 -7 38 38" }, svg("polygon", { points: outline })),
      h(
        "div",
        line([h("b", h("bdi", name))], result),
        award && h("p", h("b.honour", award.title), ` ${award.what}`),
      ),
    ),
  );
  return h("ol.placings", rows);
}
