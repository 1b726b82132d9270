// What the camera sees, as a picture and in words.

/** @import { PageState, Sight } from "../wire.js" */

import { faceName } from "./dice.js";
import { livePicture } from "./pictures.js";
import { sentence } from "./words.js";

/** @type {Record<string, string>} */
const STATES = {
  starting: "The camera is starting…",
  moving: "Something is moving…",
  covered: "Something is in the way.",
};

/**
 * An image whose follow(state) keeps it showing the camera's picture.
 * @param {string} style
 * @param {string} alt
 */
export function cameraPicture(style, alt) {
  const picture = livePicture(style, "/api/camera.jpg", alt);
  /** @param {PageState} state */
  const follow = ({ sight, aiming }) => {
    const stamp = aiming?.stamp ?? sight?.stamp;
    // Until the dice settle there is no new picture, and the last one keeps the page from jumping.
    if (stamp || !["moving", "covered"].includes(sight?.state ?? "")) picture.show(stamp);
  };
  return Object.assign(picture, { follow });
}

/** What the camera makes of the tray, in a sentence. @param {Sight | null | undefined} sight */
export function describeSight(sight) {
  if (!sight) return "Only the host sees the camera.";
  const { state, fault, faces, doubt, averted } = sight;
  if (fault) return sentence(fault);
  if (averted) return "The dice are secret, so the camera reads nothing until a call.";
  if (state !== "rest") return STATES[state] ?? "";
  if (!faces?.length) return "The camera sees no dice.";
  const read = faces.map(faceName).join(", ");
  return doubt ? `The camera guesses: ${read}. ${sentence(doubt)}` : `The camera reads: ${read}.`;
}
