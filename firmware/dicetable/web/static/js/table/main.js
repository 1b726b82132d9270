// The table in a browser: the tray, the box, and a word on what to do next.

/** @import { View } from "../common/types.js" */

import { byId, h } from "../common/dom.js";
import { follow } from "../common/live.js";
import { guide } from "./guide.js";
import { panel } from "./panel.js";
import { cameraTray, virtualTray } from "./tray.js";

/** @type {View<HTMLElement>[]} */
let parts = [];
let role = "";

follow((state) => {
  if (state.role !== role) {
    if (role) return location.reload(); // The keyboard is still wired to the old controls.
    role = state.role;
    const host = role === "host";
    parts = [state.tray ? virtualTray(host) : cameraTray(), panel(host), guide()];
    const [tray, ...others] = parts.map(({ element }) => element);
    byId("view").replaceChildren(tray, h(".beside", others));
  }
  for (const part of parts) part.show(state);
});
