/** @file Asks in a dialog before something is done that cannot be undone. */

import { button, byId } from "./dom.js";
import { showModal } from "./history.js";
import { state } from "./state.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("question"));

/**
 * The question that was last asked, with the tab that it was asked on.
 * @type {{ panel: string, worksOffline?: boolean, applies: () => boolean } | null}
 */
let asked = null;

/** Withdraws the question when what it asks about can no longer be done, or is out of sight. */
export function renderQuestion() {
  if (!dialog.open || !asked) return;
  const { panel, worksOffline, applies } = asked;
  const stands = (worksOffline || state.isOnline) && state.panel === panel && applies();
  if (!stands) dialog.close();
}

/**
 * Asks a question, with the focus on the safe answer. Resolves to the answer, or to null if the
 * dialog was dismissed or withdrawn.
 * @param {Question} question
 * @param {() => boolean} applies says whether the question still makes sense
 * @returns {Promise<boolean | null>}
 */
export function askFirst(
  { title, detail, yes, no, isYesSafe, worksOffline },
  applies = () => true,
) {
  asked = { panel: state.panel, worksOffline, applies };
  const yesButton = button(yes, () => dialog.close("yes"), isYesSafe ? "primary" : "danger");
  const noButton = button(no, () => dialog.close("no"));
  byId("question-title").textContent = title;
  byId("question-detail").textContent = detail;
  byId("question-answers").replaceChildren(noButton, yesButton);
  dialog.returnValue = "";
  if (!dialog.open) showModal(dialog);
  const safeButton = isYesSafe ? yesButton : noButton;
  safeButton.focus({ preventScroll: true });

  return new Promise((resolve) => {
    dialog.onclose = () => {
      // The title may name a student, who must not stay in the page for whoever comes next.
      if (!dialog.open) byId("question-title").textContent = "";
      resolve(dialog.returnValue ? dialog.returnValue === "yes" : null);
    };
  });
}
