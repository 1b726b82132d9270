// Making elements. Strings only ever become text nodes, so a name can never become markup.
// The television imports this, so it keeps to Chromium 79.

/** @import { Attributes, Child, ElementOf } from "./types.js" */

const PROPERTIES = new Set(["checked", "selected", "value"]);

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
  element.append(...nodes([child, children]));
  for (const [name, value] of Object.entries(attributes)) set(element, name, value);
  return /** @type {ElementOf<Selector>} */ (element);
}

/** @param {Attributes | Child} given @returns {given is Attributes} */
function isAttributes(given) {
  return Object(given).constructor === Object && given != null;
}

/** @param {Child} child @returns {(Node | string)[]} */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [String(child)] : [];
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
