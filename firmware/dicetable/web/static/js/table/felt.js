// The picture of the virtual tray, with dice that tumble in, slide, and are lifted out.

/** @import { Tray, TrayDie } from "../wire.js" */

import { request } from "../common/api.js";
import { h } from "../common/dom.js";

const TUMBLE_MS = 520;
const LIFT_PART = 0.3; // Of that time, for a die that is picked up to go.
const DIE_SIDE = 1 / 13; // Of the picture's width, as the table draws them.

export function felt() {
  const canvas = h("canvas", { width: 960, height: 720, role: "img", "aria-label": "The tray" });
  const empty = load("/api/tray.jpg?empty");
  /** @type {Tray | null} */
  let shown = null;
  /** @type {{ tray: Tray, picture: ImageBitmap } | null} */
  let drawn = null;

  /** @param {Tray} tray */
  async function show(tray) {
    if (tray.stamp === shown?.stamp) return;
    shown = tray;
    const [bare, picture] = await Promise.all([empty, load("/api/tray.jpg")]);
    if (shown !== tray) return;
    if (!picture) {
      shown = null;
      return;
    }
    const before = drawn;
    drawn = { tray, picture };
    const calm = tray.hand || tray.photo || matchMedia("(prefers-reduced-motion)").matches;
    if (calm || !before || !bare || before.tray.hand) return fit(canvas, picture);
    const gone = before.tray.dice.filter((die) => !sameDie(die, tray));
    const began = performance.now();
    const frame = () => {
      if (shown !== tray) return;
      const part = (performance.now() - began) / TUMBLE_MS;
      if (part >= 1) return fit(canvas, picture);
      fit(canvas, bare);
      for (const die of part < LIFT_PART ? gone : [])
        drawDie(canvas, before.picture, die, rising(die, part / LIFT_PART));
      for (const die of tray.dice)
        drawDie(canvas, picture, die, pose(die, before.tray, tray, part));
      requestAnimationFrame(frame);
    };
    frame();
  }
  return { canvas, show };
}

/** @typedef {{ x: number, y: number, spin: number, height: number, alpha: number }} Pose */

/** @param {TrayDie} die @param {Tray} tray */
function sameDie(die, tray) {
  return tray.dice.find(({ id }) => id === die.id);
}

/**
 * Where a die is, `part` of the way from one tray to the next.
 * @param {TrayDie} die @param {Tray} before @param {Tray} after @param {number} part
 * @returns {Pose}
 */
function pose(die, before, after, part) {
  const toGo = (1 - part) ** 3;
  /** @param {{ x: number, y: number }} from */
  const between = (from) => ({
    x: die.x + toGo * (from.x - die.x),
    y: die.y + toGo * (from.y - die.y),
    alpha: 1,
  });
  const was = sameDie(die, before);
  if (was) return { ...between(was), spin: 0, height: 0 };
  const putBack = before.lifted.length > 0 && before.dice.every((old) => sameDie(old, after));
  if (putBack && after.lifted.length === 0) return rising(die, toGo);
  return { ...between({ x: 0.5, y: 1.1 }), spin: toGo * (4 + radians(die)), height: toGo };
}

/** @param {TrayDie} die @param {number} height @returns {Pose} */
function rising({ x, y }, height) {
  return { x, y, spin: 0, height, alpha: 1 - height };
}

/** @param {TrayDie} die */
function radians(die) {
  return (die.angle * Math.PI) / 180;
}

/** @param {string} path */
function load(path) {
  return request(path)
    .then((response) => response.blob())
    .then((blob) => createImageBitmap(blob))
    .catch(() => null);
}

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {HTMLCanvasElement} canvas @param {ImageBitmap} picture */
function fit(canvas, picture) {
  const pen = penOf(canvas);
  const scale = Math.min(canvas.width / picture.width, canvas.height / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
}

/**
 * Cuts a die out of the finished picture, and draws it in another pose.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 * @param {TrayDie} die
 * @param {Pose} pose
 */
function drawDie(canvas, picture, die, { x, y, spin, height, alpha }) {
  const pen = penOf(canvas);
  const [side, turn] = [DIE_SIDE * canvas.width, radians(die)];
  pen.save();
  pen.globalAlpha = alpha;
  pen.translate(x * canvas.width, y * canvas.height);
  pen.rotate(spin - turn);
  pen.scale(1 + height / 2, 1 + height / 2);
  pen.beginPath();
  // A rounded square, by its corners: iOS 15 has no roundRect.
  const half = side / 2;
  pen.moveTo(0, -half);
  pen.arcTo(half, -half, half, 0, side / 6);
  pen.arcTo(half, half, 0, half, side / 6);
  pen.arcTo(-half, half, -half, 0, side / 6);
  pen.arcTo(-half, -half, 0, -half, side / 6);
  pen.clip();
  pen.rotate(turn);
  pen.drawImage(picture, -die.x * canvas.width, -die.y * canvas.height);
  pen.restore();
}
