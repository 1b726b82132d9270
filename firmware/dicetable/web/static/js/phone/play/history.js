// The moves of this game so far, and correcting one of them.

/** @import { Change, Move } from "../../wire.js" */

import { get, post, Refusal, request } from "../../common/api.js";
import { tell } from "../../common/commentary.js";
import { diceEditor, diceRow, faceName } from "../../common/dice.js";
import { button, h, pagedList } from "../../common/dom.js";
import { actionButton, sheet, toast } from "../../common/notices.js";
import { shownState } from "../../common/seen.js";
import { sleep } from "../../common/time.js";
import { fixTable } from "./fix.js";
import { drawChange } from "./handovers.js";

/** The table shows a move first, and stores its picture just afterwards. */
const PICTURE_DELAY_MS = 500;

export async function showHistory() {
  const moves = (await get("/api/history")).moves.reverse();
  /** @param {Change} change */
  const told = (change) => sheet("Corrected", () => drawChange(change));
  const correcting = shownState().role === "host" ? " and correct it" : "";
  sheet("History", (close) => {
    /** @param {Move} move */
    const row = (move) => {
      const thrown = move.faces.length > 0;
      const [chief, ...news] = tell(move);
      const text = h("span", thrown ? h("bdi", move.who) : chief, h("small", news.join(" · ")));
      const open = () => {
        close();
        openThrow(move, told);
      };
      return h("li", thrown ? button([text, diceRow(move.shown)], open) : text);
    };
    const list = pagedList("ol.history", moves, row);
    return [h("p.quiet", `Newest first. Tap a throw to see it${correcting}.`), list];
  });
}

/** @param {Move} move @param {(change: Change) => void} [corrected] */
export function openThrow(move, corrected) {
  sheet(`${move.who}’s throw`, (close) => [
    move.picture
      ? picture(move, "The tray as the camera saw it, with each die marked")
      : h("p.quiet", "There is no picture of this throw."),
    shownState().role === "host" ? corrector(move, close, corrected) : diceRow(move.shown),
  ]);
}

/** @param {Move} move @param {() => void} close @param {(change: Change) => void} [corrected] */
function corrector(move, close, corrected) {
  const { game } = shownState();
  let right = move.faces;
  const save = actionButton("Correct it", send, ".primary", { disabled: true });
  const wayOn = button("Fix table", () => [close(), fixTable()], "", { hidden: true });

  /** Play may have gone on since the sheet opened. Only a change to this throw matters. */
  async function send() {
    const { revision, moves } = await get("/api/history");
    const now = moves.find(({ id }) => id === move.id);
    if (now?.faces.join() !== move.faces.join()) {
      close();
      const since = now ? `corrected to ${now.shown.map(faceName).join(", ")}` : "taken back";
      return toast(`That throw has just been ${since}, so yours was not saved.`, { bad: true });
    }
    try {
      const { change } = await post("/api/correct", { entry: move.id, faces: right }, revision);
      close();
      corrected?.(change);
    } catch (error) {
      const misfit = error instanceof Refusal && error.code === "no-longer-fits";
      wayOn.hidden = !(misfit && game?.fixable && !game.result);
      throw error;
    }
  }

  // Pip dice that were entered by what they meant are corrected in the same terms.
  const meanings = move.shown.join() === move.faces.join() ? null : game?.meanings;
  const pips = new Map(Object.entries(meanings ?? {}).map(([face, means]) => [means, face]));
  const choices = meanings ? [...pips.keys()] : (game?.faces ?? []);
  const editor = diceEditor(move.shown, choices, (faces) => {
    right = faces.map((face, at) =>
      face === move.shown[at] ? move.faces[at] : (pips.get(face) ?? face),
    );
    save.disabled = right.join() === move.faces.join();
  });
  return [editor, h(".row.even", wayOn, save)];
}

/**
 * It is fetched with the page's pass, since an `img` by itself would get only what a guest may see.
 * It stays hidden if it is refused, as a guest's is until the camera has been aimed.
 * @param {Move} move
 * @param {string} alt
 */
export function picture(move, alt) {
  const image = h("img.reading", { alt, hidden: true });
  const load = async () => {
    const jpeg = await (await request(`/api/readings/${move.id}.jpg`)).blob();
    image.onload = () => URL.revokeObjectURL(image.src);
    Object.assign(image, { src: URL.createObjectURL(jpeg), hidden: false });
  };
  load()
    .catch(() => sleep(PICTURE_DELAY_MS).then(load))
    .catch(() => {});
  return image;
}
