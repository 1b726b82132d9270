// The felt: whose turn it is, the pot, and how everybody stands.

import { get } from "../common/api.js";
import { h, part } from "../common/dom.js";
import { counted, listed } from "../common/words.js";

const MOST_TOKENS = 12;

export function headline(game, paused) {
  if (game.result) {
    const winners = game.result.winners.map((seat) => game.seats[seat].name);
    return { name: listed(winners) || "Nobody", detail: winners.length > 1 ? "win" : "wins" };
  }
  const name = game.seats[game.turn]?.name ?? game.title;
  if (paused) return { name, detail: "paused" };
  if (game.kept.length) return { name, detail: "throws again or stands" };
  if (!game.dice) return { name, detail: "to play" };
  return { name, detail: `${game.asks ? "shows" : "throws"} ${counted(game.dice, "dice")}` };
}

export function board() {
  const terms = part("p.terms", drawTerms);
  const turn = part(".turn", drawTurn);
  const seats = part("ol.seats", drawSeats);
  const clock = countdown();
  const element = h(
    "section.felt",
    { "aria-label": "Scoreboard" },
    h(".strip", terms, clock.element),
    turn,
    seats,
  );
  return {
    element,
    show(state, odds) {
      const { game, plan, paused } = state;
      element.classList.toggle("won", Boolean(game.result));
      element.dataset.size =
        game.seats.length > 8 ? "crowd" : game.seats.length > 4 ? "party" : "few";
      element.style.setProperty("--across-tv", evenRows(game.seats.length));
      terms.show(game.title, game.rules, plan?.stake_text, plan?.coins);
      turn.show(headline(game, paused), prize(game), lines(game));
      seats.show(
        game.seats,
        game.unit,
        game.turn,
        game.result?.winners ?? [],
        odds?.win,
        odds?.exact,
      );
      clock.show(state);
    },
  };
}

/** The key is packed to fit the panel, "1 L 2 R", and here there is room to punctuate it. */
function lines(game) {
  return [...game.lines, game.key?.replace(/(\D) +(?=\d)/g, "$1, ")].filter(Boolean);
}

/** A won pot has been paid out, but it is still the figure that everybody wants to see. */
function prize({ prize_label: label, prize: figure, result, unit }) {
  return result?.pot && unit === "chips" ? ["Pot won", result.pot] : [label, figure];
}

/** How many seats go across a television, for rows of about the same length. */
function evenRows(seats) {
  return Math.ceil(seats / Math.ceil(seats / (seats > 8 ? 6 : 4)));
}

function drawTerms(title, rules, stake, coins) {
  const money = stake && `${stake} ${coins ? "in coins" : "on the tab"}`;
  const spelt = rules.map((rule) => rule.replace("=", " ").replaceAll("-", " "));
  return [h("b", title), [money, ...spelt].filter(Boolean).map((term) => [" · ", h("span", term)])];
}

function drawTurn({ name, detail }, [label, figure], lines) {
  return [
    h(".who", h("bdi.name", { "--letters": [...name].length }, name), h("span.detail", detail)),
    h(".prize", h("span", label), h("b", figure)),
    lines.length > 0 &&
      h(
        "p.lines",
        lines.map((line) => h("span", line)),
      ),
  ];
}

function drawSeats(seats, unit, turn, winners, chances, exact) {
  return seats.map(({ name, standing, out }, seat) => {
    const style = [seat === turn && ".next", winners.includes(seat) && ".winner", out && ".out"];
    const tokens = Array.from({ length: standing <= MOST_TOKENS ? standing : 0 }, () => h("i"));
    return h(
      `li${style.filter(Boolean).join("")}`,
      { "aria-current": seat === turn ? "true" : null },
      h("bdi.name", name),
      h("b.standing", { "aria-hidden": true }, standing),
      h("span.unseen", `: ${counted(standing, unit)}${out ? ", out" : ""}`),
      h("span.tokens", { "data-unit": unit }, tokens),
      chances && h("span.chance", `${exact ? "" : "≈"}${Math.round(100 * chances[seat])}%`),
    );
  });
}

/** The table is asked after each change; in between, this browser's clock runs it down. */
function countdown() {
  const element = h("span.clock", { role: "timer", hidden: true });
  let revision;
  let ticking;

  function run(seconds, paused) {
    const ends = performance.now() + 1000 * seconds;
    const tick = () => {
      const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
      element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
      if (left && !paused && element.isConnected) ticking = setTimeout(tick, 250);
    };
    clearTimeout(ticking);
    tick();
  }

  async function show(state) {
    element.hidden = !state.game.timed;
    if (!state.game.timed || revision === state.revision) return;
    revision = state.revision;
    const clock = await get("/api/clock").catch(() => null);
    if (clock && revision === state.revision) run(clock.seconds_left, state.paused);
  }
  return { element, show };
}
