// Setting up a game. Everything on offer comes from what the games say about themselves.

import { get, post } from "../common/api.js";
import { button, card, field, fill, h, part, select } from "../common/dom.js";
import { action, complain, confirm } from "../common/notices.js";
import { KINDS } from "../common/words.js";
import { optionRow, paragraphs, ruleFor } from "./rules.js";
import { seating } from "./seating.js";

// Half-made choices outlive a look at another page, but not a change to the table's own plan.
let draft = null;
let draftedFrom;

export function setupView(state) {
  const element = h(".columns");
  let page;
  Promise.all([get("/api/games"), get("/api/plans")]).then(([catalogue, plans]) => {
    if (!draft || draftedFrom !== JSON.stringify(state.plan)) {
      draftedFrom = JSON.stringify(state.plan);
      const about =
        catalogue.games.find(({ name }) => name === state.plan?.game) ?? catalogue.games[0];
      draft = { ...termsOf(about, plans), players: state.plan?.players ?? [], first: "" };
    }
    page = setupPage(catalogue, plans, state);
    fill(element, page.element);
  }, complain);
  return {
    element,
    show(next) {
      state = next;
      page?.show(state);
    },
  };
}

/** As this game was last played. */
function termsOf(about, plans) {
  const { dice = about.dice[0], rules = [], stake = "", coins = false } = plans[about.name] ?? {};
  return { game: about.name, dice, rules, stake, coins };
}

function setupPage(catalogue, plans, state) {
  const about = () => catalogue.games.find(({ name }) => name === draft.game);
  const options = () => about().options[catalogue.taught[draft.dice] ?? draft.dice] ?? [];
  const rulesThatApply = () =>
    options()
      .map((option) => ruleFor(option, draft.rules))
      .filter(Boolean);
  const edit = (changes) => {
    Object.assign(draft, changes);
    show(state);
  };
  const seats = seating((players) =>
    edit({ players, first: players.includes(draft.first) ? draft.first : "" }),
  );
  const help = part(".stack", () => drawHelp(about(), catalogue.taught, edit));
  const first = part("div", (players) => drawFirst(players, about(), edit));
  const rules = part("div", () => drawRules(options(), edit));
  const stake = part(".stack", (_, currency) => drawStake(catalogue.currencies, currency, edit));
  const needs = h("p.quiet", { role: "status" });

  const begin = async (more) => {
    await post("/api/game", {
      ...draft,
      rules: rulesThatApply(),
      first: draft.first || null,
      ...more,
    });
    draft = null;
    location.hash = "#play";
  };
  const start = action(async () => {
    seats.addTyped();
    if (!state.game || state.game.result || !state.moves) return begin();
    const why = `${state.game.title} is unfinished. It will not count, and its stakes go back.`;
    confirm("Abandon the game in play?", why, "Abandon and start", () => begin({ abandon: true }));
  });

  function show(next) {
    state = next;
    if (!draft) return;
    const [fewest, most] = about().players;
    const kit = about().needs[draft.players.length];
    seats.show(
      draft.players,
      state.roster.map(({ name }) => name),
    );
    help.show(draft.game);
    first.show(draft.players, draft.game);
    rules.show(draft.game, draft.dice);
    stake.show(draft.game, state.currency);
    needs.textContent = kit
      ? `You need ${kit}.`
      : `${about().title} takes ${fewest} to ${most} players.`;
  }

  show(state);
  const games = catalogue.games.map((game) => gameChoice(game, () => edit(termsOf(game, plans))));
  const element = [
    h(
      ".stack",
      card("Game", h(".choices", { role: "radiogroup", "aria-label": "Game" }, games), help),
      card("Players, clockwise", seats.element, first),
    ),
    h(".stack", card("House rules", rules), card("Money", stake)),
    h(".start", needs, button("Start", start, ".primary")),
  ];
  return { element, show };
}

function gameChoice(game, choose) {
  const radio = h("input", {
    type: "radio",
    name: "game",
    checked: game.name === draft.game,
    onchange: choose,
  });
  return h("label", radio, h("b", game.title), h("small", `${game.players.join("–")} players`));
}

function drawHelp(about, taught, edit) {
  const own = Object.keys(taught).filter((name) => about.dice.includes(taught[name]));
  const dice = [...about.dice, ...own].map((name) => [name, KINDS[name] ?? name]);
  return [
    h("details", h("summary", about.short.replaceAll("\n", " ")), paragraphs(about.full)),
    field(
      "Dice",
      select(dice, draft.dice, (name) => edit({ dice: name })),
    ),
  ];
}

function drawFirst(players, about, edit) {
  const byChance = ["", about.rolls_off ? "Throw for it" : "Let the table choose"];
  const choices = [byChance, ...players.map((name) => [name, name])];
  return (
    players.length > 0 &&
    field(
      "First to throw",
      select(choices, draft.first, (first) => edit({ first })),
    )
  );
}

function drawRules(options, edit) {
  const row = (option) =>
    optionRow(option, ruleFor(option, draft.rules), (rule) => {
      const others = draft.rules.filter((other) => !ruleFor(option, [other]));
      edit({ rules: rule ? [...others, rule] : others });
    });
  const rare = options.filter((option) => option.rare);
  const open = rare.some((option) => ruleFor(option, draft.rules));
  return [
    options.filter((option) => !option.rare).map(row),
    rare.length > 0 && h("details.more", { open }, h("summary", "More"), rare.map(row)),
  ];
}

function drawStake(currencies, currency, edit) {
  const ways = [
    [false, "On the tab", "Settle up at the end"],
    [true, "In coins", "Paid as you play"],
  ];
  const paying = h(
    ".choices",
    { role: "radiogroup", "aria-label": "Coins or tab?", hidden: !draft.stake },
    ways.map(([coins, title, detail]) => {
      const radio = {
        type: "radio",
        name: "coins",
        checked: coins === draft.coins,
        onchange: () => edit({ coins }),
      };
      return h("label", h("input", radio), h("b", title), h("small", detail));
    }),
  );
  const oninput = ({ target }) => {
    paying.hidden = !target.value.trim();
    edit({ stake: target.value });
  };
  const amount = h("input", {
    value: draft.stake,
    placeholder: "None",
    inputmode: "decimal",
    oninput,
  });
  const chosen = select(currencyChoices(currencies), draft.currency ?? currency, (code) =>
    edit({ currency: code }),
  );
  return [h(".row.even", field("Stake", amount), field("Currency", chosen)), paying];
}

export function currencyChoices(currencies) {
  return currencies.map(({ code, name, symbol }) => [code, `${symbol} ${name}`.trim()]);
}
