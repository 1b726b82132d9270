// Runs the page's own script. If weak Wi-Fi drops one of its files, loads the page again.

const RETRY_MS = 2000;

/** Waits for the table first: a reload with no Wi-Fi would leave the browser's own error page. */
async function reloadWhenReachable() {
  const banner = document.getElementById("connection");
  if (banner) banner.textContent = "The page did not load whole. Trying again…";
  do await new Promise((wake) => setTimeout(wake, RETRY_MS));
  while (!(await fetch("/static/icon.svg").catch(() => null)));
  location.reload();
}

try {
  await import(`./${document.body.dataset.page}/main.js`);
} catch (error) {
  reloadWhenReachable();
  console.error(error);
}

export {};
