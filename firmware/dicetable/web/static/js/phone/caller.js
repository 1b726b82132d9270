// Says what has happened: always to a screen reader, and aloud when asked to.
//
// A device has one voice however many tabs are open. The browser remembers which tab has it: the
// last one that was tapped, since a tab that has never been tapped is not allowed to speak.

/** @import { Move, PageState } from "../wire.js" */

import { byId } from "../common/dom.js";
import { randomId, recall, remember } from "../common/memory.js";
import { shownState } from "../common/seen.js";
import { sentence } from "../common/words.js";
import { headline, prize } from "./play/board.js";
import { isMyTurn } from "./play/guest.js";
import { newChange, newMove, tell } from "./play/news.js";

const THIS_TAB = randomId();
const ANY_TAB = "on";
let onSwitch = () => {};

export const caller = {
  possible: "speechSynthesis" in window,

  isOn: () => caller.possible && Boolean(recall("caller")),

  speaksHere() {
    if (recall("caller") === ANY_TAB) remember("caller", THIS_TAB);
    return caller.possible && recall("caller") === THIS_TAB;
  },

  toggle() {
    remember("caller", caller.isOn() ? null : THIS_TAB);
    if (caller.isOn()) caller.say(situation(shownState()));
    else speechSynthesis.cancel();
    onSwitch();
  },

  /** @param {() => void} listener Called when any tab switches the caller on or off. */
  whenSwitched(listener) {
    onSwitch = listener;
  },

  /** Only those on the device: the others would send the players' names to a service. */
  voices() {
    const own = speechSynthesis.getVoices().filter((voice) => voice.localService);
    const english = own.filter((voice) => voice.lang.startsWith("en"));
    return english.length ? english : own;
  },

  /** @param {string} text */
  say(text) {
    const speech = new SpeechSynthesisUtterance(text);
    const voices = caller.voices();
    const chosen = voices.find((voice) => voice.name === recall("voice"));
    speech.voice = chosen ?? voices.find((voice) => voice.default) ?? voices[0] ?? null;
    speech.lang = speech.voice?.lang ?? "en-GB";
    speechSynthesis.cancel(); // Old news must not queue up behind quick play.
    speechSynthesis.speak(speech);
  },
};

addEventListener("click", () => caller.isOn() && remember("caller", THIS_TAB));
addEventListener("pagehide", () => caller.speaksHere() && remember("caller", ANY_TAB));
addEventListener("storage", () => {
  if (caller.possible && !caller.isOn()) speechSynthesis.cancel();
  onSwitch();
});

/** @param {PageState} before @param {PageState} state */
export function announce(before, state) {
  const happened = whatHappened(before, state);
  if (happened === null) return;
  const text = [...happened.map(sentence), situation(state)].join(" ");
  byId("announcer").textContent = text;
  if (caller.speaksHere()) caller.say(text);
}

/**
 * Null if there is nothing to say.
 * @param {PageState} before
 * @param {PageState} state
 */
function whatHappened(before, state) {
  if (before.revision === state.revision || !state.game) return null;
  const [change, move] = [newChange(before, state), newMove(before, state)];
  if (change) return [change.text, ...change.handovers];
  if (move) return told(move);
  return situation(before) === situation(state) ? null : [];
}

/** @param {Move} move */
function told(move) {
  const [chief, ...news] = tell(move);
  return [chief, ...move.handovers, ...news];
}

/** @param {PageState} state */
function situation(state) {
  const { game, paused } = state;
  if (!game) return "No game is under way.";
  const { name, detail } = headline(game, paused);
  const { label, figure, worth } = prize(game);
  if (game.result) return sentence(`${name} ${detail} ${worth}`.trim());
  return `${isMyTurn(state) ? "Your turn. " : ""}${name} ${detail}. ${label} ${figure}.`;
}
