// Letting others watch, and shutting everybody out.

import { get, replaceKeys } from "../common/api.js";
import { button, card, h } from "../common/dom.js";
import { action, confirm, copyable, sheet, toast } from "../common/notices.js";

export function linksCard(host) {
  return card(
    "Guests",
    h("p.quiet", "A watch-only link shows the scores and the tally, and can change nothing."),
    h(
      ".answers.wide",
      button(
        "Watch-only link",
        action(() => share(host)),
      ),
      host && button("Replace the key", replaceKey),
    ),
  );
}

async function share(host) {
  const link = host && `${location.origin}/?k=${(await get("/api/keys")).watch}`;
  sheet("Watch-only link", () => [
    h("img.code", { src: `/api/watch.png?${Date.now()}`, alt: "A QR code of the watch-only link" }),
    link && copyable(link, "The link"),
  ]);
}

function replaceKey() {
  const why =
    "Every other phone, watching or not, is cut off until it scans a new code. This one stays.";
  confirm("Replace the key?", why, "Replace", async () => {
    const keys = await replaceKeys();
    toast(
      keys.saved
        ? "The old links no longer work."
        : "The old links are off, but only until the table restarts.",
    );
  });
}
