// Puts the page together: the tabs, the Command box, and drawing everything after a change.

import { renderAccount } from "./account.js";
import { keepMovesMarked, renderActions } from "./actions.js";
import { renderArena } from "./arena.js";
import { renderBanner } from "./banner.js";
import { renderClass } from "./class.js";
import { renderClassmates } from "./classmates.js";
import { renderCoach } from "./coach.js";
import { byId, field, onSubmit } from "./dom.js";
import { renderLessons } from "./lessons.js";
import { renderLog } from "./log.js";
import { renderMarks } from "./marks.js";
import { renderName } from "./name.js";
import { renderNotes } from "./notes.js";
import { renderPlayers } from "./players.js";
import { renderReview } from "./review.js";
import { connect, typeLine } from "./session.js";
import { renderStage } from "./stage.js";
import { change, onChange, state } from "./state.js";

const tabs = [...byId("tabs").querySelectorAll("button")];
/** After a mouse or a finger, no button is given the focus: Space, meant to scroll, would press it. */
let usesPointer = false;

function render() {
  const focused = document.activeElement;
  for (const tab of tabs) {
    const isCurrent = tab.dataset.panel === state.panel;
    tab.setAttribute("aria-current", isCurrent ? "page" : "false");
    byId(tab.dataset.panel ?? "").hidden = !isCurrent;
  }
  document.body.dataset.panel = state.panel;
  renderBanner();
  renderStage();
  renderPlayers();
  renderLog();
  renderLessons();
  renderClassmates();
  renderArena();
  renderName();
  renderClass();
  renderAccount();
  renderMarks();
  // What follows from a move waits until the move has been seen.
  if (state.replay === null) {
    renderActions();
    renderNotes();
    renderCoach();
    renderReview();
  }
  keepFocus(focused);
  queueMicrotask(keepMovesMarked);
}

/**
 * When the focused button has gone, the keyboard goes on from whatever is to be pressed next.
 * @param {Element | null} before
 */
function keepFocus(before) {
  const felt = byId("felt");
  const isGone = !before?.isConnected || before.closest("[hidden]");
  const isParked = document.activeElement === felt;
  const hasMoved = document.activeElement !== before && document.activeElement !== document.body;
  if (state.panel !== "play" || !(isParked || (isGone && !hasMoved))) return;
  const next = document.querySelector(
    "#board [data-move][data-rank='1'], #answers :is(input, button)",
  );
  const target =
    !usesPointer && state.replay === null && (next ?? felt.querySelector("[data-move], input"));
  /** @type {HTMLElement} */ (target || felt).focus({ preventScroll: true });
}

for (const tab of tabs) {
  tab.addEventListener("click", () => change({ panel: tab.dataset.panel, notes: [] }));
}
onSubmit("command-form", () => {
  if (!state.isOnline) return;
  typeLine(field("command").value);
  field("command").value = "";
});
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    usesPointer = type === "pointerdown";
  });
}
onChange(render);
connect();
