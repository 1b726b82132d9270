// One night: the tally, settling up, its story, and ways to take it home.

/** @import { Query } from "../../common/api.js" */
/** @import { Groups, PageState, PlayerTally, Tally } from "../../wire.js" */

import { address, download, get, post, request } from "../../common/api.js";
import { button, field, h, part } from "../../common/dom.js";
import { loader } from "../../common/loader.js";
import { actionButton, copyable, formSheet, sheet } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";
import { counted } from "../../common/words.js";
import { reopenNight } from "../play/second-thoughts.js";
import { figures } from "./figures.js";
import { drawGroup } from "./groups.js";
import { drawSettling } from "./settling.js";
import { drawStory } from "./story.js";

/** @param {string} [night] By default the open night, or else the last. */
export function tallyView(night) {
  const heading = part("header.heading", drawHeading);
  const results = part("section.card", drawResults);
  const settling = part("section.card", drawSettling);
  const home = part("section.card", (/** @type {boolean} */ any) => any && drawExports({ night }));
  const story = part(".story", drawStory);
  const element = h(".stack", heading, h(".columns", h(".stack", settling, results, home), story));

  const { warning, refresh } = loader(element, async () => {
    const tally = await get("/api/tally", { night });
    const host = shownState().role === "host";
    results.show(tally);
    settling.show(tally, host, night === undefined);
    heading.show(tally, host ? await get("/api/groups", { night }) : null, night === undefined);
    home.show(tally.night !== null);
    story.show(await get("/api/story", { night }));
  });

  /** @param {PageState} state */
  function show({ revision }) {
    refresh(revision);
  }
  return { element: [warning, element], show };
}

/**
 * @param {Tally} tally
 * @param {Groups | null} groups Only a host has them.
 * @param {boolean} latest
 */
function drawHeading(tally, groups, latest) {
  const { title, headline, night, date, open } = tally;
  const changes = groups !== null &&
    night !== null && [
      drawGroup(tally, groups),
      button("Date", () => askDate(night, date), ".small", { "aria-label": "Change the date" }),
      latest && !open && button("Reopen", reopenNight, ".small"),
    ];
  return [h("p.quiet", title), h("h2", headline), changes && h(".row", changes)];
}

/** @param {number} night @param {string} date */
function askDate(night, date) {
  const revision = pin((state) => [state.night, state.date]);
  const day = h("input", { type: "date", required: true, value: date });
  formSheet(`Night ${night}`, field("Date", day), "Save", () =>
    post("/api/night/date", { night, date: day.value }, revision()),
  );
}

/** @param {Tally} tally */
function drawResults({ players, staked }) {
  if (!players.length) return h("p.quiet", "Results appear here once a game has been played.");
  /** @param {PlayerTally} player */
  const note = ({ rebuys, cashed_out }) =>
    [rebuys && counted(rebuys, "rebuys"), cashed_out && "cashed out"].filter(Boolean).join(", ");
  const table = figures(
    "Tally",
    players,
    [
      { heading: "Games", text: (one) => one.games },
      { heading: "Wins", text: (one) => one.wins },
      staked && { heading: "Buy-ins", text: (one) => one.buy_ins, minor: true },
      {
        heading: staked ? "Net" : "Chips",
        text: (one) => one.result,
        sign: (one) => (staked ? one.net : one.net_chips),
      },
    ],
    note,
  );
  return [h("h2", "Tally"), table];
}

/** @param {Query} query */
function drawExports(query) {
  /** @param {string} label @param {string} format */
  const save = (label, format) =>
    actionButton(label, () => download(`/api/night.${format}`, query));
  const chat = async () => {
    const text = await (await request(address("/api/night.txt", query))).text();
    sheet("For the group chat", () => copyable(text, "The night as text"));
  };
  const ways = [
    save("Picture", "png"),
    actionButton("Chat text", chat),
    save("Web page", "html"),
    save("Spreadsheet", "csv"),
    save("JSON", "json"),
  ];
  return [h("h2", "Take it home"), h(".answers.wide", ways)];
}
