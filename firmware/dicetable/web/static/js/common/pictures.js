import { request } from "./api.js";
import { h } from "./dom.js";

/** @typedef {string | number | null} Stamp */

/**
 * An image whose show(stamp) fetches `path` with the key whenever the stamp is new. One fetch at a
 * time, so the newest picture always comes last; the old one stays up meanwhile.
 * @param {string} style
 * @param {string} path
 * @param {string} alt
 */
export function livePicture(style, path, alt) {
  const image = /** @type {HTMLImageElement} */ (h(`img${style}`, { alt, hidden: true }));
  /** @type {Stamp} */
  let wanted = null;
  /** @type {Stamp} */
  let shown = null;
  let fetching = false;

  async function catchUp() {
    fetching = true;
    while (wanted !== null && wanted !== shown) {
      shown = wanted;
      try {
        const picture = await (await request(path)).blob();
        URL.revokeObjectURL(image.src);
        image.src = URL.createObjectURL(picture);
        image.hidden = wanted === null;
      } catch {
        // It has gone, or the table has; the next state asks again.
        if (wanted === shown) [wanted, shown] = [null, null];
      }
    }
    fetching = false;
  }

  /** @param {Stamp | undefined} stamp */
  function show(stamp) {
    wanted = stamp ?? null;
    if (wanted === null) [image.hidden, shown] = [true, null];
    else if (!fetching) catchUp();
  }
  return Object.assign(image, { show });
}
