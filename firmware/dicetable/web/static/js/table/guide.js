// One step at a time, for somebody who has never seen the box.

/** @import { Lesson, PageState } from "../wire.js" */

import { get, post } from "../common/api.js";
import { faceName } from "../common/dice.js";
import { button, h, part } from "../common/dom.js";
import { loader } from "../common/loader.js";
import { shownState } from "../common/seen.js";
import { keepFocusOffClickedButtons } from "./keyboard.js";
import { inTurn } from "./turns.js";

const EXAMPLE_PLAYERS = ["Ann", "Bob", "Cy"];

const BY_CHOOSING = "Follow the display: left and right choose, and OK answers.";
const BY_THE_TRAY = "Put the tray right, then press OK. Left or right enters the throw by hand.";
const BY_CHANGING = "Left and right change the marked die, and OK accepts it.";
/** For the questions that are no list of choices. @type {Record<string, string>} */
const HOW_TO_ANSWER = {
  miscount: BY_THE_TRAY,
  unsettled: BY_THE_TRAY,
  unsure: BY_CHANGING,
  redo: BY_CHANGING,
  entry: "Left and right set the dice, as the display says. Then press OK.",
};

export function guide() {
  const step = part(".stack", drawStep);
  const legend = [
    ["OK", "counts the throw"],
    ["Hold OK", "opens the menu"],
    ["Back", "undoes the last move"],
    ["Left, right", "turn the pages, or choose"],
  ];
  const element = h(
    "section.card.guide",
    step,
    h(
      "dl",
      legend.map(([name, use]) => [h("dt", name), h("dd", use)]),
    ),
  );
  keepFocusOffClickedButtons(element);
  /** @type {string[][]} */
  let games = [];
  const catalogue = loader(element, async () => {
    games = (await get("/api/games")).games.map(({ name, title }) => [name, title]);
    show(shownState());
  });

  /** @param {string} title @param {string} text @param {string[][]} offered */
  function drawStep(title, text, offered) {
    /** @param {string} game */
    const start = (game) =>
      inTurn(() => post("/api/game", { game, players: EXAMPLE_PLAYERS }, null));
    const quick = offered.map(([name, label]) => button(label, () => start(name), ".small"));
    return [
      h("h2", title),
      h("p", text),
      quick.length > 0 && h(".row", h("span.quiet", "Or try one at once:"), quick),
    ];
  }

  /** @param {PageState} state */
  function show(state) {
    catalogue.refresh();
    element.hidden = state.role !== "host";
    // Example players belong only on a virtual table, where no real night is kept.
    const between =
      state.tray && !state.aiming && !state.lesson && (!state.game || state.game.result);
    step.show(...advice(state), between ? games : []);
  }
  return { element, show };
}

/** @param {Lesson} lesson @param {boolean} virtual @returns {[title: string, text: string]} */
function teaching({ faces, looks, looks_needed }, virtual) {
  if (!faces.length) return ["Teach the dice", "That was every face. The set needs only a name."];
  const showing = virtual ? "Lay them out" : "Turn every die to that face";
  return [
    `Teach the dice: ${faceName(faces[0])}`,
    `${showing}, then press OK. This is look ${looks + 1} of ${looks_needed}.`,
  ];
}

/** @param {PageState} state @returns {[title: string, text: string]} */
function advice({ game, hands_free, aiming, lesson, paused, question, tray, sight }) {
  if (aiming) return ["Aim the camera", "Put a die in each corner of the tray, then press OK."];
  if (lesson) return teaching(lesson, Boolean(tray));
  if (!game)
    return [
      "Start a game",
      "Follow the display with the buttons, or set one up on the phone page.",
    ];
  if (game.result)
    return [
      "That’s the game",
      "Press OK for the next one. The tally is in the menu, and on the phone page.",
    ];
  if (paused) return ["Paused", "Nothing counts for now. Press OK to play on."];
  if (question && question.topic !== "waiting")
    return [question.title, HOW_TO_ANSWER[question.topic] ?? BY_CHOOSING];
  const { name } = game.seats[game.turn ?? 0];
  if (sight?.averted)
    return [
      `${name} to bid`,
      "Bid aloud, and after the call press OK to say who lost. " +
        "To have the box referee, hold the right button.",
    ];
  if (!game.dice)
    return [`${name} to play`, "No throw is due. Press OK, and answer the display’s question."];
  if (game.asks)
    return [
      `${name} shows their dice`,
      `${tray ? "Throw" : "Put"} them into the tray, then press OK. ` +
        "Or just press OK, and say how many matched.",
    ];
  if (game.kept.length) {
    const keeping = tray ? "Click the dice to keep, throw" : "Throw any of the dice again";
    return [
      `${name} throws again, or stands`,
      `${keeping}${hands_free ? "" : ", then press OK"}. To stand, just press OK.`,
    ];
  }
  const virtual = " Click a die to leave it lying. The reader gets the picture, never the answer.";
  return [
    `${name} to throw`,
    `${hands_free ? "Just throw" : "Throw, then press OK"}.${tray ? virtual : ""}`,
  ];
}
