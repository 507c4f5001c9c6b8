/** @file Puts the page together, and draws everything after a change. */

import "./command.js";
import { renderAccount } from "./account.js";
import { keepMovesMarked, renderActions } from "./actions.js";
import { renderArena } from "./arena.js";
import { renderBanner } from "./banner.js";
import { renderChooser } from "./chooser.js";
import { renderClassmates } from "./classmates.js";
import { renderCoach } from "./coach.js";
import { keepFocus, revealFocus } from "./focus.js";
import { renderLessons } from "./lessons.js";
import { renderLog } from "./log.js";
import { renderMarks } from "./marks.js";
import { renderName } from "./name.js";
import { showNews } from "./news.js";
import { renderNotes } from "./notes.js";
import { renderPlayers } from "./players.js";
import { renderProgram } from "./program.js";
import { renderQuestion } from "./question.js";
import { renderReview } from "./review.js";
import { connect } from "./session.js";
import { renderStage } from "./stage.js";
import { onChange, state } from "./state.js";
import { renderSteps } from "./steps.js";
import { renderTabs } from "./tabs.js";
import { renderTogether } from "./together.js";

/** @type {HTMLButtonElement[]} The controls that are disabled only for lack of the server. */
let suspended = [];

/** Draws the whole page from the state, and then sees to the scrolling and the focus. */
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
    renderNotes();
  }
  renderTogether();
  const hasScrolled = state.replay === null && showNews();
  suspendControls();
  keepFocus();
  if (hasScrolled || document.activeElement !== activeElement) revealFocus();
  queueMicrotask(keepMovesMarked);
}

/** Disables whatever needs the server, while there is none. The banner says why. */
function suspendControls() {
  suspended = [];
  if (state.isOnline) return;
  /** @type {NodeListOf<HTMLButtonElement>} */
  const controls = document.querySelectorAll(
    ":is(main, #chooser) :is(button, select):not(:disabled, [data-local], [data-local] *)",
  );
  suspended = [...controls];
  for (const control of suspended) control.disabled = true;
}

onChange(render);
connect();
