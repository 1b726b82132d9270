// The second half of a double tap must not press whatever the first half put in its place.

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 30;

/** Tapping the same control twice still works: a throw may well be L, L. */
export function ignoreDoubleTaps() {
  /** @type {{ click: MouseEvent, control: Element | null } | null} */
  let last = null;
  let touching = false;

  /** A mouse counts its own clicks. Not every browser counts taps. @param {MouseEvent} click */
  function isSecond(click) {
    if (!touching || !last || !click.detail) return click.detail > 1;
    const apart = Math.hypot(click.x - last.click.x, click.y - last.click.y);
    return click.timeStamp - last.click.timeStamp < DOUBLE_TAP_MS && apart < DOUBLE_TAP_PX;
  }

  addEventListener("pointerdown", (event) => {
    touching = event.pointerType !== "mouse";
  });
  /** @param {MouseEvent} click */
  const filter = (click) => {
    const control =
      click.target instanceof Element ? click.target.closest("button, a, dialog") : null;
    if (control && control !== last?.control && isSecond(click)) {
      click.preventDefault();
      click.stopPropagation();
    } else last = { click, control };
  };
  addEventListener("click", filter, { capture: true });
}
