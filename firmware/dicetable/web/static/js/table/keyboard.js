/** Whether a key press is the page's to act on, and not meant for the control that has the focus. */
export function isShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return false;
  if (event.target.closest("input, select, textarea")) return false;
  const activates = event.key === "Enter" || event.key === " ";
  return !(activates && event.target.closest("a, button, summary"));
}

/** A clicked button would keep the focus, and Enter would then click it again instead of OK. */
export function keepFocusOffClickedButtons(element) {
  element.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, summary")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
}
