// Taking everything off the box, and putting it back.

import { download, upload } from "../../common/api.js";
import { card, fileButton, h } from "../../common/dom.js";
import { actionButton, confirm, toast } from "../../common/notices.js";
import { shownState } from "../../common/seen.js";

export function backupCard() {
  const save = actionButton("Download", () => download("/api/backup"));
  return card(
    "Backup",
    h("p.quiet", "One file holds every night and every name."),
    h(".answers.wide", save, fileButton("Restore…", restore)),
  );
}

/** @param {File} file */
function restore(file) {
  const { revision } = shownState();
  const why = `Every night on the table is replaced by those in ${file.name}.`;
  confirm("Restore this backup?", why, "Restore", async () => {
    await upload("/api/restore", file, { if_revision: revision });
    toast("The backup is restored.");
  });
}
