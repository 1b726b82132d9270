// Moves already made: the last one, the history, undoing, and correcting a reading.

import { get, post } from "../common/api.js";
import { die, faceName } from "../common/dice.js";
import { button, fill, h, part } from "../common/dom.js";
import { action, sheet } from "../common/notices.js";
import { sentence } from "../common/words.js";
import { icon } from "./icons.js";

export function lastMove() {
  const element = part("section.card.last", drawLast);
  let state;

  function drawLast(move, host, canUndo, changed) {
    if (!move && !changed && !canUndo) return null;
    const undo = action(() => post("/api/undo"));
    const open = () => openThrow(move, state);
    const thrown = move?.faces.length > 0;
    return [
      changed && h(".changed", { role: "status" }, drawChange(changed)),
      h(
        ".row.spread",
        h("h2", move ? (thrown ? [h("bdi", move.who), " threw"] : move.text) : "No moves yet"),
        host && thrown && button("Correct", open, ".small"),
        canUndo && button([icon("undo"), "Undo"], undo, ".small"),
      ),
      thrown && button([faces(move), move.picture && picture(move, "picture")], open, ".thrown"),
      move && consequences(move),
    ];
  }

  function show(next) {
    state = next;
    const host = state.role === "host";
    element.show(state.recent.at(-1), host, host && state.can_undo, state.change);
  }
  return { element, show };
}

export const showHistory = action(async (state) => {
  const { moves } = await get("/api/history");
  const told = ({ change }) => sheet("Corrected", () => drawChange(change));
  sheet("History", (close) => {
    const rows = moves.reverse().map((move) => {
      const text = h(
        "span",
        move.faces.length ? h("bdi", move.who) : move.text,
        h("small", move.news.join(" · ")),
      );
      const open = () => {
        close();
        openThrow(move, state, told);
      };
      return h("li", move.faces.length ? button([text, faces(move)], open) : text);
    });
    const hint =
      state.role === "host" ? "Tap a throw to see it and correct it." : "Tap a throw to see it.";
    return [h("p.quiet", `Newest first. ${hint}`), h("ol.history", rows)];
  });
});

function openThrow(move, { game, role }, corrected = () => {}) {
  sheet(`${move.who}’s throw`, (close) => [
    move.picture
      ? picture(move, "The tray as the camera saw it, with each die marked")
      : h("p.quiet", "There is no picture of this throw."),
    role === "host" ? corrector(move, game, (answer) => [close(), corrected(answer)]) : faces(move),
  ]);
}

function corrector(move, game, done) {
  const right = [...move.faces];
  let place = 0;
  const lying = h(".dice", { role: "group", "aria-label": "The dice as read" });
  const send = action(async () =>
    done(await post("/api/correct", { entry: move.id, faces: right })),
  );
  const save = button("Correct it", send, ".primary");

  function draw() {
    const dice = right.map((face, at) => {
      const label = {
        "aria-label": `Die ${at + 1}, ${faceName(face)}`,
        "aria-pressed": at === place,
      };
      return button(die(face), () => draw((place = at)), ".face", label);
    });
    fill(lying, dice);
    save.disabled = right.join() === move.faces.join();
  }

  draw();
  const keys = game.faces.map((face) =>
    button(die(face), () => draw((right[place] = face)), ".face"),
  );
  return [
    h("h3", "Which die is wrong?"),
    lying,
    h("h3", "What does it really show?"),
    h(".dice.keys", { role: "group", "aria-label": "Its right face" }, keys),
    save,
  ];
}

function faces(move) {
  return h("span.dice", move.faces.map(die));
}

function picture(move, alt) {
  const image = h("img.reading", { src: `/api/readings/${move.id}.jpg`, alt });
  // The table shows a move first and stores its picture just afterwards.
  const retry = () => setTimeout(() => (image.src += "?again"), 500);
  image.addEventListener("error", retry, { once: true });
  return image;
}

function consequences({ transfers, news }) {
  return [handovers(transfers), news.length > 0 && h("p.news", news.join(" · "))];
}

function drawChange({ text, transfers }) {
  const note = transfers.length ? "Hand these over now:" : "Nothing changes hands.";
  return [h("p", `${sentence(text)} ${note}`), handovers(transfers)];
}

function handovers(transfers) {
  const items = transfers.map(({ from, to, chips }) =>
    h(
      "li",
      h("b", chips),
      h("span.unseen", " from "),
      h("bdi", from),
      icon("arrow"),
      h("span.unseen", " to "),
      h("bdi", to),
    ),
  );
  return items.length > 0 && h("ul.handovers", items);
}
