// The tray: a virtual one to throw into, or a real one through the camera.

import { post, upload } from "../common/api.js";
import { faceName } from "../common/dice.js";
import { button, fileButton, h, part } from "../common/dom.js";
import { cameraPicture, describeSight } from "../common/sight.js";
import { extraControls } from "./extras.js";
import { felt } from "./felt.js";
import { isShortcut, keepFocusOffClickedButtons } from "./keyboard.js";
import { inTurn } from "./turns.js";

export function cameraTray() {
  const picture = cameraPicture("", "The tray, as the camera last saw it");
  const caption = h("p.caption");
  return {
    element: h("section.tray", { "aria-label": "The tray" }, h(".picture", picture), caption),
    show({ sight, aiming }) {
      picture.follow({ sight, aiming });
      caption.textContent = sight ? describeSight(sight) : "Only the host sees the camera.";
    },
  };
}

export function virtualTray(host) {
  const picture = felt();
  const marks = part(".marks", drawMarks);
  const caption = h("p.caption");
  const controls = part(".controls", drawControls);
  const extras = host && extraControls(arrange, () => state);
  const marked = cameraPicture("", "The photo, with each die marked");
  const surface = h(".picture", picture.canvas, marked, host && marks);
  const element = h(
    "section.tray",
    { "aria-label": "The tray" },
    surface,
    caption,
    host && [controls, extras.element],
  );
  let state;
  let kept = []; // Dice are known by where they lie, which lasts as long as they do.

  function keep() {
    return state.tray.dice.flatMap(({ x }, place) => (kept.includes(x) ? [place] : []));
  }

  function arrange(how, body) {
    return inTurn(() => post(`/api/tray/${how}`, body()));
  }

  function throwDice(more = {}) {
    arrange("throw", () => ({ keep: keep(), ...extras.choices(), ...more }));
  }

  function toggle(x) {
    kept = kept.includes(x) ? kept.filter((other) => other !== x) : [...kept, x];
    show(state);
  }

  function drawMarks(dice, chosen, word) {
    return dice.map(({ x, y, face }, place) => {
      const attributes = {
        "--x": x,
        "--y": y,
        "aria-pressed": chosen.includes(place),
        "aria-label": `${word} the ${faceName(face)}, die ${place + 1}`,
      };
      return button(h("span", word), () => toggle(x), "", attributes);
    });
  }

  function drawControls(aiming, lost) {
    const everyDie = () => state.tray.dice.map((_, place) => place);
    const late = () =>
      arrange("throw", () => ({ keep: everyDie(), count: 1, kind: state.tray.kind }));
    return [
      button(
        [aiming ? "Put dice in the corners" : "Throw", h("kbd", { "aria-hidden": true }, "Space")],
        () => throwDice(),
        ".gold.throw",
      ),
      lost
        ? button("Throw the lost die in", late, ".primary")
        : button("Throw, and lose one", () => throwDice({ lose: true })),
      button("Pick up", () => arrange("lay", () => ({ keep: keep() }))),
      fileButton("Use a photo", showPhoto, "image/*,.heic"),
    ];
  }

  function show(next) {
    // Once a throw is counted, its dice stay put only if the same turn goes on with them.
    if (state && next.moves !== state.moves && !next.game?.kept.length) kept = [];
    state = next;
    picture.show(state.tray);
    if (!host) return;
    marked.show(state.tray.photo ? state.sight.stamp : null);
    marks.show(state.tray.dice, keep(), state.game?.kept.length ? "Keep" : "Leave");
    controls.show(Boolean(state.aiming), state.tray.lost);
    extras.show();
    caption.textContent = `${state.tray.lost ? "One die is on the floor. " : ""}${describeSight(state.sight)}`;
  }

  if (host) {
    keepFocusOffClickedButtons(element);
    takeDroppedPhotos(surface);
    addEventListener("keydown", (event) => {
      if (![" ", "t"].includes(event.key) || !isShortcut(event)) return;
      event.preventDefault();
      if (!event.repeat) throwDice();
    });
  }
  return { element, show };
}

function showPhoto(file) {
  inTurn(() => upload("/api/tray", file));
}

/** Anywhere on the page: a near miss would otherwise make the browser open the photo instead. */
function takeDroppedPhotos(surface) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    surface.classList.add("inviting");
  });
  addEventListener("dragleave", () => surface.classList.remove("inviting"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    surface.classList.remove("inviting");
    if (event.dataTransfer.files.length) showPhoto(event.dataTransfer.files[0]);
  });
}
