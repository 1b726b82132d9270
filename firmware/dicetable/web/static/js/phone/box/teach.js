// Teaching the reader a set of dice, a face at a time.
// The lesson is kept on the box, so closing the sheet or reloading the page loses nothing.
// It ends two minutes after the page that began it has gone.

/** @import { Lesson, Taught } from "../../wire.js" */

import { post, Refusal } from "../../common/api.js";
import { die, faceName } from "../../common/dice.js";
import { button, field, form, h, part, select, textInput, toggle } from "../../common/dom.js";
import { action, actionButton, confirm, sheet } from "../../common/notices.js";
import { followWhileOpen, shownState } from "../../common/seen.js";
import { cameraPicture } from "../../common/sight.js";
import { KINDS, sentence } from "../../common/words.js";

export function teach() {
  const picture = cameraPicture(".reading", "What the camera sees");
  const step = part(".stack", drawStep);
  const name = textInput({ placeholder: "Dad’s dice" });
  const save = action(() => finish(name.value, shownState().lesson?.like ?? ""));
  const naming = form(".row.joined", save, field("Call them", name), h("button.primary", "Save"));
  const stop = button("Stop teaching", stopTeaching);
  const dialog = sheet("Teach it your dice", () => [picture, step, naming, stop], {
    closesAtStrayTap: false,
  });
  let begun = false;

  followWhileOpen(dialog, (state) => {
    const { lesson = null, taught = null } = state;
    if (begun && !lesson && !taught?.done) return dialog.close();
    begun ||= Boolean(lesson);
    picture.follow(state);
    // Before a lesson has begun, `taught` is about an earlier one.
    step.show(lesson, begun ? taught : null);
    naming.hidden = lesson?.faces.length !== 0;
    stop.hidden = !lesson;
  });
}

export function stopTeaching() {
  confirm("Stop teaching?", "What it has seen so far is forgotten.", "Stop", () =>
    post("/api/teach/cancel", {}, null),
  );
}

/** @param {Lesson | null} lesson @param {Taught | null} taught */
function drawStep(lesson, taught) {
  if (!lesson) return taught?.done ? drawOutcome(taught) : drawStart();
  const problem = taught?.problem && h("p.warning", { role: "alert" }, sentence(taught.problem));
  const { faces, looks, looks_needed, busy } = lesson;
  const [face] = faces;
  if (!face)
    return [problem, h("p", { role: "status" }, busy ? "Learning…" : "It has seen every face.")];
  const task = looks ? "Move them about, still" : "Lay every die in the tray";
  const look = actionButton("Look", () => post("/api/teach/learn", { face }, null), ".primary", {
    disabled: busy,
  });
  return [
    problem,
    h(
      ".row.joined.lesson",
      die(face),
      h(
        "p",
        { role: "status" },
        `${task} with ${faceName(face)} on top.`,
        h("small", `Look ${looks + 1} of ${looks_needed}`),
      ),
    ),
    look,
  ];
}

function drawStart() {
  let wild = false;
  const hasWild = toggle("They have a wild face", wild, (on) => {
    wild = on;
  });
  const showWild = () => {
    hasWild.hidden = kind.value !== "lcr";
  };
  const kind = select(Object.entries(KINDS), shownState().game?.kind ?? "pips", showWild);
  const start = () =>
    post("/api/teach/start", { like: kind.value, wild: wild && !hasWild.hidden }, null);
  showWild();
  return [
    field("These dice are like", kind),
    hasWild,
    h("p.quiet", "Play waits until you have finished."),
    actionButton("Start", start, ".primary"),
  ];
}

/** @param {string} name @param {string} like */
async function finish(name, like) {
  /** @param {boolean} replace */
  const send = (replace) => post("/api/teach/finish", { name, like, replace }, null);
  try {
    await send(false);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "dice-exist")) throw error;
    const why =
      "Dice of that name have been taught before. To keep both, cancel and use another name.";
    confirm(`Replace ${name}?`, why, "Replace them", () => send(true));
  }
}

/** @param {Taught} taught */
function drawOutcome({ alike }) {
  const warnings = alike.map(([one, other]) =>
    h(
      "p.warning",
      `${faceName(one)} and ${faceName(other)} look alike, so it will ask about them.`,
    ),
  );
  return [h("p.big", { role: "status" }, "It now reads these dice."), warnings];
}
