/** @file Downloads a copy of the whole database. */

import { button, el } from "../dom.js";
import { reveal } from "../scrolling.js";
import { card, download } from "./parts.js";
import { request, Task } from "./requests.js";
import * as words from "./words.js";

/** Returns the card with the button that downloads a backup. */
export function createBackup() {
  const saving = new Task();

  /** Downloads the backup, and resolves to what to say about it. */
  async function save() {
    // An empty file gives the request the long timeout, which a large database needs.
    const [, file] = await request("backup", null, "");
    const name = `nimlab-backup-${today()}.db`;
    download(name, [file]);
    return words.backup.downloaded(name);
  }

  const control = button(words.backup.download, async () => {
    await saving.perform(save);
    reveal(saving.element);
  });
  return card(
    words.backup.title,
    el("p", {}, words.backup.about),
    el("div", { class: "controls" }, control),
    saving.element,
  );
}

/** Returns the local date, such as 2027-01-15. */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}
