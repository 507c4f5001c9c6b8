// A dialog that asks before something is done that cannot be undone.

import { button, byId } from "./dom.js";
import { showModal } from "./history.js";
import { state } from "./state.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("question"));

let isOpenQuestion = () => true;

/** A question is withdrawn when what it asks about can no longer be done, or is out of sight. */
export function renderQuestion() {
  if (dialog.open && !isOpenQuestion()) dialog.close();
}

/**
 * Resolves to the answer, or to null if the dialog was dismissed. The focus is on what is safe.
 * @param {Question} question
 * @returns {Promise<boolean | null>}
 */
export function askFirst(
  { title, detail, yes, no, isYesSafe, worksOffline },
  applies = () => true,
) {
  const { panel } = state;
  isOpenQuestion = () => (worksOffline || state.isOnline) && state.panel === panel && applies();
  const [yesButton, noButton] = [
    button(yes, () => dialog.close("yes"), isYesSafe ? "primary" : "danger"),
    button(no, () => dialog.close("no")),
  ];
  byId("question-title").textContent = title;
  byId("question-detail").textContent = detail;
  byId("question-answers").replaceChildren(noButton, yesButton);
  dialog.returnValue = "";
  if (!dialog.open) showModal(dialog);
  (isYesSafe ? yesButton : noButton).focus({ preventScroll: true });
  return new Promise((resolve) => {
    dialog.onclose = () => {
      // It may name a student, who must not stay in the page for whoever comes next.
      if (!dialog.open) byId("question-title").textContent = "";
      resolve(dialog.returnValue ? dialog.returnValue === "yes" : null);
    };
  });
}
