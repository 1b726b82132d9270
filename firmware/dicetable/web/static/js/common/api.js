// Requests to the table: the key, refusals, tries again, and downloads.

/** @import { GetRoutes, PostRoutes, Refusal as Refused } from "../wire.js" */

import { h } from "./dom.js";
import { randomId, recall, remember } from "./memory.js";
import { noteOwn, seenState } from "./seen.js";
import { backOff } from "./time.js";

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** A story of a long night is the slowest thing that a page asks for. */
const LOAD_MS = 20_000;
/** The table itself gives up on a change after 30 s. */
const CHANGE_MS = 35_000;
const TRIES = 3;
const CONFLICT = 409;

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status] 0 if the table was not reached.
   * @param {Partial<Refused>} [answer]
   */
  constructor(message, status = 0, { code, other } = {}) {
    super(message);
    this.status = status;
    /**
     * Why, for a script to act on. "unconfirmed" is "stale" after a try whose answer was lost.
     * @type {Refused["code"] | "stale" | "unconfirmed"}
     */
    this.code = status === CONFLICT ? "stale" : code;
    this.other = other;
  }

  /** Whether the same request might work in a moment. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

let key = keyFromLink() ?? recall("key", "sessionStorage") ?? recall("key");
/** @type {Promise<unknown> | null} */
let rekeying = null;

/** Takes the key out of the address bar, which may be on a television. */
function keyFromLink() {
  const found = new URLSearchParams(location.search).get("k");
  if (!found) return null;
  history.replaceState(null, "", location.pathname + location.hash);
  remember("key", found, "sessionStorage");
  return found;
}

/** Lets other tabs be the host too. A watch-only link holds only in its own tab. */
export function keepHostKey() {
  remember("key", key, "sessionStorage");
  remember("key", key);
}

/** Other requests wait for the new key: with the old one, they would lock this page out. */
export function replaceKeys() {
  const replaced = post("/api/keys/replace", {}, null).then((keys) => {
    key = keys.host;
    keepHostKey();
    return keys;
  });
  rekeying = replaced.catch(() => {});
  return replaced;
}

/** After a refusal: whether there is another way in, be it a newer key or just the cookie. */
export function tryAnotherKey() {
  if (!key) return false;
  if (recall("key") === key) remember("key", null);
  key = recall("key");
  remember("key", key, "sessionStorage");
  return true;
}

/** @param {string | null | undefined} token @returns {Record<string, string>} */
function bearer(token) {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** @returns {never} */
function unreachable() {
  throw new Refusal("The table cannot be reached. Check the Wi-Fi.");
}

/**
 * A fetch that carries the key, and throws a Refusal unless all goes well.
 * @param {string} path
 * @param {RequestInit & { headers?: Record<string, string> }} [options]
 */
export async function request(path, options = {}) {
  await rekeying;
  const headers = { ...bearer(key), ...options.headers };
  const response = await fetch(path, { ...options, headers }).catch(unreachable);
  if (response.ok) return response;
  const { status } = response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? `The table answered ${status}.`, status, answer);
}

/** @param {Parameters<typeof request>} given */
async function requestJson(...given) {
  return (await request(...given)).json().catch(unreachable);
}

/**
 * @template {keyof GetRoutes} Path
 * @param {Path} path
 * @param {Query} [query]
 * @returns {Promise<GetRoutes[Path]>}
 */
export function get(path, query = {}) {
  return requestJson(address(path, query), { signal: AbortSignal.timeout(LOAD_MS) });
}

/**
 * Asks for a change, which the table refuses if it has moved on from `revision`.
 * @template {keyof PostRoutes} Path
 * @param {Path} path
 * @param {PostRoutes[Path]["body"]} body
 * @param {number | null} [revision] Null for a change that means the same whatever has happened.
 * @param {string} [seatKey] A guest's, in place of the page's key.
 * @returns {Promise<PostRoutes[Path]["answer"]>}
 */
export async function post(path, body, revision = seenState().revision, seatKey) {
  // With the same name on each try, a change whose answer was lost is not made twice.
  const headers = { "Idempotency-Key": randomId(), ...bearer(seatKey) };
  const options = {
    method: "POST",
    headers,
    body: JSON.stringify({ ...body, if_revision: revision }),
  };
  for (let failures = 0; ; failures += 1) {
    try {
      const answer = await requestJson(path, {
        ...options,
        signal: AbortSignal.timeout(CHANGE_MS),
      });
      if ("revision" in answer) noteOwn(answer.revision);
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // What moved the table on may well have been the first try.
      if (failures && error.code === "stale") error.code = "unconfirmed";
      if (error.status || failures + 1 === TRIES) throw error;
    }
    await backOff(failures);
  }
}

/**
 * @template {"/api/restore" | "/api/tray"} Path
 * @param {Path} path
 * @param {File} file
 * @param {Query} [query]
 * @returns {Promise<PostRoutes[Path]["answer"]>}
 */
export function upload(path, file, query = {}) {
  return requestJson(address(path, query), { method: "POST", body: file });
}

/** @param {string} path @param {Query} [query] */
export async function download(path, query = {}) {
  const response = await request(address(path, query));
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob().catch(unreachable));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} path @param {Query} query */
export function address(path, query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const pairs = given.map(([name, value]) => [name, String(value)]);
  return pairs.length ? `${path}?${new URLSearchParams(pairs)}` : path;
}
