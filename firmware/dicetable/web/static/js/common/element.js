// Making elements. Strings only ever become text nodes, so a name can never become markup.
// The television imports this, so it keeps to Chromium 79.

/** @import { Attributes, Child, ElementOf } from "./types.js" */

const PROPERTIES = new Set(["checked", "selected", "value"]);
/** These hold a name, or can hold only text, so the whole element is marked. */
const MARKED_WHOLE = new Set(["bdi", "option", "textarea"]);

let known = "";
const NOBODY = /(?!)/;
/** Finds a name as a whole word, with the character before it. */
let anyName = NOBODY;

/**
 * From now on, these names are set apart in any text: a browser that translates the page leaves
 * Mark and Bill alone, and a name in Hebrew cannot turn its sentence round.
 * @param {string[]} names
 */
export function setNamesApart(names) {
  const longestFirst = [...new Set(names)].sort((one, other) => other.length - one.length);
  const spelt = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  if (spelt === known) return;
  known = spelt;
  anyName = spelt ? new RegExp(`(^|[^\\p{L}\\p{N}])(${spelt})(?![\\p{L}\\p{N}])`, "u") : NOBODY;
}

/** One node, so that a row of boxes takes it for one box. @param {string} text */
function withNamesApart(text) {
  if (!anyName.test(text)) return text;
  // Splitting gives some text, the character before a name, and the name, over and over.
  const pieces = text.split(anyName).map((piece, at) => (at % 3 === 2 ? h("bdi", piece) : piece));
  const whole = document.createElement("span");
  whole.append(...pieces.filter(Boolean));
  return whole;
}

/**
 * Makes an element: h("button.primary", { onclick }, "Throw").
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Attributes | Child} [first]
 * @param {Child[]} children
 */
export function h(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const [attributes, child] = isAttributes(first) ? [first, null] : [{}, first];
  const whole = MARKED_WHOLE.has(tag);
  element.append(...nodes([child, children], whole ? String : withNamesApart));
  if (whole && (tag !== "option" || anyName.test(element.textContent)))
    element.setAttribute("translate", "no");
  for (const [name, value] of Object.entries(attributes)) set(element, name, value);
  return /** @type {ElementOf<Selector>} */ (element);
}

/** @param {Attributes | Child} given @returns {given is Attributes} */
function isAttributes(given) {
  return Object(given).constructor === Object && given != null;
}

/**
 * @param {Child} child
 * @param {(text: string) => Node | string} [fromText]
 * @returns {(Node | string)[]}
 */
export function nodes(child, fromText = withNamesApart) {
  if (Array.isArray(child)) return child.flatMap((one) => nodes(one, fromText));
  if (child instanceof Node) return [child];
  if (typeof child === "number") return [String(child)];
  return child ? [fromText(String(child))] : [];
}

/** @param {HTMLElement} element @param {string} name @param {unknown} value */
function set(element, name, value) {
  if (value == null) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {any} */ (value));
  else if (name.startsWith("--")) element.style.setProperty(name, String(value));
  else if (PROPERTIES.has(name)) Object.assign(element, { [name]: value });
  else if (typeof value === "boolean" && !name.startsWith("aria-"))
    element.toggleAttribute(name, value);
  else element.setAttribute(name, String(value));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** An element that the page's HTML always has. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
