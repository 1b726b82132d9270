// Every night so far, and the all-time table.

import { download, get } from "../common/api.js";
import { button, h, part } from "../common/dom.js";
import { action, complain } from "../common/notices.js";
import { counted, listed } from "../common/words.js";
import { figures, refresher } from "./figures.js";

const PAGE = 30;

export function nightsView() {
  const allTime = part("section.card", drawAllTime);
  const earlier = part("section.card", drawNights);
  const refresh = refresher(async () => {
    allTime.show(await get("/api/all-time"));
    earlier.show((await get("/api/nights")).nights, PAGE);
  }, complain);

  function drawNights(nights, most) {
    const more =
      nights.length > most && button("Show more", () => earlier.show(nights, most + 5 * PAGE));
    return (
      nights.length > 0 && [
        h("h2", "Nights"),
        h("ol.nights", nights.slice(0, most).map(night)),
        more,
      ]
    );
  }

  return {
    element: h(".columns", allTime, earlier),
    // A single throw changes none of these figures.
    show: (state) => refresh([state.night, state.plan, state.game?.result, state.roster]),
  };
}

function drawAllTime({ nights, games, players }) {
  const heading = h("h2", "All time");
  if (!players.length) return [heading, h("p.quiet", "Nobody has finished a game yet.")];
  const staked = players.some((one) => one.money);
  // Currencies are never added together, so a mixed result has no colour.
  const sign = ({ net }) => (Object.keys(net).length === 1 ? Object.values(net)[0] : 0);
  const columns = [
    ["Nights", (one) => one.nights],
    ["Games", (one) => one.games],
    ["Wins", (one) => one.wins],
    [
      "Chips",
      (one) => (one.net_chips > 0 ? `+${one.net_chips}` : one.net_chips),
      (one) => one.net_chips,
    ],
    staked && ["Net", (one) => one.money.replaceAll(", ", "\n") || "–", sign],
  ];
  return [
    heading,
    figures("All time", players, columns),
    h(
      ".row.spread",
      h("p.quiet", `${counted(games, "games")} in ${counted(nights, "nights")}`),
      button(
        "Spreadsheet",
        action(() => download("/api/all-time.csv")),
        ".small",
      ),
    ),
  ];
}

function night({ id, date, open, games, players }) {
  const day = new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const title = h("b", `Night ${id}, ${day}${open ? " (still open)" : ""}`);
  const detail = [counted(games, "games"), listed(players)].filter(Boolean).join(" · ");
  return h("li", h("a", { href: `#tally/${id}` }, title, h("small", detail)));
}
