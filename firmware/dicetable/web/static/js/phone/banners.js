// What must be seen whichever tab is open: a guest's turn, a lesson that holds up
// play, and trouble with the stored nights.

/** @import { PageState } from "../wire.js" */

import { post } from "../common/api.js";
import { button, byId, h, part } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { actionButton } from "../common/notices.js";
import { sentence } from "../common/words.js";
import { aim } from "./box/camera.js";
import { askingBanner } from "./box/links.js";
import { teach } from "./box/teach.js";
import { isMyTurn } from "./play/guest.js";

/** Milliseconds on, off and on: unlike the single buzz of a message. */
const BUZZ = [200, 100, 200];

export function banners() {
  const turn = part(
    ".banner",
    (/** @type {boolean} */ due) => due && h("a.button.gold", { href: "#play" }, "Your turn"),
  );
  const stored = part(".banner.warning", drawNotice);
  const mode = part(".banner.warning", drawMode);
  const asking = askingBanner();
  let wasMyTurn = false;

  /** @param {string | null} notice @param {boolean} final Whether OK is for the whole table. */
  function drawNotice(notice, final) {
    const read = () => {
      remember("notice", notice, "sessionStorage");
      stored.show(null, false);
    };
    const ok = final
      ? actionButton("Noted", () => post("/api/loss/noted", {}, null), ".small")
      : button("OK", read, ".small");
    return notice && h(".row.spread", { role: "alert" }, h("p", sentence(notice)), ok);
  }

  /** @param {PageState} state @param {string} tab */
  function show(state, tab) {
    const [myTurn, notice] = [isMyTurn(state), state.notice ?? state.loss];
    // A browser lets a page buzz only once it has been tapped.
    if (myTurn && !wasMyTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
    wasMyTurn = myTurn;
    asking.show(state);
    turn.show(myTurn && tab !== "play");
    mode.show(state.mode_text, state.role === "host" ? state.mode : null);
    const final = state.role === "host" && state.loss !== null;
    stored.show(final || notice !== recall("notice", "sessionStorage") ? notice : null, final);
  }
  byId("view").before(turn, asking.element, mode, stored);
  return { show };
}

/** @param {string | null} text @param {PageState["mode"]} mode Null if this page cannot join it. */
function drawMode(text, mode) {
  const join = mode === "lesson" ? teach : mode === "aiming" && aim;
  const carryOn = join && actionButton("Carry on", join, ".small");
  return text && h(".row.spread", { role: "status" }, h("p", text), carryOn);
}
