// Says what has happened: always to a screen reader, and aloud when asked to.

/** @import { PageState } from "../wire.js" */

import { situation, whatHappened } from "../common/commentary.js";
import { byId } from "../common/dom.js";
import { shownState } from "../common/seen.js";
import { voice } from "../common/voice.js";
import { isMyTurn } from "./play/guest.js";

export function toggleCaller() {
  voice.toggle(situationHere(shownState()));
}

/** @param {PageState} before @param {PageState} state */
export function announce(before, state) {
  const happened = whatHappened(before, state);
  if (happened) call([...happened, situationHere(state)].join(" "));
}

/** @param {string} text */
export function call(text) {
  byId("announcer").textContent = text;
  if (voice.speaksHere()) voice.say(text);
}

/** @param {PageState} state */
function situationHere(state) {
  const mine = state.game && !state.game.result && isMyTurn(state);
  return `${mine ? "Your turn. " : ""}${situation(state)}`;
}
