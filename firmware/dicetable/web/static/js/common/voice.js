// The caller's voice. The television imports this, so it keeps to Chromium 79.
//
// A device has one voice however many tabs are open. The browser remembers which tab has it: the
// last one that was tapped. WebKit lets a page speak only once it has spoken during a tap, so
// until then the caller shows as off.

import { randomId, recall, remember } from "./memory.js";

const THIS_TAB = randomId();
let mayAlreadySpeak = false;
let onSwitch = () => {};

export const voice = {
  possible: "speechSynthesis" in window,

  isOn: () => mayAlreadySpeak && Boolean(recall("caller")),

  speaksHere: () => mayAlreadySpeak && recall("caller") === THIS_TAB,

  isBusy: () => voice.speaksHere() && speechSynthesis.speaking,

  /** Call this during a tap. @param {string} greeting It is said if this turns the caller on. */
  toggle(greeting) {
    const on = !voice.isOn();
    remember("caller", on ? THIS_TAB : null);
    if (on) takeVoice(greeting);
    else speechSynthesis.cancel();
    onSwitch();
  },

  /** @param {() => void} listener Called when any tab switches the caller on or off. */
  whenSwitched(listener) {
    onSwitch = listener;
  },

  /** Only those on the device: the others would send the players' names to a service. */
  voices() {
    const own = speechSynthesis.getVoices().filter((one) => one.localService);
    const english = own.filter((one) => one.lang.startsWith("en"));
    return english.length ? english : own;
  },

  /** @param {string} text @param {boolean} [queued] Otherwise it cuts older news short. */
  say(text, queued = false) {
    // Some voices take a text for markup, and a name must stay text.
    const speech = new SpeechSynthesisUtterance(text.replace(/[<>[\]]/g, " "));
    const voices = voice.voices();
    const chosen = voices.find((one) => one.name === recall("voice"));
    speech.voice = chosen || voices.find((one) => one.default) || voices[0] || null;
    speech.lang = speech.voice ? speech.voice.lang : "en-GB";
    if (!queued) speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  },
};

/** @param {string} greeting */
function takeVoice(greeting) {
  mayAlreadySpeak = true;
  remember("caller", THIS_TAB);
  voice.say(greeting);
}

/** For any tap or key: a caller that was left on comes back. */
export function wakeVoice() {
  if (!voice.possible || !recall("caller") || voice.speaksHere()) return;
  takeVoice("");
  onSwitch();
}

addEventListener("click", wakeVoice);
addEventListener("storage", () => {
  if (voice.possible && !recall("caller")) speechSynthesis.cancel();
  onSwitch();
});
