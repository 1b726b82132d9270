// The television's few switches. They appear at any press, and work with a remote's arrows.

import { h } from "../common/element.js";
import { voice, wakeVoice } from "../common/voice.js";
import { sounds } from "./sounds.js";

const LINGER_MS = 5000;

/** @param {(by: number) => void} step Is given the left and right arrows. */
export function controls(step) {
  const sound = h("button", { type: "button" }, "Sound");
  const caller = h("button", { type: "button", hidden: !voice.possible }, "Caller");
  const whole = h("button", { type: "button", hidden: !document.fullscreenEnabled }, "Full screen");
  const buttons = [sound, caller, whole].filter((button) => !button.hidden);
  const hint = h("p.hint", "Press OK, or click, for sound");
  const bar = h("nav.controls", { "aria-label": "Television" }, buttons);
  let hiding = 0;

  function draw() {
    sound.setAttribute("aria-pressed", String(sounds.isOn()));
    caller.setAttribute("aria-pressed", String(voice.isOn()));
    hint.hidden = sounds.isOn() || !sounds.isWanted();
  }

  function appear() {
    bar.classList.add("shown");
    clearTimeout(hiding);
    hiding = setTimeout(() => {
      bar.classList.remove("shown");
      for (const button of buttons) button.blur();
    }, LINGER_MS);
  }

  sound.onclick = () => sounds.setWanted(!sounds.isOn()).then(draw);
  caller.onclick = () => voice.toggle("The caller is on.");
  whole.onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  addEventListener("mousemove", appear);
  addEventListener("click", () => {
    appear();
    sounds.wake().then(draw);
  });
  addEventListener("keydown", ({ key, target }) => {
    const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (target));
    const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (along && place < 0) return step(along);
    if (along || key === "ArrowUp" || key === "ArrowDown")
      buttons[(place + (along || 1) + buttons.length) % buttons.length].focus();
    appear();
    if (place >= 0) return;
    wakeVoice();
    sounds.wake().then(draw);
  });
  voice.whenSwitched(draw);
  // A television that allows sound from the start needs no press.
  sounds.wake().then(draw);
  draw();
  return [hint, bar];
}
