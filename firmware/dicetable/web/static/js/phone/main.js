// The phone page: which view is open, and handing it each state of the table.

/** @import { View } from "../common/types.js" */
/** @import { PageState } from "../wire.js" */

import { post } from "../common/api.js";
import { button, byId, fill, h, part } from "../common/dom.js";
import { follow } from "../common/live.js";
import { closeSheets } from "../common/notices.js";
import { shownState, whenSettled } from "../common/seen.js";
import { ignoreDoubleTaps } from "../common/taps.js";
import { voice } from "../common/voice.js";
import { banners } from "./banners.js";
import { boxView } from "./box/view.js";
import { announce, toggleCaller } from "./caller.js";
import { icon } from "./icons.js";
import { playView } from "./play/view.js";
import { setupView } from "./setup/view.js";
import { nightsView } from "./tally/nights.js";
import { tallyView } from "./tally/view.js";

/**
 * @typedef {object} Tab
 * @property {"play" | "game" | "tally" | "nights" | "box"} name
 * @property {string} title
 * @property {(detail?: string) => View} make Called afresh each time that the tab is opened.
 * @property {boolean} [hostOnly]
 */

/** @type {Tab[]} */
const TABS = [
  { name: "play", title: "Play", make: playView },
  { name: "game", title: "New game", make: setupView, hostOnly: true },
  { name: "tally", title: "Tally", make: tallyView },
  { name: "nights", title: "Nights", make: nightsView },
  { name: "box", title: "Table", make: boxView },
];

const main = byId("view");
const tabs = part("ul", drawTabs);
const notices = banners();
const tools = part(".row", drawTools);
/** @type {{ name: string, view: View } | undefined} */
let opened;
/** @type {PageState | undefined} */
let before;

/** @param {string} role */
function tabsFor(role) {
  return TABS.filter((tab) => role === "host" || !tab.hostOnly);
}

function open() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const tab = tabsFor(shownState().role).find(({ name }) => name === asked) ?? TABS[0];
  closeSheets();
  opened = { name: tab.name, view: tab.make(detail) };
  document.body.dataset.view = tab.name;
  document.title = `${tab.title} · dicetable`;
  fill(main, h("h1.unseen", tab.title), opened.view.element);
}

function draw() {
  if (!opened) return;
  const state = shownState();
  tabs.show(opened.name, state.role);
  tools.show(state.role, Boolean(state.tray), voice.isOn());
  notices.show(state, opened.name);
  opened.view.show(state);
}

/** @param {string} current @param {string} role */
function drawTabs(current, role) {
  return tabsFor(role).map(({ name, title }) => {
    const attributes = { href: `#${name}`, "aria-current": name === current ? "page" : null };
    return h("li", h("a", attributes, icon(name), title));
  });
}

/** @param {string} role @param {boolean} virtual @param {boolean} speaking */
function drawTools(role, virtual, speaking) {
  /** @param {string} title */
  const named = (title) => ({ title, "aria-label": title });
  const pressed = { ...named("Spoken caller"), "aria-pressed": speaking };
  return [
    role !== "host" && h("span.tag", "Guest"),
    role === "host" && virtual && h("a.button.small", { href: "/table" }, "Tray"),
    voice.possible && button(icon(speaking ? "loud" : "quiet"), toggleCaller, ".icon", pressed),
    h("a.button.icon", { href: "/tv", ...named("The television’s view") }, icon("tv")),
  ];
}

byId("tabs").append(tabs);
byId("tools").append(tools);
ignoreDoubleTaps();
whenSettled(draw);
voice.whenSwitched(draw);

addEventListener("hashchange", () => {
  if (!opened) return;
  open();
  draw();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});

/** Most boxes have no clock. If this fails, the next connection tries again. */
function giveTime() {
  const time = { now: Date.now(), offset: -new Date().getTimezoneOffset() };
  post("/api/time", time, null).catch(() => {});
}

follow((state, connected) => {
  if (connected && state.role === "host") giveTime();
  if (before?.role !== state.role) open();
  draw();
  if (before) announce(before, state);
  before = state;
}, voice.speaksHere);
