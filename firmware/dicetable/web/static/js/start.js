// Runs the page's own script. If weak Wi-Fi drops one of its files, loads the page again.
// Browsers that are too old for the rest must still be able to read this file, and say so.

const RETRY_MS = 2000;
const TOO_OLD =
  "This browser is too old for the page, which needs iOS 15.6, Chrome 108 or Firefox 125. " +
  "The box plays without it.";

/** @param {string} trouble */
function report(trouble) {
  const banner = document.getElementById("connection");
  if (banner) banner.textContent = trouble;
}

/** Waits for the table first: a reload with no Wi-Fi would leave the browser's own error page. */
async function reloadWhenReachable() {
  report("The page did not load whole. Trying again…");
  do await new Promise((wake) => setTimeout(wake, RETRY_MS));
  while (!(await fetch("/static/icon.svg").catch(() => null)));
  location.reload();
}

// These are the newest things that the pages use.
if (CSS.supports("selector(:has(a)) and (height: 1dvh)") && "Segmenter" in Intl) {
  import(`./${document.body.dataset.page}/main.js`).catch((error) => {
    reloadWhenReachable();
    console.error(error);
  });
} else report(TOO_OLD);

export {};
