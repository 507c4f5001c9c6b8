// Puts the page together: the Command box, and drawing everything after a change.

import { logOut, renderAccount } from "./account.js";
import { keepMovesMarked, renderActions } from "./actions.js";
import { renderArena } from "./arena.js";
import { renderBanner } from "./banner.js";
import { renderChooser } from "./chooser.js";
import { renderClassmates } from "./classmates.js";
import { renderCoach } from "./coach.js";
import { field, onSubmit } from "./dom.js";
import { keepFocus, revealFocus } from "./focus.js";
import { renderLessons } from "./lessons.js";
import { renderLog } from "./log.js";
import { renderMarks } from "./marks.js";
import { renderName } from "./name.js";
import { renderNotes } from "./notes.js";
import { renderPlayers } from "./players.js";
import { renderProgram } from "./program.js";
import { renderQuestion } from "./question.js";
import { renderReview } from "./review.js";
import { connect, typeLine } from "./session.js";
import { renderStage } from "./stage.js";
import { onChange, state } from "./state.js";
import { renderSteps } from "./steps.js";
import { renderTabs } from "./tabs.js";
import { renderTogether } from "./together.js";

/** @type {HTMLButtonElement[]} The controls that are disabled only for lack of the server. */
let suspended = [];

function render() {
  const { activeElement } = document;
  for (const control of suspended) control.disabled = false;
  renderTabs();
  renderBanner();
  renderStage();
  renderPlayers();
  renderLog();
  renderLessons();
  renderSteps();
  renderProgram();
  renderClassmates();
  renderArena();
  renderName();
  renderAccount();
  renderMarks();
  state.staffParts?.render();
  renderChooser();
  renderQuestion();
  // What follows from a move waits until the move has been seen.
  if (state.replay === null) {
    renderActions();
    renderCoach();
    renderReview();
  }
  const hasScrolled = state.replay === null && renderNotes();
  renderTogether();
  suspendControls();
  keepFocus();
  if (hasScrolled || document.activeElement !== activeElement) revealFocus();
  queueMicrotask(keepMovesMarked);
}

/** While there is no server, whatever needs it is disabled. The banner says why. */
function suspendControls() {
  const needy =
    ":is(main, #chooser) :is(button, select):not(:disabled, [data-local], [data-local] *)";
  suspended = state.isOnline
    ? []
    : [.../** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll(needy))];
  for (const control of suspended) control.disabled = true;
}

onSubmit("command-form", () => {
  if (!state.isOnline) return;
  const line = field("command").value;
  // The server would warn of unsaved marks, but knows nothing of codes that only the page has.
  if (/^\s*log ?out\s*$/i.test(line) && state.staffParts?.askAboutUnprintedCodes()) logOut();
  else typeLine(line);
  field("command").value = "";
});
onChange(render);
connect();
