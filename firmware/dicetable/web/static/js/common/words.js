// Small helpers for English. The television imports this, so it keeps to Chromium 79.

/** @type {Record<string, string>} */
const SINGULAR = { dice: "die", lives: "life" };

/** @type {Record<string, string>} */
export const KINDS = { pips: "Pip dice", lcr: "LCR dice", poker: "Poker dice" };

/**
 * counted(1, "chips") is "1 chip".
 * @param {number} count
 * @param {string} plural
 */
export function counted(count, plural) {
  return `${count} ${count === 1 ? SINGULAR[plural] || plural.slice(0, -1) : plural}`;
}

/** "Ann, Bob and Cy", or past `most`, "Ann, Bob and 28 others". @param {string[]} names */
export function listed(names, most = 6) {
  const named = names.length > most ? names.slice(0, most - 1) : names;
  const others = names.length > most ? [`${names.length - named.length} others`] : [];
  return new Intl.ListFormat("en-GB").format([...named, ...others]);
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return capital(text) + (/[.?!…]$/.test(text) ? "" : ".");
}

/**
 * Alphabetical, with Seat 2 before Seat 10.
 * @template {{ name: string }} Named
 * @param {Named[]} people
 */
export function inOrder(people) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return [...people].sort((one, other) => compare(one.name, other.name));
}

/**
 * A number of chips as "3", or as "$3" where the chips are dollars.
 * @param {number} chips
 * @param {string | null | undefined} format The game's `cash_format`.
 */
export function chipsText(chips, format) {
  return format ? format.split("{}").join(String(chips)) : String(chips);
}
