// What the table asks when it cannot count a throw by itself. The box shows the same question.

/** @import { Choice, Question } from "../../wire.js" */

import { post } from "../../common/api.js";
import { diceEditor, diceRow } from "../../common/dice.js";
import { h } from "../../common/dom.js";
import { actionButton } from "../../common/notices.js";
import { seenState } from "../../common/seen.js";
import { sentence } from "../../common/words.js";

/** No question has this id, so the table refuses a tap that was made before any was on show. */
const NO_QUESTION = -1;

/**
 * Whether the question is itself a way to enter the move.
 * @param {Question | null | undefined} question
 */
export function takesTheMove(question) {
  return question?.topic === "offer" || Boolean(question?.choices.some(takesFaces));
}

/** @param {Choice} choice */
function takesFaces({ action }) {
  return action === "accept";
}

/**
 * @param {Question | null | undefined} question
 * @param {string[]} possible The faces that a die can show.
 */
export function drawQuestion(question, possible) {
  if (!question) return null;
  const { id, title, text, advice, choices, marked } = question;
  let { faces } = question;

  /** @param {Choice} choice @param {number} place */
  function answerButton(choice, place) {
    const answer = () => {
      const meant = seenState().question?.id ?? NO_QUESTION;
      return post("/api/answer", {
        question: meant,
        choice: place,
        faces: takesFaces(choice) ? faces : null,
      });
    };
    const label = h("span", choice.label, choice.help && h("small", choice.help));
    return actionButton(label, answer, place === question?.default ? ".primary" : "");
  }

  /** @param {string[]} right */
  function putRight(right) {
    faces = right;
  }
  const leave = actionButton(
    "Not now",
    () => post("/api/dismiss", { question: id }, null),
    ".small",
  );
  return [
    h(".row.spread", h("h2", title), leave),
    (text || advice) && h("p", [text, advice].filter(Boolean).map(sentence).join(" ")),
    choices.some(takesFaces)
      ? diceEditor(faces, possible, putRight, marked[0])
      : faces.length > 0 && diceRow(faces),
    h("fieldset.answers", { "aria-label": title }, choices.map(answerButton)),
  ];
}
