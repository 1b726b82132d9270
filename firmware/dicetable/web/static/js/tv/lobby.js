// Before the games: being let in, and then a code to join by, with people's names as they arrive.

/** @import { PageState } from "../wire.js" */

import { h } from "../common/element.js";
import { die } from "../common/faces.js";
import { address, get } from "./link.js";
import { chip, fill, fitted, hueOf, region } from "./stage.js";

const MOST_NAMES = 40;

function brand() {
  return h("h1.brand", h("span.pair", die("5"), die("3")), "dicetable");
}

export function waitingScene() {
  return region("section.waiting", (/** @type {number} */ number) => [
    brand(),
    chip(".number", h("b", number)),
    h("h2", `Let in television ${number}`),
    h("p", "Say yes on a host’s phone, or on the box: hold OK, then Phone."),
  ]);
}

/** The guests' code. @param {string} caption */
export function joinCode(caption) {
  return region("figure.code", (/** @type {string | number} */ stamp) => [
    h("img", { src: address("/api/watch.png", { v: String(stamp) }), alt: "The guests’ code" }),
    h("figcaption", caption),
  ]);
}

export function lobbyScene() {
  const code = joinCode("Scan to join");
  const typed = h(".typed");
  const crowd = region(".crowd", drawCrowd);
  const element = h("section.lobby", h(".invitation", code, typed), h(".guests", brand(), crowd));
  /** @type {string[] | null} */
  let known = null;
  /** @type {unknown} */
  let stamp = null;

  /** @param {string[]} names */
  function drawCrowd(names) {
    if (!names.length)
      return [h("h2", "Who’s playing tonight?"), h("p", "Scan the code, and add your name.")];
    const tags = names.map((name, place) => {
      const style = known && !known.includes(name) ? "span.tag.new" : "span.tag";
      return h(style, { "--hue": hueOf(place) }, h("bdi", name));
    });
    return fitted(".tags", tags);
  }

  /** @param {PageState} state */
  function show({ guests }) {
    code.show(guests.stamp);
    const names = guests.names.slice(-MOST_NAMES);
    crowd.show(names);
    known = names;
    if (stamp !== guests.stamp)
      get("/api/guest/link").then((link) => fill(typed, link && fitted("p", link.url)));
    stamp = guests.stamp;
  }
  return { element, show };
}
