const SINGULAR = { dice: "die", lives: "life" };

export const KINDS = { pips: "Pip dice", lcr: "LCR dice", poker: "Poker dice" };

/** counted(1, "chips") is "1 chip". */
export function counted(count, plural) {
  return `${count} ${count === 1 ? (SINGULAR[plural] ?? plural.replace(/s$/, "")) : plural}`;
}

export function listed(names) {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text) {
  return capital(text) + (/[.?!…]$/.test(text) ? "" : ".");
}

export function sameName(one, other) {
  const fold = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
  return fold(one) === fold(other);
}
