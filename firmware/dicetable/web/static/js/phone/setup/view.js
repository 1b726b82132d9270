// Setting up a game. Everything on offer comes from what the games say about themselves.

/** @import { Child, View } from "../../common/types.js" */
/** @import { About, Catalogue, PageState, Plan, Preset } from "../../wire.js" */
/** @import { Draft } from "./draft.js" */

import { get, post } from "../../common/api.js";
import { card, field, fill, h, part, select, toggle } from "../../common/dom.js";
import { loader } from "../../common/loader.js";
import { actionButton, complain, confirm } from "../../common/notices.js";
import { pin, shownState } from "../../common/seen.js";
import { KINDS } from "../../common/words.js";
import { drawTips, prose, ruleFor } from "../play/rules.js";
import {
  aboutGame,
  draftFor,
  followRoster,
  keepDraft,
  planKey,
  priceOf,
  termsOf,
} from "./draft.js";
import { drawOptions } from "./options.js";
import { seating } from "./seating.js";
import { choice, drawStake } from "./stake.js";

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

/** @param {Draft} draft @param {Catalogue} catalogue @param {Record<string, Plan>} plans */
function setupPage(draft, catalogue, plans) {
  const about = () => aboutGame(catalogue, draft.game);
  const options = () => about().options[catalogue.taught[draft.dice] ?? draft.dice] ?? [];
  /** @param {Partial<Draft>} changes */
  const edit = (changes) => {
    Object.assign(draft, changes);
    show(shownState());
  };
  const seats = seating(draft, (players) =>
    edit({ players, first: players.includes(draft.first) ? draft.first : "" }),
  );
  /** A part that is redrawn when `show` is given something new. @param {() => Child} draw */
  const section = (draw) => part(".stack", (/** @type {unknown[]} */ ..._facts) => draw());
  const help = section(() => drawHelp(draft, about(), catalogue.taught, edit));
  const first = section(() => drawFirst(draft, about(), edit));
  const rules = section(() => drawOptions(options(), draft.rules, (rules) => edit({ rules })));
  const games = section(() => drawGames(draft, catalogue.games, plans, edit));
  const stake = section(() => drawStake(draft, catalogue.currencies, shownState().currency, edit));
  const handsFree = part(".stack", drawHandsFree);
  let started = false;
  const needs = h("p.quiet", { role: "status" });

  /** @param {boolean} abandon @param {number} [revision] */
  async function begin(abandon, revision) {
    const { game, players, dice, stake, coins, currency } = draft;
    const rules = options().flatMap((option) => ruleFor(option, draft.rules) ?? []);
    const plan = { game, players, first: draft.first || null, dice, rules, stake, coins, currency };
    await post("/api/game", { ...plan, abandon }, revision);
    started = true;
    keepDraft(null);
    location.hash = "#play";
  }

  async function start() {
    await seats.addTyped(); // The last name may not have been added.
    if (!draft.lapsed) return replaceGame();
    const why = `The stake was ${draft.lapsed}. To play for money, type a new one.`;
    confirm("Play with no stake?", why, "Play with no stake", replaceGame);
  }

  // A game that nobody has moved in is replaced unasked, unless another host has just set it up.
  const planOnOpening = planKey(shownState());
  async function replaceGame() {
    const { game, moves } = shownState();
    if (!game || game.result || (!moves && planKey(shownState()) === planOnOpening))
      return begin(false);
    const revision = pin();
    const why = `${game.title} is under way. It will not count, and its stakes go back.`;
    confirm("Abandon the game in play?", why, "Abandon and start", () => begin(true, revision()));
  }

  /** @param {PageState} state */
  function show({ roster, currency, hands_free_chosen }) {
    followRoster(draft, roster ?? []);
    if (!started) keepDraft(draft);
    seats.show(draft.players, roster?.map(({ name }) => name) ?? []);
    const preset = presetIn(about(), draft.rules)?.title;
    games.show(draft.game, preset);
    help.show(draft.game, draft.dice);
    handsFree.show(about().hands_free, hands_free_chosen);
    first.show(draft.players, draft.game);
    rules.show(draft.game, draft.dice, preset);
    stake.show(draft.game, currency);
    needs.textContent = describeNeeds(about(), draft);
  }

  const element = [
    h(
      ".stack",
      card("Game", games, help, handsFree),
      card("Players, clockwise", seats.element, first),
    ),
    h(".stack", card("Money", stake), card("House rules", rules)),
    h(".start", needs, actionButton("Start", start, ".primary")),
  ];
  return { element, show };
}

/**
 * The game by another name, such as LCR Wild, that these rules amount to.
 * @param {About} about
 * @param {string[]} rules
 */
function presetIn({ presets }, rules) {
  return presets.find((preset) => preset.rules.every((rule) => rules.includes(rule)));
}

/**
 * @param {Draft} draft
 * @param {About[]} games
 * @param {Record<string, Plan>} plans
 * @param {(changes: Partial<Draft>) => void} edit
 */
function drawGames(draft, games, plans, edit) {
  /** @param {About} about @param {Preset} [preset] */
  function row(about, preset) {
    const choose = () => {
      const last = termsOf(about, plans);
      const plain = last.rules.filter((rule) => !presetIn(about, last.rules)?.rules.includes(rule));
      const terms = preset ? { dice: preset.dice, rules: preset.rules } : { rules: plain };
      edit({ ...last, ...terms, ...(!draft.priced && priceOf(about, plans)) });
    };
    const chosen = about.name === draft.game && presetIn(about, draft.rules) === preset;
    return choice(
      "game",
      (preset ?? about).title,
      `${about.players.join("–")} players`,
      chosen,
      choose,
    );
  }
  const rows = games.map((about) => [
    row(about),
    about.presets.map((preset) => row(about, preset)),
  ]);
  return h(".choices", { role: "radiogroup", "aria-label": "Game" }, rows);
}

/** @param {About} about @param {Draft} draft */
function describeNeeds({ title, players: [fewest, most], needs, options, dice }, draft) {
  const count = draft.players.length;
  const changed = options[dice[0]].find((one) => one.needs && draft.rules.includes(one.name));
  if (needs[count]) return `${count} players. You need ${changed?.needs ?? needs[count]}.`;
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
  return [
    h("details", h("summary", about.short), prose(about.full), drawTips(about)),
    field("Dice", chosen),
  ];
}

/** @param {Draft} draft @param {About} about @param {(changes: Partial<Draft>) => void} edit */
function drawFirst(draft, about, edit) {
  const byChance = ["", about.rolls_off ? "Throw for it" : "Let the table choose"];
  const choices = [byChance, ...draft.players.map((name) => [name, name])];
  const chosen = select(choices, draft.first, (first) => edit({ first }));
  return draft.players.length > 0 && field("First to throw", chosen);
}

/** @param {boolean} offered @param {boolean} on */
function drawHandsFree(offered, on) {
  const choose = (/** @type {boolean} */ on) => post("/api/hands-free", { on }).catch(complain);
  return offered && toggle("Hands-free: count each throw with no press", on, choose);
}
