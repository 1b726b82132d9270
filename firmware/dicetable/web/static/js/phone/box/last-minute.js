// Keeping what the camera saw, to find out why a throw was miscounted.

import { download, post } from "../../common/api.js";
import { h } from "../../common/dom.js";
import { actionButton, sheet } from "../../common/notices.js";

/** It saves at once and explains afterwards, since the minute is slipping away. */
export async function saveLastMinute() {
  const { seconds, bytes } = (await post("/api/last-minute", {}, null)).last_minute;
  const kept = `The box has kept ${seconds} seconds of the camera’s pictures and the presses.`;
  const size = `${(bytes / 1e6).toFixed(1)} MB`;
  sheet("The last minute is saved", () => [
    h("p", kept),
    h(
      "p.quiet",
      "It shows why a throw was miscounted, and stays on the box unless you download it.",
    ),
    actionButton(`Download (${size})`, () => download("/api/last-minute.zip"), ".primary"),
  ]);
}
