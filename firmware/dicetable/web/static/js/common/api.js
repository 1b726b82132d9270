// Talking to the table: the key, the revision that changes are made against, and downloads.

import { h } from "./dom.js";
import { recall, remember } from "./memory.js";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

let key = keyFromLink() ?? recall("key", "sessionStorage") ?? recall("key");
let revision = null;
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
  const replaced = post("/api/keys/replace").then((keys) => {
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

export function latestRevision() {
  return revision;
}

export function noteRevision(seen, { afresh = false } = {}) {
  revision = afresh ? seen : Math.max(seen, revision ?? seen);
}

export async function request(path, options = {}) {
  await rekeying;
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Refusal("The table cannot be reached. Check the Wi-Fi.");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? `The table answered ${response.status}.`, response.status);
}

export async function get(path, query = {}) {
  return (await request(address(path, query))).json();
}

/** Refused if the table has moved on from what this page has shown. */
export function post(path, body = {}) {
  return send(path, JSON.stringify({ if_revision: revision, ...body }));
}

export function upload(path, file) {
  return send(address(path, { if_revision: revision }), file);
}

async function send(path, body) {
  const answer = await (await request(path, { method: "POST", body })).json();
  if (answer.revision) noteRevision(answer.revision);
  return answer;
}

export async function download(path, query = {}) {
  const response = await request(address(path, query));
  const [, name] = /filename="(.+)"/.exec(response.headers.get("Content-Disposition"));
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function address(path, query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}
