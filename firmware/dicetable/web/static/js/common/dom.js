// Building the page. Strings only ever become text nodes, so a name can never become markup.

const FOCUSABLE = "a[href], button, input, select, summary, textarea";
const PROPERTIES = new Set(["checked", "selected", "value"]);

/** h("button.primary", { onclick }, "Throw"). Children that are null or false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, ...rest);
  for (const [name, value] of Object.entries(attributes)) set(element, name, value);
  return element;
}

function set(element, name, value) {
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (PROPERTIES.has(name)) element[name] = value;
  else if (value == null) return;
  else if (name.startsWith("aria-")) element.setAttribute(name, value);
  else if (value !== false) element.setAttribute(name, value === true ? "" : value);
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Replaces the children. Whoever is using the keyboard keeps their place. */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const place = [...element.querySelectorAll(FOCUSABLE)].indexOf(focused);
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...shown);
  if (place < 0) return;
  const controls = [...element.querySelectorAll(FOCUSABLE)];
  const same = controls.find((control) => nameOf(control) === nameOf(focused));
  (same ?? controls[Math.min(place, controls.length - 1)])?.focus({ preventScroll: true });
}

function nameOf(control) {
  return control.getAttribute("aria-label") ?? (control.id || control.textContent);
}

/** An element whose show(...facts) redraws it, but only when the facts have changed. */
export function part(selector, draw) {
  const element = h(selector);
  let drawn;
  element.show = (...facts) => {
    const next = JSON.stringify(facts);
    if (next === drawn) return;
    drawn = next;
    fill(element, draw(...facts));
    element.hidden = !element.hasChildNodes();
  };
  return element;
}

export function button(label, onclick, style = "", attributes = {}) {
  return h(`button${style}`, { type: "button", onclick, ...attributes }, label);
}

export function card(title, ...children) {
  return h("section.card", h("h2", title), ...children);
}

export function field(label, control) {
  return h("label.field", h("span", label), control);
}

/** `choices` are [value, label] pairs. */
export function select(choices, chosen, onchange, attributes = {}) {
  const options = choices.map(([value, label]) => h("option", { value }, label));
  const change = (event) => onchange(event.target.value);
  return h("select", { ...attributes, value: chosen, onchange: change }, options);
}

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${selector}`, { onsubmit }, ...children);
}

/** A button that asks for a file and hands it to `take`. */
export function fileButton(label, take, accept) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  });
  return [button(label, () => input.click()), input];
}
