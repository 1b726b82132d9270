import { faceName } from "./dice.js";
import { sentence } from "./words.js";

const STATES = {
  starting: "The camera is starting…",
  moving: "Something is moving…",
  covered: "Something is in the way.",
};

/** What the camera makes of the tray, in a sentence. */
export function describeSight({ state, fault, faces, doubt }) {
  if (fault) return sentence(fault);
  if (state !== "rest") return STATES[state] ?? "";
  if (!faces?.length) return "The camera sees no dice.";
  const read = faces.map(faceName).join(", ");
  return doubt
    ? `The camera guesses ${read}, but is unsure: ${doubt}.`
    : `The camera reads ${read}.`;
}
