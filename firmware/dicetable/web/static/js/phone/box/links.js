// Letting guests and televisions in, seeing who is in, and putting them out.

/** @import { PageState, Phone } from "../../wire.js" */

import { get, pictureAddress, post } from "../../common/api.js";
import { button, card, h, part, toggle } from "../../common/dom.js";
import {
  action,
  actionButton,
  confirm,
  copyable,
  liveSheet,
  sheet,
  toast,
} from "../../common/notices.js";

/** @param {boolean} host */
export function linksCard(host) {
  const leave = part(".option", drawLeave);
  const element = card(
    "Guests",
    h("p.quiet", "The guests’ link shows the scores and the tally."),
    h(
      ".answers.wide",
      actionButton("Guests’ link", share),
      host && button("Who is in", showPhones),
    ),
    h("p.quiet", "On a television, open ", h("b", `${location.host}/tv`), "."),
    leave,
  );

  /** @param {PageState} state */
  function show({ guests }) {
    if (host) leave.show(guests.on);
  }
  return { element, show };
}

/** @param {boolean} allowed */
function drawLeave(allowed) {
  const change = action((/** @type {boolean} */ on) => post("/api/guests", { on }, null));
  const onOff = toggle("Guests enter their own throws", allowed, change);
  // It moves when the table says so.
  onOff.addEventListener("change", () => Object.assign(onOff.control ?? {}, { checked: allowed }));
  return [
    onOff,
    h(
      "p.quiet",
      "Each picks a seat on their own phone. You are asked first, unless they scanned the box and want one seat.",
    ),
  ];
}

async function share() {
  const { url } = await get("/api/guest/link");
  const src = pictureAddress("/api/watch.png", { v: Date.now() });
  sheet("Guests’ link", () => [
    h("img.code", { src, alt: "A QR code of the guests’ link" }),
    copyable(url, "The link"),
  ]);
}

function showPhones() {
  /** @param {PageState} state */
  const facts = ({ phones = [], you }) => ({ phones, own: you.number });
  liveSheet("Who is in", facts, ({ phones, own }) => [
    h(
      "ul.roster",
      phones.map((phone) => drawPhone(phone, phone.number === own)),
    ),
    button("Replace the key", replaceKey),
  ]);
}

/** @param {Phone} phone @param {boolean} own */
function drawPhone({ number, title, host, asks }, own) {
  const putOut = actionButton(
    "Put out",
    () => post("/api/phones/put-out", { number }, null),
    ".small",
    {
      "aria-label": `Put out ${title}`,
    },
  );
  const what = own ? "This phone" : host ? "A host" : asks ? `It ${asks}` : "A guest";
  return h("li", h(".row.joined", h("span", h("bdi", title), h("small", what)), !own && putOut));
}

/** A host's banner, which says who is waiting to be let in. */
export function askingBanner() {
  const element = part(".banner.warning", (/** @type {Phone[]} */ asking) => {
    if (asking.length < 2) return asking.map(drawAsking);
    const text = h("p", `${asking.length} phones are asking to come in.`);
    return h(".row.spread", { role: "status" }, text, button("See them", showAsking, ".small"));
  });
  return { element, show: (/** @type {PageState} */ state) => element.show(askers(state)) };
}

/** @param {PageState} state */
function askers({ phones = [] }) {
  return phones.filter(({ asks }) => asks);
}

function showAsking() {
  liveSheet("Asking to come in", askers, (asking, close) => {
    const all = () => allow(asking).then(close);
    if (!asking.length) return h("p", "Nobody is waiting.");
    return [asking.map(drawAsking), actionButton("Let them all in", all, ".primary")];
  });
}

/** @param {Phone} phone */
function drawAsking(phone) {
  const { number, title, asks } = phone;
  const refuse = () => post("/api/phones/refuse", { number }, null);
  return h(
    ".row.joined",
    { role: "status" },
    h("span", h("bdi", title), " ", h("bdi", asks), "."),
    actionButton("No", refuse, ".small"),
    actionButton("Let in", () => allow([phone]), ".small.primary"),
  );
}

/** Names them, so that nobody slips in as the host taps. @param {Phone[]} phones */
function allow(phones) {
  return post("/api/phones/allow", { numbers: phones.map(({ number }) => number) }, null);
}

function replaceKey() {
  const why =
    "Every other phone, a guest’s or a host’s, is put out until it scans a new code, and scripts need the new key.";
  confirm("Replace the key?", why, "Replace", async () => {
    const { saved } = await post("/api/keys/replace", {}, null);
    toast(
      saved
        ? "The old links no longer work."
        : "The old links are off, but only until the table restarts.",
    );
  });
}
