// Taking everything off the box, and putting it back.

import { download, upload } from "../../common/api.js";
import { card, fileButton, h } from "../../common/dom.js";
import { action, actionButton, confirm, toast } from "../../common/notices.js";

export function backupCard() {
  const status = h("p", { role: "status" });

  /**
   * A small Pi takes minutes over a backup of many nights.
   * @template Result
   * @param {string} doing
   * @param {Promise<Result>} work
   * @param {HTMLElement} [where]
   */
  function slowly(doing, work, where = status) {
    where.textContent = `${doing} With many nights this takes a few minutes.`;
    return work.finally(() => where.replaceChildren());
  }

  /** @param {File} file */
  async function restore(file) {
    const { summary, revision } = await slowly(
      "Checking the backup…",
      upload("/api/restore", file, { preview: 1 }),
    );
    const progress = h("p.quiet", { role: "status" });
    const explanation = [summary.map((line) => h("p", line)), progress];
    confirm("Restore this backup?", explanation, "Restore", async () => {
      await slowly("Restoring…", upload("/api/restore", file, { if_revision: revision }), progress);
      toast("The backup is restored.");
    });
  }

  const save = actionButton("Download", () =>
    slowly("Making the backup…", download("/api/backup")),
  );
  return card(
    "Backup",
    h("p.quiet", "One file holds every night, every name and your taught dice."),
    h(".answers.wide", save, fileButton("Restore…", action(restore))),
    status,
  );
}
