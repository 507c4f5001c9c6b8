/**
 * @file Keeps the browser's history. Each tab is an entry, and Back first closes whatever lies over
 * the page.
 *
 * For that, opening a dialog adds a spare copy of the current entry. If the dialog is closed in
 * another way, the spare is used again for the next entry, or is passed over on the way back.
 */

import { state } from "./state.js";

/** Whether the current entry is a spare copy. */
let isOnSpare = Boolean(history.state?.isSpare);

/**
 * Adds an entry, which is the current one with these changes.
 * @param {object} changes
 */
export function addEntry(changes) {
  const entry = { ...history.state, ...changes, isSpare: false };
  if (isOnSpare) history.replaceState(entry, "");
  else history.pushState(entry, "");
  isOnSpare = false;
}

/** Makes the next Back stay on this tab, so that it can close what has just been opened. */
export function catchBack() {
  if (!isOnSpare) history.pushState({ ...history.state, isSpare: true }, "");
  isOnSpare = true;
}

/**
 * Shows a dialog, which Back then closes.
 * @param {HTMLDialogElement} dialog
 */
export function showModal(dialog) {
  catchBack();
  dialog.showModal();
}

addEventListener("popstate", (event) => {
  const wasOnSpare = isOnSpare;
  isOnSpare = Boolean(event.state?.isSpare);
  // An entry with no state is a link to this page, and no step back.
  if (!event.state) return;
  const dialogs = [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
  for (const dialog of dialogs) dialog.close();
  // A Back that only left the spare, and closed nothing, would seem to have done nothing.
  const closesSomething = dialogs.length > 0 || state.isEnlarged;
  if (wasOnSpare && !closesSomething) history.back();
});
