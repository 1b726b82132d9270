// The parts that the pages are built from.

/** @import { Attributes, Child } from "./types.js" */

import { h, nodes } from "./element.js";

export { byId, h, svg } from "./element.js";

const FOCUSABLE = "a[href], button, input, select, summary, textarea";
/** Rows that a phone draws without a pause. */
const PAGE = 40;

/**
 * Replaces the children. Whoever is using the keyboard keeps their place.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const before = controlsIn(element);
  const focused = before.find((control) => control === document.activeElement);
  element.replaceChildren(...nodes(children));
  if (!focused) return;
  const after = controlsIn(element);
  const same = after.find((control) => nameOf(control) === nameOf(focused));
  const nearest = after[Math.min(before.indexOf(focused), after.length - 1)];
  (same ?? nearest)?.focus({ preventScroll: true });
}

/** @param {HTMLElement} element */
function controlsIn(element) {
  return /** @type {HTMLElement[]} */ ([...element.querySelectorAll(FOCUSABLE)]);
}

/** @param {HTMLElement} control */
function nameOf(control) {
  const text = (control.closest("label") ?? control).textContent;
  return control.getAttribute("aria-label") ?? (control.id || text);
}

/**
 * An element whose show(...facts) redraws it, but only when the facts have changed.
 * It is hidden while there is nothing in it.
 * @template {unknown[]} Facts
 * @param {string} selector
 * @param {(...facts: Facts) => Child} draw
 */
export function part(selector, draw) {
  const element = h(selector, { hidden: true });
  let drawn = "";
  /** @param {Facts} facts */
  const show = (...facts) => {
    const next = JSON.stringify(facts);
    if (next === drawn) return;
    drawn = next;
    fill(element, draw(...facts));
    element.hidden = !element.hasChildNodes();
  };
  return Object.assign(element, { show });
}

/** A part that holds only text. @param {string} selector */
export function textPart(selector) {
  return part(selector, (/** @type {string | null | undefined} */ text) => text);
}

/**
 * @param {Child} label
 * @param {() => unknown} press
 * @param {string} [style] Classes, as in ".primary".
 * @param {Attributes} [attributes]
 */
export function button(label, press, style = "", attributes = {}) {
  const element = h(
    `button${style}`,
    { type: "button", onclick: () => press(), ...attributes },
    label,
  );
  return /** @type {HTMLButtonElement} */ (element);
}

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return h("section.card", h("h2", title), children);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label.field", h("span", label), control);
}

/**
 * A field for a name or the like, which the browser should not fill in.
 * @param {Attributes} attributes
 */
export function textInput(attributes) {
  return h("input", { required: true, autocomplete: "off", dir: "auto", ...attributes });
}

/**
 * @param {(string | number)[][]} choices Pairs of a value and its label.
 * @param {string | number} chosen
 * @param {(value: string) => unknown} choose
 * @param {Attributes} [attributes]
 */
export function select(choices, chosen, choose, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value }, label));
  const element = h("select", { ...attributes, value: chosen }, options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => unknown} change */
export function toggle(label, on, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked: on });
  input.addEventListener("change", () => change(input.checked));
  return h("label.switch", h("b", label), input);
}

/** @param {string} style @param {() => unknown} submit @param {Child[]} children */
export function form(style, submit, ...children) {
  const element = h(`form${style}`, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * A button that asks for a file and hands it to `take`.
 * @param {string} label
 * @param {(file: File) => unknown} take
 * @param {string} [accept]
 */
export function fileButton(label, take, accept) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  });
  return [button(label, () => input.click()), input];
}

/**
 * A long list that shows a page of its items at first, and more when asked.
 * @template Item
 * @param {string} selector
 * @param {Item[]} items
 * @param {(item: Item) => Child} draw
 */
export function pagedList(selector, items, draw) {
  const list = h(selector);
  const more = button("Show more", extend);
  let shown = 0;

  function extend() {
    list.append(...nodes(items.slice(shown, shown + PAGE).map(draw)));
    shown += PAGE;
    more.hidden = shown >= items.length;
  }
  extend();
  return [list, more];
}
