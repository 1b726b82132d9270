// The television's line to the table: being let in, following its events, and fetching.

/** @import { GetRoutes, PageState } from "../wire.js" */

import { byId } from "../common/element.js";
import { recall, remember } from "../common/memory.js";

const KNOCK_EVERY_MS = 2500;
const PATIENCE_MS = 8000;
const UNAUTHORISED = 401;
const LOST = "Reconnecting to the table… What is shown may be out of date.";

/** A pass ends with its night, but the key in a link may let the television in again. */
let link = keyFromLink();
let key = link || recall("television") || recall("pass") || "";

/** Takes the key out of the address bar, which the whole room can see. */
function keyFromLink() {
  const found = new URLSearchParams(location.search).get("k");
  if (found) history.replaceState(null, "", location.pathname);
  return found;
}

/** @param {string} path @param {Record<string, string>} [query] */
export function address(path, query = {}) {
  return `${path}?${new URLSearchParams({ ...query, k: key })}`;
}

/** @param {string} path @param {RequestInit} [options] */
async function fetchJson(path, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(path, { ...options, signal: patience.signal });
  if (!response.ok) throw response;
  return response.json();
}

/** Asks to be let in. Null if the table was not reached, or refused. */
function knock() {
  const headers = key ? { Authorization: `Bearer ${key}` } : undefined;
  return fetchJson("/api/tv", { method: "POST", headers }).catch((refusal) => {
    // A code that has been used up is forgotten, and the next knock asks a host.
    if (refusal.status === UNAUTHORISED) key = "";
    return null;
  });
}

/** Knocking with a pass that has ended would trouble the host, so a link is tried first. */
function passHasEnded() {
  return fetchJson(address("/api/clock")).then(
    () => false,
    (refusal) => refusal.status === UNAUTHORISED,
  );
}

/**
 * Gives null for any failure: the show goes on without whatever it was.
 * @template {keyof GetRoutes} Path
 * @param {Path} path
 * @param {Record<string, string>} [query]
 * @returns {Promise<GetRoutes[Path] | null>}
 */
export function get(path, query) {
  return fetchJson(address(path, query)).catch(() => null);
}

/**
 * Knocks for ever, which also notices a dead line: a stream that has lost its Wi-Fi says nothing.
 * @param {(state: PageState) => void} show
 * @param {(number: number) => void} wait Called until a host lets this television in.
 */
export async function follow(show, wait) {
  /** @type {EventSource | null} */
  let stream = null;
  for (let failures = 0; ; await new Promise((wake) => setTimeout(wake, KNOCK_EVERY_MS))) {
    if (link && (await passHasEnded())) key = link;
    const answer = await knock();
    if (!key || (answer && !answer.admitted)) link = null;
    failures = answer ? 0 : failures + 1;
    if (stream && (!answer || answer.key !== key || stream.readyState !== EventSource.OPEN)) {
      stream.close();
      stream = null;
    }
    report(failures > 1 ? LOST : "");
    if (!answer) continue;
    key = answer.key;
    remember("television", key);
    if (!answer.admitted) wait(answer.number);
    else if (!stream) {
      stream = new EventSource(address("/api/events"));
      stream.onmessage = (message) => show(JSON.parse(message.data));
    }
  }
}

/** @param {string} trouble */
function report(trouble) {
  const banner = byId("connection");
  if (banner.textContent !== trouble) banner.textContent = trouble;
}

/** The address of a JPEG that came in base64. Revoke it after use. @param {string} jpeg */
export function pictureAddress(jpeg) {
  const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
}
