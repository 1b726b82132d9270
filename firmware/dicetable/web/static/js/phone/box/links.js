// Letting guests in, and shutting everybody out.

/** @import { PageState } from "../../wire.js" */

import { get, post, replaceKeys } from "../../common/api.js";
import { button, card, h, part, toggle } from "../../common/dom.js";
import { action, actionButton, confirm, copyable, sheet, toast } from "../../common/notices.js";

/** @param {boolean} host */
export function linksCard(host) {
  const leave = part(".option", drawLeave);
  const element = card(
    "Guests",
    h("p.quiet", "The guests’ link shows the scores and the tally."),
    h(
      ".answers.wide",
      actionButton("Guests’ link", () => share(host)),
      host && button("Replace the key", replaceKey),
    ),
    leave,
  );

  /** @param {PageState} state */
  function show({ guests }) {
    if (host) leave.show(guests.on);
  }
  return { element, show };
}

/** @param {boolean} allowed */
function drawLeave(allowed) {
  const change = action((/** @type {boolean} */ on) => post("/api/guests", { on }, null));
  const onOff = toggle("Guests enter their own throws", allowed, change);
  // It moves when the table says so.
  onOff.addEventListener("change", () => Object.assign(onOff.control ?? {}, { checked: allowed }));
  return [
    onOff,
    h(
      "p.quiet",
      "Each picks a seat on their own phone, and can then enter only that seat’s throws, in turn.",
    ),
  ];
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
