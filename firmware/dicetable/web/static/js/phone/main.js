// The phone page: which view is open, and handing it each state of the table.

import { button, fill, h, part } from "../common/dom.js";
import { follow } from "../common/live.js";
import { boxView } from "./box.js";
import { announce, caller } from "./caller.js";
import { icon } from "./icons.js";
import { nightsView } from "./nights.js";
import { playView } from "./play.js";
import { setupView } from "./setup.js";
import { tallyView } from "./tally.js";
import { tvView } from "./tv.js";

// A view is { element, show(state) }. It is made afresh each time that it is opened.
const VIEWS = {
  play: { title: "Play", make: playView },
  game: { title: "New game", make: setupView, host: true },
  tally: { title: "Tally", make: tallyView },
  nights: { title: "Nights", make: nightsView },
  box: { title: "Table", make: boxView },
  tv: { title: "Scoreboard", make: tvView, noTab: true },
};

const main = document.getElementById("view");
const tabs = part("ul", drawTabs);
const tools = part(".row", drawTools);
let state;
let view;

function allowed(name) {
  return Object.hasOwn(VIEWS, name) && (state.role === "host" || !VIEWS[name].host);
}

function open() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const name = allowed(asked) ? asked : "play";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  view = { name, ...VIEWS[name].make(state, detail) };
  document.body.dataset.view = name;
  document.title = `${VIEWS[name].title} · dicetable`;
  fill(main, h("h1.unseen", VIEWS[name].title), view.element);
}

function draw() {
  tabs.show(view.name, state.role);
  tools.show(state.role, Boolean(state.tray), caller.on);
  view.show(state);
}

function drawTabs(current) {
  const names = Object.keys(VIEWS).filter((name) => allowed(name) && !VIEWS[name].noTab);
  return names.map((name) => {
    const attributes = { href: `#${name}`, "aria-current": name === current ? "page" : null };
    return h("li", h("a", attributes, icon(name), VIEWS[name].title));
  });
}

function drawTools(role, virtual, speaking) {
  const toggle = () => {
    caller.toggle(state);
    draw();
  };
  const labels = {
    "aria-label": "Spoken caller",
    title: "Spoken caller",
    "aria-pressed": speaking,
  };
  const tv = { href: "#tv", "aria-label": "Scoreboard for a TV", title: "Scoreboard for a TV" };
  return [
    role !== "host" && h("span.tag", "Watching"),
    role === "host" && virtual && h("a.button.small", { href: "/table" }, "Tray"),
    caller.possible && button(icon(speaking ? "loud" : "quiet"), toggle, ".icon", labels),
    h("a.button.icon", tv, icon("tv")),
  ];
}

document.getElementById("tabs").append(tabs);
document.getElementById("tools").append(tools);

addEventListener("hashchange", () => {
  if (!state) return;
  open();
  draw();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});

follow(
  (next) => {
    const before = state;
    state = next;
    if (before?.role !== state.role) open();
    draw();
    if (before) announce(before, state);
  },
  () => caller.on,
);
