// The odds, for those who ask. They are fetched after the move is shown, so they never delay it.

import { get } from "../common/api.js";
import { recall, remember } from "../common/memory.js";

export function oddsKeeper(redraw) {
  let known = null;
  let asked = null;
  return {
    on: Boolean(recall("odds")),

    toggle() {
      this.on = !this.on;
      remember("odds", this.on && "on");
      redraw();
    },

    /** The odds for this very state, or null while they are on their way or not wanted. */
    of(state) {
      if (!this.on || state.game.result) return null;
      if (asked !== state.revision) {
        asked = state.revision;
        get("/api/odds").then(
          (odds) => {
            known = odds;
            redraw();
          },
          () => (asked = null),
        );
      }
      return known?.revision === state.revision ? known : null;
    },
  };
}
