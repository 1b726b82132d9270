// What the camera sees, aiming it, and keeping what it got wrong.

/** @import { PageState } from "../../wire.js" */

import { download, post } from "../../common/api.js";
import { card, h, textPart } from "../../common/dom.js";
import { actionButton, complain, sheet } from "../../common/notices.js";
import { followWhileOpen, shownState } from "../../common/seen.js";
import { cameraPicture, describeSight } from "../../common/sight.js";
import { sentence } from "../../common/words.js";
import { saveLastMinute } from "./last-minute.js";

export function cameraCard() {
  const picture = cameraPicture(".reading", "What the camera sees");
  const status = textPart("p.quiet");
  const misreads = actionButton("Save misreads", () => download("/api/misreads.zip"), "", {
    title: "Pictures that were corrected, for a bug report",
  });
  const buttons = h(
    ".answers.wide",
    actionButton("Aim it", aim),
    misreads,
    actionButton("Save the last minute", saveLastMinute),
    actionButton("Download the saved minute", () => download("/api/last-minute.zip")),
  );

  /** @param {PageState} state */
  function show(state) {
    picture.follow(state);
    status.show(state.is_aiming ? advice(state) : describeSight(state.sight));
  }
  return { element: card("Camera", picture, status, buttons), show };
}

/** @param {PageState} state */
function advice({ aiming, sight }) {
  if (sight?.fault || !aiming) return sentence(sight?.fault ?? "Focusing…");
  return sentence(aiming.advice ?? "All is well. It reads the outlined area");
}

/** Closing the sheet stops aiming, unless somebody else began it. */
export async function aim() {
  const own = !shownState().is_aiming;
  await post("/api/aim", { on: true }, null);
  const picture = cameraPicture(
    ".reading",
    "The live picture, with the area that it reads outlined",
  );
  const status = h("p.big", { role: "status" });
  const keep = actionButton("Keep this", () => post("/api/aim/keep", {}, null), ".primary");
  const hint = h(
    "p.quiet",
    "Put a die in each corner of the tray. Dice beyond the outline will be ignored.",
  );
  const stop = () => post("/api/aim", { on: false }, null);
  const stopper = !own && actionButton("Stop aiming", stop);
  const dialog = sheet("Aim the camera", () => [picture, status, hint, keep, stopper]);
  dialog.addEventListener("close", () => own && stop().catch(complain));
  let begun = false;

  followWhileOpen(dialog, (state) => {
    if (begun && !state.is_aiming) dialog.close(); // It was kept or skipped, here or at the box.
    begun ||= Boolean(state.is_aiming);
    picture.follow(state);
    status.textContent = advice(state);
    keep.disabled = !state.aiming?.usable;
    keep.textContent = state.aiming?.advice ? "Keep it anyway" : "Keep this";
  });
}
