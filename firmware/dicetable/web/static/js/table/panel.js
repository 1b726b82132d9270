// The box: its display, pixel for pixel, and its four buttons.

import { h } from "../common/dom.js";
import { livePicture } from "../common/pictures.js";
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

export function panel(host) {
  const display = livePicture("", "/api/screen.png", "");
  const words = h("p.unseen", { "aria-live": "polite", "aria-atomic": true });
  const glass = h(".glass", h(".pixels", display));
  const buttons =
    host &&
    h(
      ".buttons",
      Object.keys(BUTTONS).map((name) => pushButton(name, send)),
    );
  let state;
  let looks = 0;

  // The glass also goes dark when idle and wakes at a press, and no new state tells of either.
  function look() {
    display.show(state.screen ? (looks += 1) : null);
  }

  function send(name, hold) {
    press(name, hold, state.game && !state.game.result).then(look);
  }

  setInterval(() => document.hidden || look(), LOOK_MS);
  const element = h("section.box", { "aria-label": "The box" }, glass, words, buttons);
  keepFocusOffClickedButtons(element);
  new ResizeObserver(([{ contentRect }]) => fit(glass, contentRect.width)).observe(glass);
  return {
    element,
    show(next) {
      state = next;
      look();
      const text = state.screen?.join(". ") ?? "";
      if (words.textContent !== text) words.textContent = text;
    },
  };
}

/** Each of the display's pixels covers a whole number of the monitor's. */
function fit(glass, room) {
  const scale = Math.max(1, Math.floor((room * devicePixelRatio) / WIDTH));
  glass.style.setProperty("--pixel", `${scale / devicePixelRatio}px`);
}

function pushButton(name, send) {
  const { label, sign, keys, hint } = BUTTONS[name];
  const control = h(`button.push.${name}`, { type: "button", "aria-label": label }, sign);
  const finger = pressing(control, (hold) => send(name, hold));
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
  for (const [kind, act] of [
    ["keydown", finger.down],
    ["keyup", finger.up],
  ]) {
    addEventListener(kind, (event) => {
      if (!isMine(event)) return;
      event.preventDefault();
      if (!event.repeat) act();
    });
  }
  const hold =
    name === "ok" &&
    h("button.hold", { type: "button", onclick: () => send(name, true) }, "Hold OK");
  return h(".key", control, h("span", name === "ok" ? null : `${label} `, h("kbd", hint)), hold);
}

/** As on the real box: a hold happens while the finger is still down, and is then no tap. */
function pressing(control, report) {
  let holding = null;
  const lift = () => {
    clearTimeout(holding);
    holding = null;
    control.classList.remove("down");
  };
  const release = (hold) => {
    if (holding !== null) report(hold);
    lift();
  };
  const down = () => {
    lift();
    control.classList.add("down");
    holding = setTimeout(() => release(true), HOLD_MS);
  };
  return { down, lift, up: () => release(false) };
}
