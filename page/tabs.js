/**
 * @file Runs the tabs. Each is an entry in the browser's history, so a reload stays on it and Back
 * leaves it.
 */

import { byId } from "./dom.js";
import { addEntry } from "./history.js";
import { change, state } from "./state.js";
import * as words from "./words.js";

const tabs = [...byId("tabs").querySelectorAll("button")];

state.panel = history.state?.panel ?? state.panel;

/**
 * Returns whether this person has the tab with this id.
 * @param {string} panel
 */
function isOffered(panel) {
  const { isTeacher = false, staff = null } = state.status ?? {};
  if (panel === "class") return isTeacher;
  if (panel === "course") return staff !== null;
  // Staff have no marks of their own.
  if (panel === "marks") return staff === null;
  return true;
}

/** Shows the open tab and enters it in the history. For a teacher, it fetches the staff's files. */
export function renderTabs() {
  if (state.status && !isOffered(state.panel)) state.panel = "play";
  const { panel } = state;
  const before = history.state?.panel;
  // An entry that could not be shown is replaced, or Back would only lead to it again.
  const replacesEntry = before === undefined || !isOffered(before);
  if (before !== panel) {
    if (replacesEntry) history.replaceState({ ...history.state, panel }, "");
    else addEntry({ panel });
  }

  for (const tab of tabs) {
    const isCurrent = tab.dataset.panel === panel;
    tab.setAttribute("aria-current", isCurrent ? "page" : "false");
    tab.hidden = !isOffered(tab.dataset.panel ?? "");
    byId(tab.dataset.panel ?? "").hidden = !isCurrent;
  }
  const staffFiles = /** @type {HTMLTemplateElement} */ (byId("staff-files")).content;
  // Appending moves the files out of their template, so they are fetched only once.
  if (state.status?.isTeacher) document.head.append(staffFiles);
  document.body.dataset.panel = panel;

  // A classmate is waiting and the clock runs, so a move that is due shows from any other tab.
  const isDue = state.isOnline && state.ask?.kind === "move" && Boolean(state.status?.table);
  byId("tabs").classList.toggle("due", isDue && panel !== "play");
  document.title = isDue ? `${words.headline.yourMove} - nimlab` : "nimlab";
}

for (const tab of tabs) {
  tab.addEventListener("click", () => change({ panel: tab.dataset.panel, notes: [] }));
}
addEventListener("popstate", (event) =>
  change({ panel: event.state?.panel ?? state.panel, notes: [] }),
);
