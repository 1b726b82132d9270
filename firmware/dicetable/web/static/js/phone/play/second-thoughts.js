// Changing one's mind: about the seats, a game's winner, or the end of the night.

/** @import { FinishedGame, Game } from "../../wire.js" */

import { get, post } from "../../common/api.js";
import { button, h, part, select } from "../../common/dom.js";
import { actionButton, confirm, formSheet, sheet } from "../../common/notices.js";
import { pin } from "../../common/seen.js";

/** @param {Game} game */
export function changeSeats({ seats, order }) {
  // Throws may go on meanwhile, as long as nobody comes, goes or moves.
  const revision = pin(({ game }) => [
    game?.result,
    game?.order,
    game?.seats.map(({ id, out }) => [id, out]),
  ]);
  let seated = order.filter((seat) => !seats[seat].out);
  const places = seated.map((_, place) => [place, place + 1]);
  const list = part("ol.seating", (/** @type {number[]} */ now) =>
    now.map((seat, place) => {
      const { name } = seats[seat];
      const label = { "aria-label": `Seat of ${name}` };
      return h(
        "li",
        select(places, place, (to) => move(seat, Number(to)), label),
        h("bdi", name),
      );
    }),
  );

  /** @param {number} seat @param {number} place */
  function move(seat, place) {
    seated = seated.filter((other) => other !== seat);
    seated.splice(place, 0, seat);
    list.show(seated);
  }

  list.show(seated);
  const help = h(
    "p.quiet",
    "The list goes clockwise. Tap a number to move somebody, with their chips.",
  );
  formSheet("Change seats", [help, list], "Save", () =>
    post("/api/seats", { order: seated }, revision()),
  );
}

export async function wrongWinner() {
  // A game's number changes only if a game is finished or taken back.
  const revision = pin(({ night, game, change }) => [night, game?.result, change?.text]);
  const { finished } = await get("/api/winners");
  sheet("Which game?", (close) => {
    const rows = finished.map((game) => {
      const words = h("span", `${game.number}. ${game.title}`, h("small", game.outcome));
      const choose = () => {
        close();
        askWhoWon(game, revision);
      };
      return h("li", button(words, choose));
    });
    return rows.length ? h("ul.rows", rows) : h("p.quiet", "No game has finished tonight.");
  });
}

/** @param {FinishedGame} game @param {() => number} revision */
function askWhoWon({ number, players, has_one_loser: lost }, revision) {
  sheet(`Who ${lost ? "lost" : "won"} game ${number}?`, (close) => {
    /** @param {number} id */
    const name = async (id) => {
      const { change } = await post("/api/winner", { id, game: number, lost }, revision());
      close();
      sheet("Put right", () => h("p", change.text));
    };
    return h(
      ".answers",
      players.map((one) => actionButton(h("bdi", one.name), () => name(one.id))),
    );
  });
}

export function reopenNight() {
  const revision = pin();
  const why = "Play goes on where it stopped, and the tally stays open until you end it again.";
  confirm("Reopen the night?", why, "Reopen", () => post("/api/night/reopen", {}, revision()));
}
