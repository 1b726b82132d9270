// The television: which scene is on, and the sounds and words that go with each new state.
// It only watches. Nothing at the table waits for it.

/** @import { PageState } from "../wire.js" */

import { newChange, newMove, situation, whatHappened } from "../common/commentary.js";
import { byId, h, setNamesApart } from "../common/element.js";
import { voice } from "../common/voice.js";
import { listed } from "../common/words.js";
import { contestScene } from "./contest.js";
import { controls } from "./controls.js";
import { finaleScene } from "./finale.js";
import { follow } from "./link.js";
import { lobbyScene, waitingScene } from "./lobby.js";
import { sounds } from "./sounds.js";
import { fill, stage } from "./stage.js";
import { tableScene } from "./table.js";
import { winScene } from "./win.js";

/**
 * @typedef {object} Scene
 * @property {HTMLElement} element
 * @property {(state: PageState, before: PageState | null) => unknown} show
 * @property {(by: number) => void} [step] Takes the left and right arrows.
 * @property {() => void} [stop]
 */

/** The room sees the chips land, or the last hands, before the winner's name goes up. */
const BEFORE_THE_WIN_MS = { chips: 1500, hands: 3500 };
const GREETING_MS = 5000;
const FONTS = ["1em Slab", "1em Sans", "bold 1em Sans", "bold 1em Narrow"];

/** @type {Record<string, () => Scene>} */
const SCENES = {
  lobby: lobbyScene,
  table: () => tableScene(call),
  contest: contestScene,
  win: () => winScene(winning !== 0),
  finale: () => finaleScene(call),
};

/** @type {{ name: string, scene: Scene } | null} */
let on = null;
/** @type {PageState | null} */
let shown = null;
/** The timer that puts up the winner's name. It is 0 unless the win was seen here. */
let winning = 0;
let greeting = 0;
const waiting = waitingScene();

/** @param {string} text @param {boolean} [queued] */
function call(text, queued = true) {
  byId("announcer").textContent = text;
  if (voice.speaksHere()) voice.say(text, queued);
}

/** @param {PageState} state */
function sceneFor({ game, night_ended }) {
  if (!game) return night_ended ? "finale" : "lobby";
  if (game.result) return "win";
  return game.round && !game.secret ? "contest" : "table";
}

function leaveScene() {
  if (on && on.scene.stop) on.scene.stop();
  on = null;
}

/** @param {string} name @param {PageState} state @param {PageState | null} before */
function put(name, state, before) {
  if (!on || on.name !== name) {
    leaveScene();
    on = { name, scene: SCENES[name]() };
    fill(stage, on.scene.element);
  }
  on.scene.show(state, before);
}

/** @param {PageState} state */
function show(state) {
  const [before, name, { game }] = [shown, sceneFor(state), state];
  shown = state;
  byId("loss").textContent = state.loss;
  byId("mode").textContent = state.mode_text;
  if (game) setNamesApart(game.seats.map((seat) => seat.name));
  if (name !== "win") {
    clearTimeout(winning);
    winning = 0;
  }
  if (game && name === "win" && on && (on.name === "table" || on.name === "contest")) {
    const pause = game.antes ? BEFORE_THE_WIN_MS.hands : BEFORE_THE_WIN_MS.chips;
    winning = winning || setTimeout(() => shown && put("win", shown, null), pause);
    on.scene.show(state, before);
  } else put(name, state, before);
  if (before) mark(before, state);
  if (before) greet(state.guests.names.filter((one) => !before.guests.names.includes(one)));
}

/** @param {string[]} newcomers */
function greet(newcomers) {
  if (!newcomers.length) return;
  sounds.play("welcome");
  fill(byId("welcome"), "Welcome, ", h("bdi", listed(newcomers)));
  clearTimeout(greeting);
  greeting = setTimeout(() => fill(byId("welcome")), GREETING_MS);
}

/** Makes the sounds of what has just happened, and has it called. @param {PageState} before @param {PageState} state */
function mark(before, state) {
  const [happened, move, { game }] = [whatHappened(before, state), newMove(before, state), state];
  if (!happened || !game) return;
  call([...happened, situation(state)].join(" "), false);
  if (newChange(before, state)) return sounds.play("undo");
  if (!move) return;
  if (move.faces.length) sounds.play("dice");
  else sounds.play(game.bid && game.bid.caller !== null ? "call" : "bid");
  if (move.seat_transfers.length) sounds.play("chips");
  if (game.decider) sounds.play("suspense");
  else if (game.fortunes.length) sounds.play(game.fortunes[0].kind);
}

/** @param {number} number */
function wait(number) {
  leaveScene();
  clearTimeout(winning);
  [shown, winning] = [null, 0];
  if (!waiting.isConnected) fill(stage, waiting);
  waiting.show(number);
}

document.body.append(...controls((by) => on && on.scene.step && on.scene.step(by)));
// Text is measured to make it fit, so its fonts must be there first.
Promise.all(FONTS.map((font) => document.fonts.load(font).catch(() => {}))).then(() =>
  follow(show, wait),
);
