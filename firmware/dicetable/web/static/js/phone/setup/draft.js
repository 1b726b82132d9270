// The choices made so far for a new game. They outlast a reload or a look at another tab, but not
// the start of a game with other terms.

/** @import { About, Catalogue, PageState, Person, Plan } from "../../wire.js" */

import { recall, remember } from "../../common/memory.js";

/**
 * @typedef {object} Draft
 * @property {string} from The `planKey` of the plan that it began as.
 * @property {string} game
 * @property {string[]} players
 * @property {[number, string][]} known The id and the name of each player who is on the roster.
 * @property {boolean} inherited Whether the players are last time's, which a list then replaces.
 * @property {string} typed Names that have no seats yet.
 * @property {string} first
 * @property {string} dice
 * @property {string[]} rules
 * @property {string} stake
 * @property {string | null} lapsed The stake before the currency changed, until there is a new one.
 * @property {boolean} coins
 * @property {string} [currency]
 * @property {boolean} [priced] Whether the host has set the stake, which another game then keeps.
 */

/**
 * @param {PageState} state
 * @param {Catalogue} catalogue
 * @param {Record<string, Plan>} plans
 * @returns {Draft}
 */
export function draftFor(state, catalogue, plans) {
  const [kept, from] = [JSON.parse(recall("draft", "sessionStorage") ?? "null"), planKey(state)];
  if (kept?.from === from) return kept;
  const about = aboutGame(catalogue, state.plan?.game);
  const players = [...(state.plan?.players ?? [])];
  const seats = { players, known: [], inherited: true, typed: "", first: "" };
  return { from, ...termsOf(about, plans), ...priceOf(about, plans), ...seats };
}

/** @param {Draft | null} draft */
export function keepDraft(draft) {
  remember("draft", draft && JSON.stringify(draft), "sessionStorage");
}

/** Tells one plan of the table's from another. A new name is no new plan. @param {PageState} state */
export function planKey({ plan, roster }) {
  const ids = plan?.players.map((name) => roster?.find((one) => one.name === name)?.id ?? name);
  return JSON.stringify({ ...plan, players: ids });
}

/**
 * Gives the players their names of the moment, or an old name would make a second person.
 * @param {Draft} draft
 * @param {readonly Person[]} roster
 */
export function followRoster(draft, roster) {
  /** @param {string} name */
  const current = (name) => {
    const id = draft.known.find(([, was]) => was === name)?.[0];
    return roster.find((person) => person.id === id)?.name ?? name;
  };
  draft.players = [...new Set(draft.players.map(current))];
  draft.first = current(draft.first);
  const seated = roster.filter(({ name }) => draft.players.includes(name));
  draft.known = seated.map(({ id, name }) => [id, name]);
}

/** @param {Catalogue} catalogue @param {string | undefined} game */
export function aboutGame({ games }, game) {
  return games.find(({ name }) => name === game) ?? games[0];
}

/**
 * The dice and the rules with which this game was last played.
 * @param {About} about
 * @param {Record<string, Plan | undefined>} plans
 */
export function termsOf({ name, dice }, plans) {
  return { game: name, dice: plans[name]?.dice ?? dice[0], rules: plans[name]?.rules ?? [] };
}

/** @param {About} about @param {Record<string, Plan | undefined>} plans */
export function priceOf({ name }, plans) {
  const { stake = "", coins = false, lapsed_stake: lapsed = null } = plans[name] ?? {};
  return { stake, coins, lapsed };
}
