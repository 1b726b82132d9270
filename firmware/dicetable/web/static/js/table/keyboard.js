/**
 * Whether a key press is the page's to act on, and not meant for the control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return false;
  if (isWithin(event, "input, select, textarea")) return false;
  const activates = event.key === "Enter" || event.key === " ";
  return !(activates && isWithin(event, "a, button, summary"));
}

/**
 * A clicked button would keep the focus, and Enter would then click it again instead of OK.
 * @param {HTMLElement} element
 */
export function keepFocusOffClickedButtons(element) {
  element.addEventListener("mousedown", (event) => {
    if (!isWithin(event, "button, summary")) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/** @param {Event} event @param {string} selector */
function isWithin({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}
