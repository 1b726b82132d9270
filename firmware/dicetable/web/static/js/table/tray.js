// The tray: a virtual one to throw into, or a real one through the camera.

/** @import { PageState, Throw, TrayDie } from "../wire.js" */

import { upload } from "../common/api.js";
import { diceRow, faceName } from "../common/dice.js";
import { button, fileButton, h, part } from "../common/dom.js";
import { cameraPicture, describeSight } from "../common/sight.js";
import { extraControls, layOut } from "./extras.js";
import { felt } from "./felt.js";
import { isShortcut, keepFocusOffClickedButtons } from "./keyboard.js";
import { arrange, inTurn, lying } from "./turns.js";

export function cameraTray() {
  const picture = cameraPicture("", "The tray, as the camera last saw it");
  const caption = h("p.caption");
  return {
    element: h("section.tray", { "aria-label": "The tray" }, h(".picture", picture), caption),
    /** @param {PageState} state */
    show(state) {
      picture.follow(state);
      caption.textContent = describeSight(state.sight);
    },
  };
}

/** @param {boolean} host */
export function virtualTray(host) {
  const picture = felt();
  const marks = part(".marks", drawMarks);
  const caption = h("p.caption");
  const controls = part(".controls", drawControls);
  const keeping = part(".keeping", drawKeeping);
  const extras = extraControls();
  const marked = cameraPicture("", "The photo, with each die marked");
  const surface = h(".picture", picture.canvas, marked, host && marks);
  const element = h(
    "section.tray",
    { "aria-label": "The tray" },
    surface,
    caption,
    host && [keeping, controls, extras.element],
  );
  /** @type {PageState} */
  let state;
  /** @type {number[]} */
  let kept = []; // By their ids.

  function keep() {
    return lying().dice.flatMap(({ id }, place) => (kept.includes(id) ? [place] : []));
  }

  /** @param {Throw} [more] */
  function throwDice(more = {}) {
    arrange("/api/tray/throw", () => ({ keep: keep(), ...extras.choices(), ...more }));
  }

  /** @param {number} id */
  function toggle(id) {
    kept = kept.includes(id) ? kept.filter((other) => other !== id) : [...kept, id];
    show(state);
  }

  /** @param {TrayDie[]} dice @param {number[]} chosen @param {string} word */
  function drawMarks(dice, chosen, word) {
    return dice.map(({ id, x, y, face }, place) => {
      const attributes = {
        "--x": x,
        "--y": y,
        "aria-pressed": chosen.includes(place),
        "aria-label": `${word} the ${faceName(face)}, die ${place + 1}`,
      };
      return button(h("span", word), () => toggle(id), "", attributes);
    });
  }

  /** @param {boolean} anyKept @param {readonly string[]} lifted */
  function drawKeeping(anyKept, lifted) {
    /** @param {string} label @param {"/api/tray/slide" | "/api/tray/lift"} path */
    const handle = (label, path) =>
      button(label, () => arrange(path, () => ({ dice: keep() })), ".small", {
        disabled: !anyKept,
      });
    return [
      handle("Slide aside", "/api/tray/slide"),
      handle("Lift out", "/api/tray/lift"),
      lifted.length > 0 && [
        h("span.quiet", "Lifted out"),
        diceRow([...lifted]),
        button("Put back", () => arrange("/api/tray/put-back", () => ({})), ".small"),
      ],
    ];
  }

  /** What the big button does: the display may be asking for something other than a throw. */
  function act() {
    const lesson = state.lesson;
    if (lesson?.faces.length) layOut(lesson.like, lesson.faces[0]);
    else throwDice();
  }

  function actLabel() {
    if (state.aiming) return "Put dice in the corners";
    return state.lesson?.faces.length ? `Lay out ${faceName(state.lesson.faces[0])}` : "Throw";
  }

  /** @param {string} label @param {number} lost */
  function drawControls(label, lost) {
    const everyDie = () => lying().dice.map((_, place) => place);
    const late = () =>
      arrange("/api/tray/throw", () => ({
        keep: everyDie(),
        count: 1,
        kind: /** @type {Throw["kind"]} */ (lying().kind),
      }));
    return [
      button([label, h("kbd", { "aria-hidden": true }, "Space")], act, ".gold.throw"),
      lost
        ? button("Throw the lost die in", late, ".primary")
        : button("Throw, and lose one", () => throwDice({ lose: true })),
      button("Pick up", () => arrange("/api/tray/lay", () => ({ keep: keep() }))),
      fileButton("Use a photo", showPhoto, "image/*,.heic"),
    ];
  }

  /** @param {PageState} next */
  function show(next) {
    // Once a throw is counted, its dice stay put only if the same turn goes on with them.
    if (state && next.moves !== state.moves && !next.game?.kept.length) kept = [];
    state = next;
    picture.show(lying());
    if (!host) return;
    marked.show(lying().photo ? state.sight?.stamp : null);
    marks.show(lying().dice, keep(), state.game?.kept.length ? "Keep" : "Leave");
    keeping.show(keep().length > 0, lying().lifted);
    controls.show(actLabel(), lying().lost);
    extras.show();
    const floor = lying().lost ? "One die is on the floor. " : "";
    caption.textContent = `${floor}${describeSight(state.sight)}`;
  }

  if (host) {
    keepFocusOffClickedButtons(element);
    takeDroppedPhotos(surface);
    addEventListener("keydown", (event) => {
      if (![" ", "t"].includes(event.key) || !isShortcut(event)) return;
      event.preventDefault();
      if (!event.repeat) act();
    });
  }
  return { element, show };
}

/** @param {File} file */
function showPhoto(file) {
  inTurn(() => upload("/api/tray", file));
}

/**
 * Anywhere on the page: a near miss would otherwise make the browser open the photo instead.
 * @param {HTMLElement} surface
 */
function takeDroppedPhotos(surface) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    surface.classList.add("inviting");
  });
  addEventListener("dragleave", () => surface.classList.remove("inviting"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    surface.classList.remove("inviting");
    if (event.dataTransfer?.files.length) showPhoto(event.dataTransfer.files[0]);
  });
}
