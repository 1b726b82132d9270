// Starts the television's page, or says that the browser is too old. Even the oldest must be able
// to run this, so it is a plain script in ES5.

// min() came with Chromium 79, and aspect-ratio with iOS 15.
if (
  window.CSS &&
  CSS.supports("width", "min(1px, 1px)") &&
  (CSS.supports("aspect-ratio", "1") || !CSS.supports("-webkit-touch-callout", "none"))
) {
  startShow(document.createElement("script"), document.currentScript);
} else {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
}

/** @param {HTMLScriptElement} main @param {HTMLOrSVGScriptElement | null} start */
function startShow(main, start) {
  main.type = "module";
  main.src = String(start && start.getAttribute("data-main"));
  main.onerror = reloadWhenReachable;
  document.body.appendChild(main);
}

/** Weak Wi-Fi may drop a file. A reload with no Wi-Fi would leave the browser's own error page. */
function reloadWhenReachable() {
  setTimeout(function retry() {
    fetch("/static/icon.svg").then(location.reload.bind(location), reloadWhenReachable);
  }, 2000);
}
