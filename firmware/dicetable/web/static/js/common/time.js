const RETRY_MS = [200, 500, 1000, 2000, 3000];

/** @param {number} milliseconds @returns {Promise<void>} */
export function sleep(milliseconds) {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

/** Waits before another try, longer the more have failed. @param {number} failures */
export function backOff(failures) {
  return sleep(RETRY_MS[Math.min(failures, RETRY_MS.length - 1)]);
}
