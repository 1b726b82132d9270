// One night: the tally, settling up, its story, and ways to take it home.

import { address, download, get, post, request } from "../common/api.js";
import { button, field, h, part, select } from "../common/dom.js";
import { action, complain, confirm, copyable, sheet } from "../common/notices.js";
import { drawStory } from "./story.js";
import { figures, refresher } from "./figures.js";

export function tallyView(state, night) {
  let banker = "";
  const query = () => ({ night, banker });
  const heading = part("header.heading", (title, headline) => [
    h("p.quiet", title),
    h("h2", headline),
  ]);
  const results = part("section.card", drawResults);
  const settling = part("section.card", (tally, mine) => drawSettling(tally, mine, chooseBanker));
  const home = part("section.card", (any) => any && drawExports(query));
  const story = part(".story", drawStory);

  const refresh = refresher(async () => {
    const tally = await get("/api/tally", query());
    heading.show(tally.title, tally.headline);
    results.show(tally);
    settling.show(tally, state.role === "host");
    home.show(tally.night !== null);
    story.show(await get("/api/story", { night }));
  }, complain);

  function chooseBanker(name) {
    banker = name;
    refresh([state.revision, banker]);
  }

  return {
    element: [heading, h(".columns", h(".stack", results, settling, home), story)],
    show(next) {
      state = next;
      chooseBanker(banker);
    },
  };
}

function drawResults({ players, staked }) {
  if (!players.length) return h("p.quiet", "Results appear here once a game has been played.");
  const columns = [
    ["Games", (one) => one.games],
    ["Wins", (one) => one.wins],
    staked && ["Buy-ins", (one) => one.buy_ins],
    players.some((one) => one.rebuys) && ["Rebuys", (one) => one.rebuys],
    [staked ? "Net" : "Chips", (one) => one.result, (one) => (staked ? one.net : one.net_chips)],
  ];
  return [h("h2", "Tally"), figures("Tally", players, columns)];
}

function drawSettling(tally, host, chooseBanker) {
  if (!tally.players.length) return null;
  const names = tally.players.map(({ name }) => [name, `Through ${name}`]);
  const method = select(
    [["", "In the fewest payments"], ...names],
    tally.banker ?? "",
    chooseBanker,
  );
  return [
    h("h2", "Settling up"),
    payments(tally.payments),
    tally.notes.map((note) => h("p.quiet", note)),
    (tally.payments.length > 0 || tally.banker) && field("Settle", method),
    host &&
      tally.open &&
      h(
        ".row.even",
        button("Cash out…", () => whoLeaves(tally)),
        button("End the night", endNight),
      ),
  ];
}

function payments(list) {
  if (!list.length) return h("p", "Nobody owes anything.");
  const row = ({ from, to, text }) =>
    h("li", h("span", h("bdi", from), " pays ", h("bdi", to)), " ", h("b", text));
  return h("ul.payments", list.map(row));
}

function whoLeaves(tally) {
  sheet("Who is leaving?", (close) => {
    const choose = action(async (name) => {
      const preview = await post("/api/cash-out", { name, preview: true });
      close();
      const terms = [
        payments(preview.payments),
        h("p.quiet", "They leave any game in play, and the final settling up."),
      ];
      confirm(`Cash ${name} out?`, h(".stack", terms), "Cash out", () =>
        post("/api/cash-out", { name, if_revision: preview.revision }),
      );
    });
    const here = tally.players.filter((player) => !player.cashed_out);
    return h(
      ".answers",
      here.map(({ name }) => button(name, () => choose(name))),
    );
  });
}

function endNight() {
  const why =
    "The tally becomes final, and this cannot be undone. An unfinished game does not count.";
  confirm("End the night?", why, "End the night", () => post("/api/move", { move: "end" }));
}

function drawExports(query) {
  const save = (label, format) =>
    button(
      label,
      action(() => download(`/api/night.${format}`, query())),
    );
  const chat = action(async () => {
    const text = await (await request(address("/api/night.txt", query()))).text();
    sheet("For the group chat", () => copyable(text, "The night as text"));
  });
  const ways = [
    button("Chat text", chat),
    save("Web page", "html"),
    save("Spreadsheet", "csv"),
    save("JSON", "json"),
  ];
  return [h("h2", "Take it home"), h(".answers.wide", ways)];
}
