// Taking back the last step, but never one more than the person meant to.

import { post } from "../../common/api.js";
import { actionButton, confirm } from "../../common/notices.js";
import { pin, seenState } from "../../common/seen.js";
import { sentence } from "../../common/words.js";
import { icon } from "../icons.js";

/** The revision that this page's last undo led to. */
let ownUndo = -1;

export function undoButton(style = ".small") {
  return actionButton([icon("undo"), "Undo"], undo, style);
}

/** Asks before a win is taken back, and when another host has just reached for Undo too. */
function undo() {
  const { change, revision, undo_question, game } = seenState();
  const asked = pin(undefined, seenState());
  // A guest is sent no question, and can undo only their own move.
  const question =
    undo_question === undefined && game?.result ? "Take back the win?" : undo_question;
  if (question) return confirm("Undo?", question, "Take it back", () => send(asked()));
  if (!change?.kind.startsWith("undo") || revision === ownUndo) return send(revision);
  const why = `Undo has just been used. ${sentence(change.text)}`;
  confirm("Undo one more?", why, "Undo one more", () => send(asked()));
}

/** @param {number} revision */
async function send(revision) {
  const path = seenState().role === "host" ? "/api/undo" : "/api/guest/undo";
  ownUndo = (await post(path, {}, revision)).revision;
}
