// Says what has happened: always to a screen reader, and aloud when asked to.

import { faceName } from "../common/dice.js";
import { recall, remember } from "../common/memory.js";
import { sentence } from "../common/words.js";
import { headline } from "./board.js";

export const caller = {
  possible: "speechSynthesis" in window,
  on: "speechSynthesis" in window && Boolean(recall("caller")),

  toggle(state) {
    this.on = !this.on;
    remember("caller", this.on && "on");
    // A browser lets a page speak only once it has done so at a tap.
    if (this.on) this.say(situation(state));
    else speechSynthesis.cancel();
  },

  /** Only those on the device: the others would send the players' names to a service. */
  voices() {
    const own = speechSynthesis.getVoices().filter((voice) => voice.localService);
    const english = own.filter((voice) => voice.lang.startsWith("en"));
    return english.length ? english : own;
  },

  say(text) {
    const speech = new SpeechSynthesisUtterance(text);
    const voices = this.voices();
    const chosen = voices.find((voice) => voice.name === recall("voice"));
    speech.voice = chosen ?? voices.find((voice) => voice.default) ?? voices[0] ?? null;
    speech.lang = speech.voice?.lang ?? "en-GB";
    speechSynthesis.cancel(); // Old news must not queue up behind quick play.
    speechSynthesis.speak(speech);
  },
};

export function announce(before, state) {
  const happened = whatHappened(before, state);
  if (happened === null) return;
  const text = [...happened.map(sentence), situation(state)].join(" ");
  document.getElementById("announcer").textContent = text;
  if (caller.on) caller.say(text);
}

function whatHappened(before, state) {
  const [was, last] = [before.recent.at(-1), state.recent.at(-1)];
  if (before.revision === state.revision || !state.game) return null;
  if (last && last.id > before.revision) return [told(last), ...last.news];
  if (last?.id !== was?.id) return state.moves === before.moves - 1 ? ["Undone"] : [];
  return situation(before) === situation(state) ? null : [];
}

function told({ who, faces, text }) {
  return faces.length ? `${who} threw ${faces.map(faceName).join(", ")}` : text;
}

function situation({ game, paused }) {
  if (!game) return "No game is under way.";
  const { name, detail } = headline(game, paused);
  return game.result
    ? `${name} ${detail}.`
    : `${name}, ${detail}. ${game.prize_label} ${game.prize}.`;
}
