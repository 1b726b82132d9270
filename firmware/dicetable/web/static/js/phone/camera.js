// What the camera sees, aiming it, and teaching it dice.

import { download, post } from "../common/api.js";
import { button, card, h, part } from "../common/dom.js";
import { action, complain, sheet } from "../common/notices.js";
import { cameraPicture, describeSight } from "../common/sight.js";
import { sentence } from "../common/words.js";
import { teach } from "./teach.js";

export function cameraCard() {
  const picture = cameraPicture(".reading", "What the camera sees");
  const status = part("p.quiet", (text) => text);
  let state;
  let open = null; // A sheet that follows the table too.

  const begin = (start) => action(async () => (open = await start(state)));
  const element = card(
    "Camera",
    picture,
    status,
    h(
      ".answers.wide",
      button("Aim it", begin(aim)),
      button("Teach it dice", begin(teach)),
      button(
        "Save misreads",
        action(() => download("/api/misreads.zip")),
        "",
        { title: "Pictures that were corrected, for a bug report" },
      ),
    ),
  );

  function show(next) {
    state = next;
    picture.follow(state);
    status.show(state.aiming ? advice(state) : describeSight(state.sight));
    if (open?.dialog.open) open.show(state);
  }
  return { element, show };
}

function advice({ aiming, sight }) {
  return sentence(sight.fault ?? (aiming ? (aiming.advice ?? "All is well") : "Focusing…"));
}

async function aim(first) {
  await post("/api/aim", { on: true });
  const picture = cameraPicture(".reading", "The live picture, with the tray outlined");
  const status = h("p.big", { role: "status" });
  const keep = button(
    "Keep this",
    action(() => post("/api/press", { button: "ok" })),
    ".primary",
  );
  const hint = h(
    "p.quiet",
    "Put a die in each corner of the tray. Dice beyond the outline will be ignored.",
  );
  const dialog = sheet("Aim the camera", () => [picture, status, hint, keep]);
  dialog.addEventListener("close", () => post("/api/aim", { on: false }).catch(complain));
  let seen = false;

  function show(state) {
    if (seen && !state.aiming) dialog.close(); // It was kept or skipped, here or at the box.
    seen ||= Boolean(state.aiming);
    picture.follow(state);
    status.textContent = advice(state);
    keep.disabled = state.aiming?.advice !== null;
  }
  show(first);
  return { dialog, show };
}
