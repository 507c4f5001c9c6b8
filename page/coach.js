/**
 * @file Draws the coach's pictures beside the board: a number line with its traps, and a table of
 * bundles.
 */

import { byId, classes, el, fill } from "./dom.js";
import { sideNotes } from "./notes.js";
import { hasCoach, state } from "./state.js";
import * as words from "./words.js";

/** Draws the coach's card, or the welcome in its place while the coach has nothing to say. */
export function renderCoach() {
  const { why, review, panel } = state;
  const isOnBoard = panel === "play";
  fill("picture", isOnBoard && why, () => {
    if (!isOnBoard) return [];
    return [why?.line && drawNumberLine(why.line), why?.bundles && drawBundles(why.bundles)];
  });
  byId("coach-title").textContent = coachTitle();

  const hasWords = sideNotes().length > 0;
  const isIdle = !hasWords && !(isOnBoard && (why || review));
  byId("coach").classList.toggle("unseen", isIdle);
  const { table, lesson, exam, isPractising } = state.status ?? {};
  const isFreePlay = !(table || lesson || exam || isPractising);
  const showsWelcome = isIdle && isOnBoard && hasCoach() && isFreePlay;
  byId("welcome").hidden = !showsWelcome;
}

/** Returns the heading for what the coach's card holds. */
function coachTitle() {
  const { titles } = words.coach;
  if (state.review) return titles.review;
  if (state.why) return titles.why;
  return state.notes.some((note) => note.kind === "coach") ? titles.coach : titles.other;
}

/**
 * Returns the number line, which marks the traps, the present size and the size to leave.
 * @param {NonNullable<Picture["line"]>} line
 */
function drawNumberLine({ sizes, here, goal }) {
  const line = words.coach.lines[state.game?.verb === "call" ? "counting" : "heap"];
  const stops = sizes.map(([size, isTrap]) => {
    /** @type {"now" | "leave" | ""} */
    let role = "";
    if (size === here) role = "now";
    else if (size === goal) role = "leave";
    return el(
      "li",
      { class: classes(isTrap && "trap", role), "data-role": role && line.roles[role] },
      el("span", {}, size),
      isTrap && el("span", { class: "unseen" }, `: ${words.coach.trap}`),
    );
  });
  const key = el("p", { class: "key" }, el("i"), line.key);
  return el(
    "figure",
    {},
    el("ol", { class: "number-line", "aria-label": line.title }, ...stops),
    key,
  );
}

/**
 * Returns the table of which heap has which bundles. A column with an odd count is lit.
 * @param {NonNullable<Picture["bundles"]>} bundles
 */
function drawBundles({ columns, rows }) {
  const columnClasses = columns.map(([, isOdd]) => isOdd && "odd");
  const head = columns.map(([size], column) =>
    el("th", { scope: "col", class: columnClasses[column] }, size),
  );
  const body = rows.map(({ label, has }) => {
    const cells = has.map((isThere, column) =>
      el(
        "td",
        { class: columnClasses[column] },
        el("span", { class: isThere ? "one" : "zero" }, isThere ? "1" : "0"),
      ),
    );
    return el("tr", {}, el("th", { scope: "row" }, label), ...cells);
  });
  const foot = columns.map(([, isOdd]) =>
    el("td", { class: isOdd && "odd" }, isOdd ? words.coach.odd : words.coach.even),
  );
  const table = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, words.coach.bundlesOf), ...head)),
    el("tbody", {}, ...body),
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, words.coach.count), ...foot)),
  );
  return el(
    "div",
    { class: "bundles", tabindex: 0, role: "group", "aria-label": words.coach.bundles },
    table,
  );
}
