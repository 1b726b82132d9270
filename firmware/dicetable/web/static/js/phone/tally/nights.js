// Every night so far, and the all-time table.

/** @import { AllTime, NightSummary, PageState, PlayerRecord } from "../../wire.js" */

import { download, get } from "../../common/api.js";
import { h, pagedList, part } from "../../common/dom.js";
import { loader } from "../../common/loader.js";
import { actionButton } from "../../common/notices.js";
import { counted, listed } from "../../common/words.js";
import { figures } from "./figures.js";

export function nightsView() {
  const allTime = part("section.card", drawAllTime);
  const earlier = part("section.card", drawNights);
  const element = h(".columns", allTime, earlier);
  const { warning, refresh } = loader(element, async () => {
    allTime.show(await get("/api/all-time"));
    earlier.show((await get("/api/nights")).nights);
  });

  /** A single throw changes none of these figures. @param {PageState} state */
  function show(state) {
    refresh([state.night, state.date, state.plan, state.game?.result, state.roster]);
  }
  return { element: [warning, element], show };
}

/** @param {AllTime} table */
function drawAllTime({ nights, games, players }) {
  const heading = h("h2", "All time");
  if (!players.length) return [heading, h("p.quiet", "Nobody has finished a game yet.")];
  const staked = players.some((one) => one.amounts.length);
  /**
   * Currencies are never added together, so a mixed result has no colour.
   * @param {PlayerRecord} player
   */
  const sign = ({ net }) => (Object.keys(net).length === 1 ? Object.values(net)[0] : 0);
  const signed = new Intl.NumberFormat("en-GB", { signDisplay: "exceptZero" });
  const table = figures("All time", players, [
    { heading: "Nights", text: (one) => one.nights, minor: true },
    { heading: "Games", text: (one) => one.games },
    { heading: "Wins", text: (one) => one.wins },
    {
      heading: "Chips",
      text: (one) => signed.format(one.net_chips),
      sign: (one) => one.net_chips,
      minor: staked,
    },
    staked && { heading: "Net", text: (one) => one.amounts.join("\n") || "–", sign },
  ]);
  const total = h("p.quiet", `${counted(games, "games")} in ${counted(nights, "nights")}`);
  const save = actionButton("Spreadsheet", () => download("/api/all-time.csv"), ".small");
  return [heading, table, h(".row.spread", total, save)];
}

/** @param {NightSummary[]} nights */
function drawNights(nights) {
  return nights.length > 0 && [h("h2", "Nights"), pagedList("ol.nights", nights, night)];
}

/** @param {NightSummary} night */
function night({ id, date, open, games, players }) {
  const day = new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const title = h("b", `Night ${id}, ${day}${open ? " (still open)" : ""}`);
  const detail = [counted(games, "games"), listed(players)].filter(Boolean).join(" · ");
  return h("li", h("a", { href: `#tally/${id}` }, title, h("small", detail)));
}
