// What belongs to this phone alone.

import { card, field, h, part, select } from "../../common/dom.js";
import { recall, remember } from "../../common/memory.js";
import { voice } from "../../common/voice.js";

export function screenCard() {
  const voices = part("div", drawVoices);
  const listVoices = () => voices.show(voice.voices().map(({ name }) => name));
  if (voice.possible) {
    speechSynthesis.onvoiceschanged = listVoices;
    listVoices();
  }
  const links = [
    h("a.button", { href: "/tv" }, "The television’s view"),
    h("a.button", { href: "/table" }, "The box’s display"),
  ];
  return card("This screen", h(".answers.wide", links), voices);
}

/** @param {string[]} names */
function drawVoices(names) {
  if (!names.length)
    return h("p.quiet", "This browser lists no voice of its own for the spoken caller.");
  /** @param {string} name */
  const choose = (name) => {
    remember("voice", name);
    voice.say("Left, right, centre.");
  };
  const chosen = names.find((name) => name === recall("voice")) ?? "";
  const choices = [["", "The usual one"], ...names.map((name) => [name, name])];
  return field("The caller’s voice", select(choices, chosen, choose));
}
