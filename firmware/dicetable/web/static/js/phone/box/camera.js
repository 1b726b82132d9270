// What the camera sees, and aiming it.

/** @import { PageState } from "../../wire.js" */

import { download, post } from "../../common/api.js";
import { card, h, textPart } from "../../common/dom.js";
import { actionButton, complain, sheet } from "../../common/notices.js";
import { shownState } from "../../common/seen.js";
import { cameraPicture, describeSight } from "../../common/sight.js";
import { sentence } from "../../common/words.js";
import { teach } from "./teach.js";

/** @typedef {{ dialog: HTMLDialogElement, show: (state: PageState) => void }} LiveSheet */

export function cameraCard() {
  const picture = cameraPicture(".reading", "What the camera sees");
  const status = textPart("p.quiet");
  /** @type {LiveSheet | undefined} */
  let open;

  /** @param {string} label @param {() => Promise<LiveSheet>} start */
  const opener = (label, start) =>
    actionButton(label, async () => {
      open = await start();
      open.show(shownState());
    });
  const misreads = actionButton("Save misreads", () => download("/api/misreads.zip"), "", {
    title: "Pictures that were corrected, for a bug report",
  });
  const buttons = h(
    ".answers.wide",
    opener("Aim it", aim),
    opener("Teach it dice", teach),
    misreads,
  );

  /** @param {PageState} state */
  function show(state) {
    picture.follow(state);
    status.show(state.aiming ? advice(state) : describeSight(state.sight));
    if (open?.dialog.open) open.show(state);
  }
  return { element: card("Camera", picture, status, buttons), show };
}

/** @param {PageState} state */
function advice({ aiming, sight }) {
  return sentence(sight?.fault ?? (aiming ? (aiming.advice ?? "All is well") : "Focusing…"));
}

async function aim() {
  await post("/api/aim", { on: true }, null);
  const picture = cameraPicture(".reading", "The live picture, with the tray outlined");
  const status = h("p.big", { role: "status" });
  const keep = actionButton("Keep this", () => post("/api/press", { button: "ok" }), ".primary");
  const hint = h(
    "p.quiet",
    "Put a die in each corner of the tray. Dice beyond the outline will be ignored.",
  );
  const dialog = sheet("Aim the camera", () => [picture, status, hint, keep]);
  dialog.addEventListener("close", () => post("/api/aim", { on: false }, null).catch(complain));
  let seen = false;

  /** @param {PageState} state */
  function show(state) {
    if (seen && !state.aiming) dialog.close(); // It was kept or skipped, here or at the box.
    seen ||= Boolean(state.aiming);
    picture.follow(state);
    status.textContent = advice(state);
    keep.disabled = !state.aiming?.usable;
  }
  return { dialog, show };
}
