// Letting guests in, and shutting everybody out.

import { get, replaceKeys } from "../../common/api.js";
import { button, card, h } from "../../common/dom.js";
import { actionButton, confirm, copyable, sheet, toast } from "../../common/notices.js";

/** @param {boolean} host */
export function linksCard(host) {
  return card(
    "Guests",
    h("p.quiet", "The guests’ link shows the scores and the tally."),
    h(
      ".answers.wide",
      actionButton("Guests’ link", () => share(host)),
      host && button("Replace the key", replaceKey),
    ),
  );
}

/** @param {boolean} host */
async function share(host) {
  const link = host && `${location.origin}/?k=${(await get("/api/keys")).watch}`;
  sheet("Guests’ link", () => [
    h("img.code", { src: `/api/watch.png?${Date.now()}`, alt: "A QR code of the guests’ link" }),
    link && copyable(link, "The link"),
  ]);
}

function replaceKey() {
  const why =
    "Every other phone, a guest’s or a host’s, is cut off until it scans a new code. This one stays.";
  confirm("Replace the key?", why, "Replace", async () => {
    const { saved } = await replaceKeys();
    toast(
      saved
        ? "The old links no longer work."
        : "The old links are off, but only until the table restarts.",
    );
  });
}
