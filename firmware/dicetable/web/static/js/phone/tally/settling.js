// Who pays whom: at the end of the night, or as somebody leaves.

/** @import { Payment, Tally } from "../../wire.js" */

import { post } from "../../common/api.js";
import { button, field, h, select } from "../../common/dom.js";
import { action, confirm, sheet } from "../../common/notices.js";
import { pin } from "../../common/seen.js";

/** @param {Tally} tally @param {boolean} host @param {(name: string) => void} chooseBanker */
export function drawSettling(tally, host, chooseBanker) {
  if (!tally.players.length) return null;
  const names = tally.players.map(({ name }) => [name, `Through ${name}`]);
  const method = select(
    [["", "In the fewest payments"], ...names],
    tally.banker ?? "",
    chooseBanker,
  );
  const leaving = [button("Cash out…", () => whoLeaves(tally)), button("End the night", endNight)];
  return [
    h("h2", "Settling up"),
    payments(tally.payments),
    tally.notes.map((note) => h("p.quiet", note)),
    (tally.payments.length > 0 || Boolean(tally.banker)) && field("Settle", method),
    host && tally.open && h(".row.even", leaving),
  ];
}

/** @param {Payment[]} list */
function payments(list) {
  if (!list.length) return h("p", "Nobody owes anything.");
  const rows = list.map(({ from, to, text }) =>
    h("li", h("span", h("bdi", from), " pays ", h("bdi", to)), " ", h("b", text)),
  );
  return h("ul.payments", rows);
}

/** @param {Tally} tally */
function whoLeaves(tally) {
  const here = tally.players.filter((player) => !player.cashed_out).map(({ name }) => name);
  sheet("Who is leaving?", (close) => {
    const choose = action(async (/** @type {string} */ name) => {
      const preview = await post("/api/cash-out", { name, preview: true }, null);
      close();
      const terms = [
        payments(preview.payments),
        h("p.quiet", "They leave any game in play, and the final settling up."),
      ];
      confirm(`Cash ${name} out?`, h(".stack", terms), "Cash out", () =>
        post("/api/cash-out", { name }, preview.revision),
      );
    });
    return h(
      ".answers",
      here.sort(new Intl.Collator().compare).map((name) => button(name, () => choose(name))),
    );
  });
}

function endNight() {
  const revision = pin();
  const why =
    "The tally becomes final, and this cannot be undone. An unfinished game does not count.";
  confirm("End the night?", why, "End the night", () =>
    post("/api/move", { move: "end" }, revision()),
  );
}
