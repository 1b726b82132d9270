// Telling people what happened, and asking them things.

import { Refusal } from "./api.js";
import { button, field, form, h } from "./dom.js";
import { sentence } from "./words.js";

const TOAST_MS = 6000;
let fading;

export function toast(text, { bad = false } = {}) {
  const element = document.getElementById("toast");
  element.textContent = text;
  element.classList.toggle("bad", bad);
  element.onclick = () => toast("");
  clearTimeout(fading);
  if (text) fading = setTimeout(() => toast(""), TOAST_MS + 30 * text.length);
}

export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  // An open sheet covers the toast.
  const problem = [...document.querySelectorAll("dialog[open] .problem")].pop();
  if (problem) problem.textContent = sentence(error.message);
  else toast(sentence(error.message), { bad: true });
}

/** A handler that shows refusals, and ignores further taps until the table has answered. */
export function action(work) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    if (document.getElementById("toast").classList.contains("bad")) toast("");
    try {
      await work(...given);
    } catch (error) {
      complain(error);
    } finally {
      busy = false;
    }
  };
}

/** Opens a modal sheet. `draw` is given the function that closes it. */
export function sheet(title, draw) {
  const dialog = h("dialog", { "aria-label": title });
  const close = () => dialog.close();
  const heading = h(
    "header",
    h("h2", title),
    button("×", close, ".icon", { "aria-label": "Close" }),
  );
  dialog.append(h(".sheet", heading, h("p.problem", { role: "alert" }), draw(close)));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Does `work` only if the person agrees. The sheet stays open if the table refuses. */
export function confirm(title, explanation, label, work) {
  sheet(title, (close) => [
    typeof explanation === "string" ? h("p", explanation) : explanation,
    h(
      ".row.ends",
      button("Cancel", close, "", { autofocus: true }),
      button(
        label,
        action(() => work().then(close)),
        ".danger",
      ),
    ),
  ]);
}

export function askText(title, label, value, work) {
  const input = h("input", { value, required: true, autofocus: true, autocomplete: "off" });
  sheet(title, (close) =>
    form(
      ".stack",
      action(() => work(input.value).then(close)),
      field(label, input),
      h(".row.ends", button("Cancel", close), h("button.primary", "Save")),
    ),
  );
  input.select();
}

/** Shows text for copying. Over plain HTTP a page has no clipboard, only the selection. */
export function copyable(text, label) {
  const rows = Math.min(12, text.split("\n").length + 1);
  const box = h("textarea", { readonly: true, rows, value: text, "aria-label": label });
  const copy = (event) => {
    box.select();
    event.target.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  };
  return [box, button("Copy", copy, ".primary", { "aria-live": "polite" })];
}
