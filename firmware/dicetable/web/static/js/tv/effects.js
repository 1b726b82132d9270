// What flies about the stage. For those who ask for less motion, none of it does.

import { h } from "../common/element.js";
import { HEIGHT, isCalm, stage, WIDTH } from "./stage.js";

const FLIGHT_MS = 750;
const MOST_IN_A_FLIGHT = 14;
const CONFETTI = 70;
const COUNT_MS = 900;

/** @param {Element} element */
function middleOf(element) {
  const [box, whole] = [element.getBoundingClientRect(), stage.getBoundingClientRect()];
  const scale = WIDTH / whole.width;
  return [
    (box.left + box.width / 2 - whole.left) * scale,
    (box.top + box.height / 2 - whole.top) * scale,
  ];
}

/** @param {HTMLElement} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function launch(element, frames, timing) {
  stage.append(element);
  element.animate(frames, { fill: "both", ...timing }).onfinish = () => element.remove();
}

/**
 * Tosses chips from one thing to another.
 * @param {Element} from
 * @param {Element} to
 * @param {number} count
 * @param {number} delay
 */
export function tossChips(from, to, count, delay) {
  if (isCalm()) return;
  const [[x, y], [endX, endY]] = [middleOf(from), middleOf(to)];
  // They swing towards the middle of the table, clear of the names.
  const swing = [(x + endX) * 0.42 + WIDTH * 0.08, (y + endY) * 0.36 + HEIGHT * 0.14];
  const frames = [
    { transform: `translate(${x}px, ${y}px) scale(0.6)`, opacity: 0 },
    { transform: `translate(${swing[0]}px, ${swing[1]}px) scale(1.5) rotate(180deg)`, opacity: 1 },
    { transform: `translate(${endX}px, ${endY}px) scale(0.8) rotate(360deg)`, opacity: 0.9 },
  ];
  for (let n = 0; n < Math.min(count, MOST_IN_A_FLIGHT); n += 1) {
    const timing = { duration: FLIGHT_MS, delay: delay + 70 * n, easing: "ease-in-out" };
    launch(h(".chip.flying"), frames, timing);
  }
}

export function confetti() {
  if (isCalm()) return;
  for (let n = 0; n < CONFETTI; n += 1) {
    const [x, drift] = [Math.random() * WIDTH, (Math.random() - 0.5) * 500];
    const spin = `rotate3d(1, ${Math.random()}, ${Math.random()}, ${720 + Math.random() * 900}deg)`;
    const frames = [
      { transform: `translate(${x}px, -40px) rotate3d(1, 0, 0, 0deg)` },
      { transform: `translate(${x + drift}px, ${HEIGHT + 40}px) ${spin}` },
    ];
    const timing = { duration: 2400 + Math.random() * 2200, delay: Math.random() * 1200 };
    launch(h(".confetti", { "--hue": n % 3 ? 45 : n * 47 }), frames, timing);
  }
}

/** Winds each digit of a figure up from 0. @param {HTMLElement} element */
export function countUp(element) {
  if (isCalm()) return;
  const [figure, began] = [String(element.textContent), performance.now()];
  const wind = () => {
    const share = Math.min(1, (performance.now() - began) / COUNT_MS);
    element.textContent = figure.replace(/\d/g, (digit) => String(Math.floor(+digit * share)));
    if (share < 1) requestAnimationFrame(wind);
  };
  wind();
}
