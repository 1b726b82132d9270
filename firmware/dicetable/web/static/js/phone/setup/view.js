// Setting up a game. Everything on offer comes from what the games say about themselves.

/** @import { Child, View } from "../../common/types.js" */
/** @import { About, Catalogue, PageState, Plan } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { card, field, fill, h, part, select } from "../../common/dom.js";
import { loader } from "../../common/loader.js";
import { actionButton, confirm } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";
import { KINDS } from "../../common/words.js";
import { prose, ruleFor } from "../play/rules.js";
import { drawOptions } from "./options.js";
import { seating } from "./seating.js";
import { choice, drawStake } from "./stake.js";

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {string[]} players
 * @property {string} first
 * @property {string} dice
 * @property {string[]} rules
 * @property {string} stake
 * @property {boolean} coins
 * @property {string} [currency]
 * @property {boolean} [priced] The host has set the stake, so another game keeps it.
 */

/** Half-made choices outlive a look at another tab, but not a change to the table's own plan. */
const kept = { draft: /** @type {Draft | null} */ (null), from: "" };

export function setupView() {
  const element = h(".columns");
  /** @type {View | undefined} */
  let page;
  const { warning, refresh } = loader(element, async () => {
    const [catalogue, plans] = await Promise.all([get("/api/games"), get("/api/plans")]);
    page = setupPage(draftFor(shownState(), catalogue, plans), catalogue, plans);
    page.show(shownState());
    fill(element, page.element);
  });

  /** @param {PageState} state */
  function show(state) {
    refresh();
    page?.show(state);
  }
  return { element: [warning, element], show };
}

/** @param {PageState} state @param {Catalogue} catalogue @param {Record<string, Plan>} plans */
function draftFor({ plan }, catalogue, plans) {
  if (!kept.draft || kept.from !== JSON.stringify(plan)) {
    const about = aboutGame(catalogue, plan?.game);
    kept.from = JSON.stringify(plan);
    kept.draft = {
      ...termsOf(about, plans),
      ...priceOf(about, plans),
      players: plan?.players ?? [],
      first: "",
    };
  }
  return kept.draft;
}

/** @param {Catalogue} catalogue @param {string | undefined} game */
function aboutGame({ games }, game) {
  return games.find(({ name }) => name === game) ?? games[0];
}

/**
 * As this game was last played.
 * @param {About} about
 * @param {Record<string, Plan | undefined>} plans
 */
function termsOf({ name, dice }, plans) {
  return { game: name, dice: plans[name]?.dice ?? dice[0], rules: plans[name]?.rules ?? [] };
}

/** @param {About} about @param {Record<string, Plan | undefined>} plans */
function priceOf({ name }, plans) {
  return { stake: plans[name]?.stake ?? "", coins: plans[name]?.coins ?? false };
}

/** @param {Draft} draft @param {Catalogue} catalogue @param {Record<string, Plan>} plans */
function setupPage(draft, catalogue, plans) {
  const about = () => aboutGame(catalogue, draft.game);
  const options = () => about().options[catalogue.taught[draft.dice] ?? draft.dice] ?? [];
  /** @param {Partial<Draft>} changes */
  const edit = (changes) => {
    Object.assign(draft, changes);
    show(shownState());
  };
  const seats = seating((players) =>
    edit({ players, first: players.includes(draft.first) ? draft.first : "" }),
  );
  /** A part that is redrawn when `show` is given something new. @param {() => Child} draw */
  const section = (draw) => part(".stack", (/** @type {unknown[]} */ ..._facts) => draw());
  const help = section(() => drawHelp(draft, about(), catalogue.taught, edit));
  const first = section(() => drawFirst(draft, about(), edit));
  const rules = section(() =>
    h(
      "div",
      drawOptions(options(), draft.rules, (rules) => edit({ rules })),
    ),
  );
  const stake = section(() => drawStake(draft, catalogue.currencies, shownState().currency, edit));
  const needs = h("p.quiet", { role: "status" });

  /** @param {boolean} abandon @param {number} [revision] */
  async function begin(abandon, revision) {
    const { game, players, dice, stake, coins, currency } = draft;
    const rules = options().flatMap((option) => ruleFor(option, draft.rules) ?? []);
    const plan = { game, players, first: draft.first || null, dice, rules, stake, coins, currency };
    await post("/api/game", { ...plan, abandon }, revision);
    kept.draft = null;
    location.hash = "#play";
  }

  // A game that nobody has moved in is replaced unasked, unless another host has just set it up.
  const planOnOpening = JSON.stringify(shownState().plan);
  async function start() {
    seats.addTyped();
    const { game, moves, plan } = shownState();
    if (!game || game.result || (!moves && JSON.stringify(plan) === planOnOpening))
      return begin(false);
    const revision = pin();
    const why = `${game.title} is under way. It will not count, and its stakes go back.`;
    confirm("Abandon the game in play?", why, "Abandon and start", () => begin(true, revision()));
  }

  /** @param {PageState} state */
  function show({ roster, currency }) {
    seats.show(draft.players, roster?.map(({ name }) => name) ?? []);
    help.show(draft.game);
    first.show(draft.players, draft.game);
    rules.show(draft.game, draft.dice);
    stake.show(draft.game, currency);
    needs.textContent = describeNeeds(about(), draft.players.length);
  }

  const games = catalogue.games.map((game) => {
    const choose = () =>
      edit({ ...termsOf(game, plans), ...(!draft.priced && priceOf(game, plans)) });
    return choice(
      "game",
      game.title,
      `${game.players.join("–")} players`,
      game.name === draft.game,
      choose,
    );
  });
  const element = [
    h(
      ".stack",
      card("Game", h(".choices", { role: "radiogroup", "aria-label": "Game" }, games), help),
      card("Players, clockwise", seats.element, first),
    ),
    h(".stack", card("Money", stake), card("House rules", rules)),
    h(".start", needs, actionButton("Start", start, ".primary")),
  ];
  return { element, show };
}

/** @param {About} about @param {number} count */
function describeNeeds({ title, players: [fewest, most], needs }, count) {
  if (needs[count]) return `${count} players. You need ${needs[count]}.`;
  return `${title} takes ${fewest} to ${most} players${count > most ? `, not ${count}` : ""}.`;
}

/**
 * @param {Draft} draft
 * @param {About} about
 * @param {Record<string, string>} taught
 * @param {(changes: Partial<Draft>) => void} edit
 */
function drawHelp(draft, about, taught, edit) {
  const own = Object.keys(taught).filter((name) => about.dice.includes(taught[name]));
  const sets = [...about.dice, ...own].map((name) => [name, KINDS[name] ?? name]);
  const chosen = select(sets, draft.dice, (dice) => edit({ dice }));
  return [h("details", h("summary", about.short), prose(about.full)), field("Dice", chosen)];
}

/** @param {Draft} draft @param {About} about @param {(changes: Partial<Draft>) => void} edit */
function drawFirst(draft, about, edit) {
  const byChance = ["", about.rolls_off ? "Throw for it" : "Let the table choose"];
  const choices = [byChance, ...draft.players.map((name) => [name, name])];
  const chosen = select(choices, draft.first, (first) => edit({ first }));
  return draft.players.length > 0 && field("First to throw", chosen);
}
