// The box: its display, pixel for pixel, and its four buttons.

/** @import { PageState } from "../wire.js" */
/** @import { ButtonName } from "./turns.js" */

import { h } from "../common/dom.js";
import { livePicture } from "../common/pictures.js";
import { shownState } from "../common/seen.js";
import { isShortcut, keepFocusOffClickedButtons } from "./keyboard.js";
import { press } from "./turns.js";

const HOLD_MS = 800;
const LOOK_MS = 30_000;
const WIDTH = 128;
const BUTTONS = {
  back: { label: "Back", sign: "↶", keys: ["Backspace", "Escape"], hint: "Esc" },
  left: { label: "Left", sign: "‹", keys: ["ArrowLeft"], hint: "←" },
  right: { label: "Right", sign: "›", keys: ["ArrowRight"], hint: "→" },
  ok: { label: "OK", sign: "OK", keys: ["Enter"], hint: "Enter" },
};

/** @param {boolean} host */
export function panel(host) {
  const display = livePicture("", "/api/screen.png", "");
  const words = h("p.unseen", { "aria-live": "polite", "aria-atomic": true });
  const glass = h(".glass", h(".pixels", display));
  const buttons =
    host &&
    h(
      ".buttons",
      /** @type {ButtonName[]} */ (Object.keys(BUTTONS)).map((name) => pushButton(name, send)),
    );
  let looks = 0;

  // The glass also goes dark when idle and wakes at a press, and no new state tells of either.
  function look() {
    looks += 1;
    display.show(shownState().screen ? looks : null);
  }

  /** @param {ButtonName} name @param {boolean} hold */
  function send(name, hold) {
    press(name, hold).then(look);
  }

  setInterval(() => document.hidden || look(), LOOK_MS);
  const element = h("section.box", { "aria-label": "The box" }, glass, words, buttons);
  keepFocusOffClickedButtons(element);
  new ResizeObserver(([{ contentRect }]) => fit(glass, contentRect.width)).observe(glass);
  return {
    element,
    /** @param {PageState} state */
    show(state) {
      look();
      const text = state.screen?.join(". ") ?? "";
      if (words.textContent !== text) words.textContent = text;
    },
  };
}

/**
 * Each of the display's pixels covers a whole number of the monitor's.
 * @param {HTMLElement} glass
 * @param {number} room
 */
function fit(glass, room) {
  const scale = Math.max(1, Math.floor((room * devicePixelRatio) / WIDTH));
  glass.style.setProperty("--pixel", `${scale / devicePixelRatio}px`);
}

/** @param {ButtonName} name @param {(name: ButtonName, hold: boolean) => void} send */
function pushButton(name, send) {
  const { label, sign, keys, hint } = BUTTONS[name];
  const control = h("button.push", { type: "button", "aria-label": label }, sign);
  control.classList.add(name);
  const finger = pressing(control, (hold) => send(name, hold));
  /** @param {KeyboardEvent} event */
  const isMine = (event) =>
    event.target === control
      ? [...keys, "Enter", " "].includes(event.key)
      : keys.includes(event.key) && isShortcut(event);

  control.addEventListener("pointerdown", (event) => event.button === 0 && finger.down());
  control.addEventListener("pointerup", finger.up);
  for (const slip of ["pointerleave", "pointercancel"]) control.addEventListener(slip, finger.lift);
  control.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader clicks without pressing.
  control.addEventListener("click", (event) => event.detail === 0 && send(name, false));
  addEventListener("blur", finger.lift);
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!isMine(event)) return;
    event.preventDefault();
    if (!event.repeat) (event.type === "keydown" ? finger.down : finger.up)();
  };
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  const hold =
    name === "ok" &&
    h("button.hold", { type: "button", onclick: () => send(name, true) }, "Hold OK");
  return h(".key", control, h("span", name === "ok" ? null : `${label} `, h("kbd", hint)), hold);
}

/**
 * As on the real box: a hold happens while the finger is still down, and is then no tap.
 * @param {HTMLElement} control
 * @param {(hold: boolean) => void} report
 */
function pressing(control, report) {
  let holding = 0;
  const lift = () => {
    clearTimeout(holding);
    holding = 0;
    control.classList.remove("down");
  };
  /** @param {boolean} hold */
  const release = (hold) => {
    if (holding) report(hold);
    lift();
  };
  const down = () => {
    lift();
    control.classList.add("down");
    holding = setTimeout(() => release(true), HOLD_MS);
  };
  return { down, lift, up: () => release(false) };
}
