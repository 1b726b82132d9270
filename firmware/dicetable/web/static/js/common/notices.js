// Telling people what happened, and asking them things.

/** @import { PageState } from "../wire.js" */
/** @import { Child } from "./types.js" */

import { Refusal } from "./api.js";
import { button, byId, field, fill, form, h, part, textInput } from "./dom.js";
import { followWhileOpen, shownState } from "./seen.js";
import { sentence } from "./words.js";

const TOAST_MS = 6000;
const READING_MS_A_LETTER = 30;
let fading = 0;

/** @param {string} text */
export function toast(text, { bad = false } = {}) {
  const element = byId("toast");
  fill(element, text);
  element.classList.toggle("bad", bad);
  element.onclick = () => toast("");
  clearTimeout(fading);
  if (text) fading = setTimeout(() => toast(""), TOAST_MS + READING_MS_A_LETTER * text.length);
}

/** Shows a refusal where the person is looking. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "stale" || error.code === "unconfirmed") return tellMovedOn(error.code);
  // An open sheet covers the toast.
  const problem = [...document.querySelectorAll("dialog[open] .problem")].pop();
  if (!problem) return toast(sentence(error.message), { bad: true });
  fill(/** @type {HTMLElement} */ (problem), sentence(error.message));
  problem.scrollIntoView({ block: "nearest" });
}

/** Any open sheet is about a table that no longer exists, so it closes. @param {string} code */
function tellMovedOn(code) {
  closeSheets();
  const { change, recent, paused } = shownState();
  const latest = paused ? "play is paused" : (change?.text ?? recent.at(-1)?.text);
  const news = latest ? ` Latest: ${sentence(latest)}` : "";
  if (code === "unconfirmed") toast(`The Wi-Fi dropped, and the page has caught up.${news}`);
  else toast(`The table had just moved on, so that was not done.${news}`, { bad: true });
}

/**
 * A handler that shows refusals, and ignores further taps until the table has answered.
 * @template {unknown[]} Given
 * @param {(...given: Given) => unknown} work
 * @returns {(...given: Given) => Promise<void>}
 */
export function action(work) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    if (byId("toast").classList.contains("bad")) toast("");
    try {
      await work(...given);
    } catch (error) {
      complain(error);
    } finally {
      busy = false;
    }
  };
}

/** A button for an `action`. @type {typeof button} */
export const actionButton = (label, work, ...rest) => button(label, action(work), ...rest);

/**
 * Opens a modal sheet. `draw` is given the function that closes it.
 * @param {string} title
 * @param {(close: () => void) => Child} draw
 */
export function sheet(title, draw, { closesAtStrayTap = true } = {}) {
  const dialog = h("dialog", { "aria-label": title });
  const close = () => dialog.close();
  const heading = h(
    "header",
    h("h2", title),
    button("×", close, ".icon", { "aria-label": "Close" }),
  );
  dialog.append(h(".sheet", heading, h("p.problem", { role: "alert" }), draw(close)));
  dialog.addEventListener("close", () => dialog.remove());
  if (closesAtStrayTap) {
    // Selecting text may end on the backdrop, and that is no tap on it.
    let pressed = false;
    dialog.addEventListener("pointerdown", (event) => {
      pressed = event.target === dialog;
    });
    dialog.addEventListener("click", (event) => pressed && event.target === dialog && close());
  }
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A sheet that is redrawn whenever its `facts` about the table change.
 * @template Facts
 * @param {string} title
 * @param {(state: PageState) => Facts} facts
 * @param {(facts: Facts, close: () => void) => Child} draw
 */
export function liveSheet(title, facts, draw) {
  const body = part(".stack", (/** @type {Facts} */ known) => draw(known, () => dialog.close()));
  const dialog = sheet(title, () => body);
  followWhileOpen(dialog, (state) => body.show(facts(state)));
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Does `work` only if the person agrees. The sheet stays open if the table refuses.
 * @param {string} title
 * @param {Child} explanation
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
export function confirm(title, explanation, label, work) {
  return sheet(title, (close) => [
    typeof explanation === "string" ? h("p", explanation) : explanation,
    h(
      ".row.ends",
      button("Cancel", close, "", { autofocus: true }),
      actionButton(label, () => work().then(close), ".danger"),
    ),
  ]);
}

/**
 * A sheet with a form. It stays open if the table refuses, and a stray tap loses nothing typed.
 * @param {string} title
 * @param {Child} fields
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
export function formSheet(title, fields, label, work) {
  /** @param {() => void} close */
  const draw = (close) => {
    const ends = h(".row.ends", button("Cancel", close), h("button.primary", label));
    const submit = action(() => work().then(close));
    return form(".stack", submit, fields, ends);
  };
  return sheet(title, draw, { closesAtStrayTap: false });
}

/**
 * @param {string} title
 * @param {string} label
 * @param {string} value
 * @param {(typed: string) => Promise<unknown>} work
 */
export function askText(title, label, value, work) {
  const input = textInput({ value, autofocus: true });
  formSheet(title, field(label, input), "Save", () => work(input.value));
  input.select();
}

/**
 * Shows text for copying. Over plain HTTP a page has no clipboard, only the selection.
 * @param {string} text
 * @param {string} label
 */
export function copyable(text, label) {
  const rows = Math.min(12, text.split("\n").length + 1);
  const box = h("textarea", { readonly: true, rows, value: text, "aria-label": label });
  const copier = button("Copy", copy, ".primary", { "aria-live": "polite" });

  function copy() {
    box.select();
    copier.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  }
  return [box, copier];
}
