// Requests to the table: the pass, refusals, tries again, and downloads.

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

/** @type {string | null} */
let pass = recall("pass", "sessionStorage") ?? recall("pass");
/** The code or key of the link that opened this page, until it has been traded for a pass. */
let untraded = new URLSearchParams(location.search).get("k");
if (untraded) remember("link", untraded);
// Earlier releases kept a key here, which must not cross the Wi-Fi again.
remember("key", null);

/** Aiming and lessons end with the tab that began them. */
const tab = recall("tab", "sessionStorage") ?? randomId();
remember("tab", tab, "sessionStorage");

/** Trades the link for a pass, if that is still to be done. It throws a Refusal. */
export async function comeIn() {
  if (!untraded) return;
  /** @type {PostRoutes["/api/pass"]["answer"]} */
  const { key, outranked } = await requestJson("/api/pass", {
    method: "POST",
    headers: bearer(untraded),
    body: JSON.stringify({ had: recall("pass") }),
    signal: timeLimit(LOAD_MS),
  });
  [pass, untraded] = [key, null];
  remember("pass", key, "sessionStorage");
  if (!outranked) remember("pass", key);
  // The address bar may be on show. But a browser that stores nothing needs it for a reload.
  const kept = canStore() ? {} : { k: key };
  history.replaceState(null, "", address(location.pathname, kept) + location.hash);
}

function canStore() {
  try {
    return sessionStorage.length > 0;
  } catch {
    return false;
  }
}

/** After a refusal, turns to another way in: another tab's pass, or the last link. */
export function tryAnotherPass() {
  const refused = untraded ?? pass;
  for (const name of ["pass", "link"]) if (recall(name) === refused) remember(name, null);
  if (!untraded) remember("pass", null, "sessionStorage");
  pass = recall("pass", "sessionStorage") ?? recall("pass");
  untraded = pass ? null : recall("link");
  return Boolean(pass ?? untraded);
}

/** Gives the address of a picture for an `img`, which can send no header. @param {string} path */
export function pictureAddress(path, query = {}) {
  return address(path, { ...query, k: pass });
}

/** It is `AbortSignal.timeout`, which iOS 15 lacks. @param {number} ms */
function timeLimit(ms) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), ms);
  return limit.signal;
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
 * A fetch that carries the pass, and throws a Refusal unless all goes well.
 * @param {string} path
 * @param {RequestInit & { headers?: Record<string, string> }} [options]
 */
export async function request(path, options = {}) {
  const headers = { ...bearer(pass), "Dicetable-Page": tab, ...options.headers };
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
  return requestJson(address(path, query), { signal: timeLimit(LOAD_MS) });
}

/**
 * Asks for a change, which the table refuses if it has moved on from `revision`.
 * @template {keyof PostRoutes} Path
 * @param {Path} path
 * @param {PostRoutes[Path]["body"]} body
 * @param {number | null} [revision] Null for a change that means the same whatever has happened.
 * @returns {Promise<PostRoutes[Path]["answer"]>}
 */
export async function post(path, body, revision = seenState().revision) {
  // With the same name on each try, a change whose answer was lost is not made twice.
  const headers = { "Idempotency-Key": randomId() };
  const options = {
    method: "POST",
    headers,
    body: JSON.stringify({ ...body, if_revision: revision }),
  };
  for (let failures = 0; ; failures += 1) {
    try {
      const answer = await requestJson(path, {
        ...options,
        signal: timeLimit(CHANGE_MS),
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
