// Every night so far, and the all-time table.

/** @import { AllTime, NightSummary, PageState, PlayerRecord } from "../../wire.js" */

import { download, get } from "../../common/api.js";
import { h, pagedList, part, select } from "../../common/dom.js";
import { loader } from "../../common/loader.js";
import { actionButton } from "../../common/notices.js";
import { shownState } from "../../common/seen.js";
import { counted, listed } from "../../common/words.js";
import { figures } from "./figures.js";

/** @typedef {{ group?: string, year?: string }} Cut */

export function nightsView() {
  const allTime = part("section.card", (/** @type {AllTime} */ table) => drawAllTime(table, cutTo));
  const earlier = part("section.card", drawNights);
  const element = h(".columns", allTime, earlier);
  /** @type {Cut} */
  let cut = {};
  const { warning, refresh } = loader(element, async () => {
    const { nights } = await get("/api/nights");
    // The chosen group's last night may have been filed elsewhere since.
    if (!nights.some(({ group }) => group === cut.group)) cut = { year: cut.year };
    allTime.show(await get("/api/all-time", cut));
    earlier.show(nights);
  });

  /** @param {Cut} chosen */
  function cutTo(chosen) {
    cut = chosen;
    show(shownState());
  }

  /** A throw changes none of these figures. @param {PageState} state */
  function show({ revision, moves, game }) {
    refresh([revision - moves, game?.result, cut]);
  }
  return { element: [warning, element], show };
}

/** @param {AllTime} table @param {Cut} cut @param {(cut: Cut) => void} cutTo */
function drawCuts({ groups, years }, cut, cutTo) {
  /** @param {"group" | "year"} by @param {string} label @param {(string | number)[]} all */
  const chooser = (by, label, all) => {
    const choices = [["", `Every ${by}`], ...all.map((one) => [one, one])];
    /** @param {string} one */
    const choose = (one) => cutTo({ ...cut, [by]: one || undefined });
    return select(choices, cut[by] ?? "", choose, { "aria-label": label });
  };
  const seasons = [...new Set([...years, ...(cut.year ? [Number(cut.year)] : [])])];
  const any = groups.length > 0 || years.length > 1;
  const byGroup = groups.length > 0 && chooser("group", "Group", groups);
  return any && h(".row.even.cuts", byGroup, chooser("year", "Year", seasons));
}

/** @param {AllTime} all @param {(cut: Cut) => void} cutTo */
function drawAllTime(all, cutTo) {
  const { nights, games, players, group, year, champions_line } = all;
  const cut = { group: group ?? undefined, year: year?.toString() };
  const heading = [
    h("h2", [group, year].filter(Boolean).join(", ") || "All time"),
    drawCuts(all, cut, cutTo),
    champions_line && h("p.champion", champions_line),
  ];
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
  const save = actionButton("Spreadsheet", () => download("/api/all-time.csv", cut), ".small");
  return [heading, table, h(".row.spread", total, save)];
}

/** @param {NightSummary[]} nights */
function drawNights(nights) {
  return nights.length > 0 && [h("h2", "Nights"), pagedList("ol.nights", nights, night)];
}

/** @param {NightSummary} night */
function night({ id, date, open, games, players, group }) {
  const day = new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const title = h("b", `Night ${id}, ${day}${open ? " (still open)" : ""}`);
  const detail = [group, counted(games, "games"), listed(players)].filter(Boolean).join(" · ");
  return h("li", h("a", { href: `#tally/${id}` }, title, h("small", detail)));
}
