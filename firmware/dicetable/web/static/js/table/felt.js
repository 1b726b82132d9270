// The picture of the virtual tray, and the dice tumbling into it.

/** @import { Tray, TrayDie } from "../wire.js" */

import { request } from "../common/api.js";
import { h } from "../common/dom.js";

const TUMBLE_MS = 520;
const DIE_SIDE = 1 / 13; // Of the picture's width, as the table draws them.

export function felt() {
  const canvas = h("canvas", { width: 960, height: 720, role: "img", "aria-label": "The tray" });
  const empty = load("/api/tray.jpg?empty");
  /** @type {Tray | null} */
  let shown = null;

  /** @param {Tray} tray */
  async function show(tray) {
    if (tray.stamp === shown?.stamp) return;
    const before = shown;
    shown = tray;
    const [bare, picture] = await Promise.all([empty, load("/api/tray.jpg")]);
    if (shown !== tray) return;
    if (!picture) {
      shown = null;
      return;
    }
    /** @param {TrayDie} die */
    const lay = (die) => before?.dice.some(({ x, y }) => x === die.x && y === die.y);
    const still = !before || !bare || tray.hand || matchMedia("(prefers-reduced-motion)").matches;
    const began = performance.now();
    const frame = () => {
      if (shown !== tray) return;
      const part = (performance.now() - began) / TUMBLE_MS;
      if (still || part >= 1 || tray.dice.every(lay)) return fit(canvas, picture);
      fit(canvas, bare);
      for (const die of tray.dice) drawDie(canvas, picture, die, lay(die) ? 0 : (1 - part) ** 3);
      requestAnimationFrame(frame);
    };
    frame();
  }
  return { canvas, show };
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
 * Cuts a die out of the finished picture, and draws it with `toGo` of its journey still to come.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} picture
 * @param {TrayDie} die
 * @param {number} toGo
 */
function drawDie(canvas, picture, die, toGo) {
  const pen = penOf(canvas);
  const [x, y, side] = [die.x * canvas.width, die.y * canvas.height, DIE_SIDE * canvas.width];
  const turn = (die.angle * Math.PI) / 180;
  pen.save();
  pen.translate(x + toGo * (canvas.width / 2 - x), y + toGo * (canvas.height * 1.1 - y));
  pen.rotate(toGo * (4 + turn) - turn);
  pen.scale(1 + toGo / 2, 1 + toGo / 2);
  pen.beginPath();
  pen.roundRect(-side / 2, -side / 2, side, side, side / 6);
  pen.clip();
  pen.rotate(turn);
  pen.drawImage(picture, -x, -y, canvas.width, canvas.height);
  pen.restore();
}
