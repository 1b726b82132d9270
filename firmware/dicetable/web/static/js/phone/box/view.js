// The table itself: its guests, people, camera and stored nights, and this phone's voice.

/** @import { PageState } from "../../wire.js" */

import { h } from "../../common/dom.js";
import { shownState } from "../../common/seen.js";
import { rosterCard } from "../people/roster.js";
import { backupCard } from "./backup.js";
import { cameraCard } from "./camera.js";
import { currencyCard } from "./currency.js";
import { diceCard } from "./dice.js";
import { linksCard } from "./links.js";
import { screenCard } from "./screen.js";
import { wifiCard } from "./wifi.js";

export function boxView() {
  const host = shownState().role === "host";
  const links = linksCard(host);
  if (!host) return { element: h(".columns", links.element, screenCard()), show: links.show };
  const left = [links, rosterCard(), cameraCard(), diceCard()];
  const right = [currencyCard(), wifiCard()];
  const element = h(
    ".columns",
    h(
      ".stack",
      left.map((card) => card.element),
    ),
    h(
      ".stack",
      right.map((card) => card.element),
      screenCard(),
      backupCard(),
    ),
  );

  /** @param {PageState} state */
  function show(state) {
    for (const card of [...left, ...right]) card.show(state);
  }
  return { element, show };
}
