/**
 * @file Draws a student's marks: what counts, what they have, and the verdicts on what they handed
 * in.
 */

import { button, byId, caption, classes, el, fill } from "./dom.js";
import { timeWithZone } from "./format.js";
import { drawHandIn } from "./program.js";
import { command, press } from "./session.js";
import { state } from "./state.js";
import * as words from "./words.js";

/** @type {string | false} The open tab, if it shows marks and they have been asked for. */
let refreshed = false;

/** Draws the Marks tab, and asks the server for the marks when a tab that shows some is opened. */
export function renderMarks() {
  const { status, catalogue, card, panel, isOnline } = state;
  if (!status || !catalogue) return;
  const { login, formerLogin, saved, unsaved, passed, hasRoster } = status;
  // Meanwhile a TA may have awarded a mark or enrolled the class, or another tab have got further.
  const tabWithMarks = isOnline && ["marks", "lessons", "program"].includes(panel) && panel;
  if (tabWithMarks && tabWithMarks !== refreshed) queueMicrotask(() => press("refresh"));
  refreshed = tabWithMarks;

  // Without a session, the page does not know whose marks to show.
  byId("marks-owner").hidden = !status.name;
  // Nor does it know what is on record for a student whose login is over.
  byId("mark-list").hidden = !status.name || formerLogin !== null;
  byId("marks-owner").textContent = describeOwner(status);
  fill("mark-list", [saved, unsaved, passed, login, hasRoster, catalogue.lessons, card], () =>
    marksToList(status, catalogue).map((mark) => drawMark(mark, status, catalogue)),
  );
  renderCard();
}

/**
 * Lists the marks that count, or all lessons if no grading is saved. Any other marks that the
 * student has passed come after those.
 * @param {Status} status
 * @param {Catalogue} catalogue
 */
function marksToList({ passed }, { lessons }) {
  const wanted =
    state.card?.grading?.required.map(([mark]) => mark) ??
    lessons.map((_, index) => `lesson${index + 1}`);
  return [...new Set([...wanted, ...passed])];
}

/** Shows the grade so far with the due time, and the verdicts on a hand-in. */
function renderCard() {
  const { grading = null, percentage = null, handIn = null } = state.card ?? {};
  byId("grade").hidden = !grading;
  fill("grade", [grading, percentage], () => [
    percentage !== null && el("p", { class: "result-summary" }, words.marks.soFar(percentage)),
    grading && el("p", {}, words.marks.due(grading.due !== null && timeWithZone(grading.due))),
  ]);
  byId("hand-in").hidden = !handIn;
  const hasMark = state.card?.marks.some(({ mark }) => mark === "program");
  fill("hand-in", [handIn, hasMark], () => [
    el("h2", {}, words.marks.handIn),
    ...(handIn ? drawHandIn(handIn) : []),
    !hasMark && el("p", {}, words.marks.noMarkForIt),
  ]);
}

/**
 * Returns the sentence that says what becomes of this person's marks.
 * @param {Status} status
 */
function describeOwner({ login, formerLogin, hasRoster }) {
  if (login) return words.marks.forStudent;
  if (formerLogin) return words.marks.forFormerStudent;
  return hasRoster ? words.marks.forGuest : words.marks.noRoster;
}

/**
 * Returns a mark's entry, which says whether it is earned, saved or late.
 * @param {string} mark
 * @param {Status} status
 * @param {Catalogue} catalogue
 */
function drawMark(mark, status, catalogue) {
  const standing = standingOf(mark, status);
  const onRecord = state.card?.marks.find((one) => one.mark === mark);
  const needsAction = standing === "unsaved" || Boolean(onRecord?.isLate);
  const isDone = !needsAction && ["saved", "earned"].includes(standing);
  let symbol = "–";
  if (isDone) symbol = "✓";
  else if (needsAction) symbol = "!";
  const badge = el(
    "span",
    { class: classes("badge", isDone && "done", needsAction && "unsaved"), "aria-hidden": "true" },
    symbol,
  );

  const details = onRecord ? detailsOf(onRecord) : [];
  const text = caption(
    titleOf(mark, catalogue),
    `${mark}: ${details.join(", ") || words.marks[standing]}`,
  );
  if (onRecord?.isLate && onRecord.date) {
    text.append(el("small", {}, words.marks.dated(timeWithZone(onRecord.date))));
  }
  if (onRecord?.note) text.append(el("q", {}, onRecord.note));
  return el(
    "li",
    { class: "card entry" },
    badge,
    text,
    drawWeight(mark),
    standing === "unsaved" && status.login && button(words.marks.saveAgain, () => command("marks")),
  );
}

/**
 * Returns how the student stands with a mark, as a key of `words.marks`. Where no mark can be
 * saved, a mark is only earned or not.
 * @param {string} mark
 * @param {Status} status
 */
function standingOf(mark, status) {
  const lists = /** @type {const} */ (["saved", "unsaved", "passed"]);
  const list = lists.find((name) => status[name].includes(mark));
  if (!list) return "unearned";
  return status.hasRoster || status.login ? list : "earned";
}

/**
 * Lists what is special about a mark, such as "7/10" and that it is late.
 * @param {HeldMark} held
 */
export function detailsOf({ score, isLate, isExtended }) {
  const details = [
    score?.join("/"),
    isLate && words.marks.late,
    isExtended && words.marks.extended,
  ];
  return details.filter((detail) => typeof detail === "string");
}

/**
 * Returns a mark's title, which for a lesson includes the lesson's own.
 * @param {string} mark
 * @param {Catalogue} catalogue
 */
function titleOf(mark, { lessons }) {
  const index = lessons.findIndex((_, index) => mark === `lesson${index + 1}`);
  return index < 0 ? words.marks.title(mark) : words.lessons.title(index + 1, lessons[index]);
}

/**
 * Returns what a mark counts for, or null if no grading is saved.
 * @param {string} mark
 */
function drawWeight(mark) {
  const grading = state.card?.grading;
  if (!grading) return null;
  const weight = new Map(grading.required).get(mark);
  return el("small", {}, weight ? words.marks.weight(weight) : words.marks.noWeight);
}

// Pressing the tab that is open already reads the marks again too.
byId("tabs").addEventListener(
  "click",
  ({ target }) => {
    if (target instanceof HTMLButtonElement) refreshed = false;
  },
  { capture: true },
);
