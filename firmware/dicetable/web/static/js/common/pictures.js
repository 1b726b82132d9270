import { request } from "./api.js";
import { h } from "./dom.js";

/**
 * An image whose show(stamp) fetches `path` with the key whenever the stamp is new. One fetch at a
 * time, so the newest picture always comes last; the old one stays up meanwhile.
 */
export function livePicture(selector, path, alt) {
  const image = h(`img${selector}`, { alt, hidden: true });
  let wanted = null;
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
        if (wanted === shown) wanted = shown = null;
      }
    }
    fetching = false;
  }

  image.show = (stamp) => {
    wanted = stamp ?? null;
    if (wanted === null) [image.hidden, shown] = [true, null];
    else if (!fetching) catchUp();
  };
  return image;
}
