// Teaching the reader a set of dice, a face at a time.

/** @import { PageState, Taught } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { die, faceName } from "../../common/dice.js";
import { button, field, fill, form, h, part, select } from "../../common/dom.js";
import { action, sheet } from "../../common/notices.js";
import { shownState } from "../../common/seen.js";
import { cameraPicture } from "../../common/sight.js";
import { KINDS, sentence } from "../../common/words.js";

const ENOUGH = 6; // Examples of a face, after which the next face is suggested.

export async function teach() {
  const state = shownState();
  const { faces } = await get("/api/games");
  const lesson = {
    kind: state.game?.kind ?? "pips",
    face: "",
    counts: /** @type {Record<string, number>} */ ({}),
    heard: "null",
  };
  const picture = cameraPicture(".reading", "What the camera sees");
  const progress = part(".dice.keys.lesson", drawProgress);
  const status = h("p", { role: "status" });
  const name = h("input", { value: "My dice", required: true, autocomplete: "off" });
  const body = h(".stack");

  function prompt(text = "") {
    status.textContent =
      `${text} Lay every die with ${faceName(lesson.face)} on top, then look.`.trim();
    progress.show(lesson.kind, lesson.face, lesson.counts);
  }

  /** @param {string} kind */
  async function restart(kind) {
    await post("/api/teach/cancel", {}, null);
    Object.assign(lesson, { kind, face: faces[kind][0], counts: {} });
    prompt();
  }

  /** @param {string} kind @param {string} chosen @param {Record<string, number>} counts */
  function drawProgress(kind, chosen, counts) {
    return faces[kind].map((face) => {
      const choose = () => {
        lesson.face = face;
        prompt();
      };
      const seen = h("small", counts[face] ?? 0, h("span.unseen", " seen"));
      return button([die(face), seen], choose, ".face", { "aria-pressed": face === chosen });
    });
  }

  /** @param {Taught} taught */
  function hear({ face, count, done, problem, alike }) {
    if (problem) return prompt(sentence(problem));
    if (done || !face) return fill(body, outcome(name.value, alike));
    lesson.counts[face] = count;
    const next = faces[lesson.kind].find((other) => !(lesson.counts[other] >= ENOUGH));
    if (count < ENOUGH) return prompt("Good. Move them about.");
    lesson.face = next ?? face;
    prompt(next ? "Good." : "That is enough to save, though more does no harm.");
  }

  /** @param {PageState} next */
  function show(next) {
    const { taught } = next;
    picture.follow(next);
    const news = JSON.stringify(taught);
    if (taught && news !== lesson.heard) hear(taught);
    lesson.heard = news;
  }

  // Dice that are laid out must not be taken for throws.
  const pausing = state.game && !state.game.result && !state.paused;
  if (pausing) await post("/api/pause", { on: true }, null);
  await restart(lesson.kind);
  const finish = action(async () => {
    await post("/api/teach/cancel", {}, null);
    if (pausing) await post("/api/pause", { on: false }, null);
  });
  const look = action(() => post("/api/teach/learn", { face: lesson.face }, null));
  const save = action(() =>
    post("/api/teach/finish", { name: name.value, like: lesson.kind }, null),
  );
  fill(
    body,
    field("These dice are like", select(Object.entries(KINDS), lesson.kind, action(restart))),
    picture,
    progress,
    status,
    button("Look", look, ".primary"),
    form(".row.joined", save, field("Call them", name), h("button", "Save")),
  );
  const dialog = sheet("Teach it your dice", () => body, { closesAtStrayTap: false });
  dialog.addEventListener("close", finish);
  return { dialog, show };
}

/** @param {string} name @param {string[][]} alike */
function outcome(name, alike) {
  /** @param {string[]} pair */
  const warning = ([one, other]) =>
    h(
      "p.warning",
      `${faceName(one)} and ${faceName(other)} look alike, so it will ask about them.`,
    );
  return [h("p.big", { role: "status" }, `It now reads ${name}.`), alike.map(warning)];
}
