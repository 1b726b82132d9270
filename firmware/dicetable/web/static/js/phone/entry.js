// Entering any move by hand: a throw, a stand, whatever the game offers, or typed words.

import { post } from "../common/api.js";
import { die, faceName } from "../common/dice.js";
import { button, fill, form, h, part } from "../common/dom.js";
import { action, sheet } from "../common/notices.js";

export function entry() {
  const moves = part(".stack", drawMoves);
  const typed = typedMove();
  const element = h("section.card.entry", moves, typed);
  return {
    element,
    show({ role, game, revision, recent }) {
      element.hidden = role !== "host";
      typed.hidden = Boolean(game.result);
      // Two phones that both enter a throw: the first clears the other's half-made one.
      if (role === "host") moves.show(game, revision, recent.at(-1)?.id);
    },
  };
}

function drawMoves(game, revision) {
  const play = (move) => post("/api/move", { move, if_revision: revision });
  if (game.result) {
    const again = button(
      "Play again",
      action(() => play("again")),
      ".primary",
    );
    const links = [
      ["#game", "Another game"],
      ["#tally", "Tally"],
    ];
    return [
      again,
      h(
        ".answers.wide",
        links.map(([href, label]) => h("a.button", { href }, label)),
      ),
    ];
  }
  const others = [
    game.stand &&
      button(
        "Stand",
        action(() => play(game.stand)),
        ".primary",
      ),
    game.offers.map((offer) =>
      button(
        offer.label,
        action(() => take(offer, play)),
      ),
    ),
  ].flat();
  return [
    game.asks && questions(game.asks, play),
    game.dice > 0 && throwPad(game, play),
    others.some(Boolean) && h(".row.even", others),
  ];
}

function throwPad(game, play) {
  const chosen = [...game.kept];
  const slots = h(".dice");
  const enter = button(
    "Enter",
    action(() => play(chosen.join(" "))),
    ".primary",
  );
  const keys = game.faces.map((face) =>
    button(die(face), () => change(() => chosen.push(face)), ".face"),
  );

  function change(edit) {
    edit();
    const lying = chosen.map((face, place) => {
      const label = { "aria-label": `Take back die ${place + 1}, ${faceName(face)}` };
      return button(die(face), () => change(() => chosen.splice(place, 1)), ".face", label);
    });
    fill(
      slots,
      lying,
      Array.from({ length: game.dice - chosen.length }, () => h("span.slot")),
    );
    const full = chosen.length === game.dice;
    const hadFocus = keys.includes(document.activeElement);
    enter.disabled = !full;
    for (const key of keys) key.disabled = full;
    if (full && hadFocus) enter.focus({ preventScroll: true });
  }

  change(() => {});
  enter.disabled = true; // Or a slip would spend a throw on the dice that already lie there.
  const title = game.kept.length ? "Tap the dice that were thrown again" : "Enter the dice by hand";
  return [
    h("h2", title),
    h(".row.spread", slots, enter),
    h(".dice.keys", { role: "group", "aria-label": "Faces" }, keys),
  ];
}

function take(offer, play) {
  if (!offer.questions.length) return play(offer.verb);
  sheet(offer.label, (close) => questions(offer, (move) => play(move).then(close)));
}

/** Asks an offer's questions in turn, then plays it. */
function questions(offer, play) {
  const element = h(".stack");

  function ask(words) {
    const question = offer.questions[words.length];
    const answer = action((more) => {
      const said = [...words, more];
      return said.length < offer.questions.length
        ? ask(said)
        : play([offer.verb, ...said].join(" "));
    });
    const answers = question.answers.map((one) => button(one.label, () => answer(one.words)));
    const group = { role: "group", "aria-label": question.prompt };
    fill(element, h("h2", question.prompt), h(".answers", group, answers));
  }

  if (offer.questions.length) ask([]);
  else
    fill(
      element,
      button(
        offer.label,
        action(() => play(offer.verb)),
        ".primary",
      ),
    );
  return element;
}

function typedMove() {
  const input = h("input", {
    "aria-label": "Move",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
  });
  const send = action(async () => {
    await post("/api/move", { move: input.value });
    input.value = "";
  });
  return h(
    "details",
    h("summary", "Type a move"),
    form(".row.joined", send, input, h("button", "Send")),
  );
}
