// The table itself: its people, camera, links and stored nights, and this phone's voice.

/** @import { PageState } from "../../wire.js" */

import { h } from "../../common/dom.js";
import { shownState } from "../../common/seen.js";
import { backupCard } from "./backup.js";
import { cameraCard } from "./camera.js";
import { currencyCard } from "./currency.js";
import { linksCard } from "./links.js";
import { peopleCard } from "./people.js";
import { screenCard } from "./screen.js";

export function boxView() {
  if (shownState().role !== "host")
    return { element: h(".columns", linksCard(false), screenCard()), show() {} };
  const [people, camera, currency] = [peopleCard(), cameraCard(), currencyCard()];
  const element = h(
    ".columns",
    h(".stack", linksCard(true), camera.element, people.element),
    h(".stack", currency.element, screenCard(), backupCard()),
  );

  /** @param {PageState} state */
  function show(state) {
    for (const card of [people, camera, currency]) card.show(state);
  }
  return { element, show };
}
