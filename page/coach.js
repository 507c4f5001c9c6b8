// The coach's pictures beside the board: a number line with its traps, and a table of bundles.

import { byId, classes, el, fill } from "./dom.js";
import { sideNotes } from "./notes.js";
import { state } from "./state.js";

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
  byId("coach-title").textContent = review
    ? "Review"
    : why
      ? "Why"
      : isCoaching
        ? "Coach"
        : "Messages";
  const isIdle = !hasWords && !(isOnBoard && (why || review));
  byId("coach").classList.toggle("unseen", isIdle);
  const { table, lesson, exam } = state.status ?? {};
  byId("welcome").hidden = !isIdle || !isOnBoard || Boolean(table || lesson || exam);
}

/** @param {NonNullable<Picture["line"]>} line */
function drawNumberLine({ sizes, here, goal }) {
  const stops = sizes.map(([size, isTrap]) => {
    const role = size === here ? "now" : size === goal ? "leave" : "";
    const said = [isTrap && "a trap", role].filter(Boolean).join(", ");
    return el(
      "li",
      { class: classes(isTrap && "trap", role), "data-role": role },
      el("span", {}, size),
      said && el("span", { class: "unseen" }, `: ${said}`),
    );
  });
  const key = el("p", { class: "key" }, el("i"), "A trap: whoever must move there loses.");
  return el(
    "figure",
    {},
    el("ol", { class: "number-line", "aria-label": "Heap sizes" }, ...stops),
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
    el("td", { class: lit(column) }, isOdd ? "odd" : "even"),
  );
  const table = el(
    "table",
    {},
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Bundles of"), ...head)),
    el("tbody", {}, ...body),
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, "Count"), ...foot)),
  );
  return el(
    "div",
    { class: "bundles", tabindex: 0, role: "group", "aria-label": "Bundles" },
    table,
  );
}
