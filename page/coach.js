// The coach's pictures beside the board: a number line with its traps, and a table of bundles.

import { byId, classes, el, fill } from "./dom.js";
import { sideNotes } from "./notes.js";
import { hasCoach, state } from "./state.js";
import * as words from "./words.js";

export function renderCoach() {
  const { why, review, notes, panel } = state;
  const isOnBoard = panel === "play";
  fill("picture", isOnBoard && why, () =>
    isOnBoard
      ? [why?.line && drawNumberLine(why.line), why?.bundles && drawBundles(why.bundles)]
      : [],
  );
  const hasWords = sideNotes().length > 0;
  const isCoaching = notes.some((note) => note.kind === "coach");
  const title = review ? "review" : why ? "why" : isCoaching ? "coach" : "other";
  byId("coach-title").textContent = words.coach.titles[title];
  const isIdle = !hasWords && !(isOnBoard && (why || review));
  byId("coach").classList.toggle("unseen", isIdle);
  const { table, lesson, exam, isPractising } = state.status ?? {};
  byId("welcome").hidden =
    !isIdle || !isOnBoard || !hasCoach() || Boolean(table || lesson || exam || isPractising);
}

/** @param {NonNullable<Picture["line"]>} line */
function drawNumberLine({ sizes, here, goal }) {
  const line = words.coach.lines[state.game?.verb === "call" ? "counting" : "heap"];
  const stops = sizes.map(([size, isTrap]) => {
    const role = size === here ? "now" : size === goal ? "leave" : "";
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

/** @param {NonNullable<Picture["bundles"]>} bundles */
function drawBundles({ columns, rows }) {
  const lit = (/** @type {number} */ column) => columns[column][1] && "odd";
  const head = columns.map(([size], column) =>
    el("th", { scope: "col", class: lit(column) }, size),
  );
  const body = rows.map(({ label, has }) => {
    const cells = has.map((isThere, column) =>
      el(
        "td",
        { class: lit(column) },
        el("span", { class: isThere ? "one" : "zero" }, isThere ? "1" : "0"),
      ),
    );
    return el("tr", {}, el("th", { scope: "row" }, label), ...cells);
  });
  const foot = columns.map(([, isOdd], column) =>
    el("td", { class: lit(column) }, isOdd ? words.coach.odd : words.coach.even),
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
