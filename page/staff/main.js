/**
 * @file Adds all that only a teacher or other staff need. The page fetches it when one of them logs
 * in.
 */

import { byId, el } from "../dom.js";
import { change, state } from "../state.js";
import { drawArenaButtons } from "./arena.js";
import { drawRemoveName, renderClass } from "./class.js";
import { askAboutUnprintedCodes } from "./codes.js";
import { renderCourse } from "./course.js";
import { renderFindings } from "./findings.js";
import { forgetLive, updateLive } from "./live.js";
import { download } from "./parts.js";
import { drawBackToClass, renderWatched } from "./watched.js";
import * as words from "./words.js";

/** The character that tells Excel that a file is UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

const insecure = el("p", { class: "note warning-note" }, words.common.insecure);
byId("key-form").before(insecure);

/**
 * Takes the class from an update, and downloads the standings if it has them.
 * @param {Update} update
 */
function receive(update) {
  updateLive(update);
  if (update.csv) download("standings.csv", [BYTE_ORDER_MARK, update.csv]);
}

/** Draws the staff's tabs, and the card of a student who is being watched. */
function render() {
  const { isTeacher = false, staff = null } = state.status ?? {};
  // Nothing of the class may stay in the page for whoever comes next.
  if (!isTeacher) forgetLive();
  insecure.hidden = !staff || isSecureContext;
  byId("tabs").classList.toggle("teaching", isTeacher);
  renderClass();
  renderFindings();
  renderWatched();
  renderCourse();
}

change({
  staffParts: {
    receive,
    render,
    drawBackToClass,
    drawArenaButtons,
    drawRemoveName,
    askAboutUnprintedCodes,
  },
});
