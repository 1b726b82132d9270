// The stage is always 1920 by 1080, scaled to the screen. Here is what every scene builds with.

/** @import { Child } from "../common/types.js" */

import { byId, h, nodes, svg } from "../common/element.js";

export const [WIDTH, HEIGHT] = [1920, 1080];
export const stage = byId("stage");
const SMALLEST_TYPE = 14;
const ONE_LINE_FROM = 0.78;
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

export const isCalm = () => CALM.matches;

function scaleStage() {
  const scale = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
  stage.style.transform = `translate(-50%, -50%) scale(${scale})`;
}
addEventListener("resize", scaleStage);
scaleStage();

/** Replaces the children, and makes their text fit. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...nodes(children));
  for (const box of element.querySelectorAll(".fit")) shrinkToFit(/** @type {HTMLElement} */ (box));
}

/**
 * An element whose show(...facts) redraws it, but only when the facts have changed.
 * @template {unknown[]} Facts
 * @param {string} selector
 * @param {(...facts: Facts) => Child} draw
 */
export function region(selector, draw) {
  const element = h(selector);
  let drawn = "";
  /** @param {Facts} facts */
  const show = (...facts) => {
    const next = JSON.stringify(facts);
    if (next !== drawn) fill(element, draw(...facts));
    drawn = next;
  };
  return Object.assign(element, { show });
}

/**
 * A box whose text shrinks until it fits. Nobody can scroll a television, and a name that is cut
 * short may pass for another.
 * @param {string} selector
 * @param {Child[]} children
 */
export function fitted(selector, ...children) {
  return h(`${selector}.fit`, h("span", children));
}

/** @param {HTMLElement} box */
function shrinkToFit(box) {
  const text = /** @type {HTMLElement} */ (box.firstElementChild);
  const full = Number.parseFloat(getComputedStyle(box).fontSize);
  const overflows = () =>
    text.offsetHeight > box.clientHeight || text.scrollWidth > text.clientWidth;
  // One line of slightly smaller type reads better than two.
  text.style.whiteSpace = "nowrap";
  const share = text.clientWidth / text.scrollWidth;
  if (share < 1 && share > ONE_LINE_FROM) text.style.fontSize = `${full * share * 0.98}px`;
  else text.style.whiteSpace = "";
  for (let size = full * 0.92; size > SMALLEST_TYPE && overflows(); size *= 0.92) {
    text.style.fontSize = `${size}px`;
    if (size < Math.max(full * 0.45, 1.3 * SMALLEST_TYPE)) text.style.wordBreak = "break-word";
  }
}

/** A casino chip with something on it. @param {string} selector @param {Child[]} children */
export function chip(selector, ...children) {
  return h(`.chip${selector}`, h(".face", children));
}

/** @param {string} outline The points of an emblem in a square of 24. */
export function medal(outline) {
  return chip(".medal", svg("svg", { viewBox: "0 0 24 24" }, svg("polygon", { points: outline })));
}

export const CROWN = "12,3 7.6,11 1.8,6.2 3.8,19.5 20.2,19.5 22.2,6.2 16.4,11";

/** Gives each seat a colour that is far from its neighbours'. @param {number} seat */
export function hueOf(seat) {
  return Math.round(4 + seat * 137.5) % 360;
}

/** Timers that end together, when their scene does. */
export function timers() {
  /** @type {number[]} */
  const running = [];
  return {
    /** @param {number} ms @param {() => void} act */
    after: (ms, act) => running.push(setTimeout(act, ms)),
    cancel() {
      for (const timer of running.splice(0)) clearTimeout(timer);
    },
  };
}
