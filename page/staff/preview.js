// Shows how a roster was read, before anybody is enrolled.

import { button, el } from "../dom.js";
import * as words from "./words.js";

/** How many rows of a list are drawn until all are asked for. */
const FIRST = 12;
/** What needs checking comes first. */
const ORDER = /** @type {const} */ (["changed", "back", "new", "same"]);

/** @param {ImportPlan} plan */
export function drawStudents({ students, leftOut }) {
  const groups = ORDER.map((status) => students.filter((student) => student.status === status));
  const counts = groups.flatMap(([first, ...others]) =>
    first ? [`${others.length + 1} ${words.roster.statuses[first.status]}`] : [],
  );
  const body = el("tbody");
  const more = drawSome(body, groups.flat(), ({ name, login, section, status, changes }) => {
    const standing = [words.roster.statuses[status], changes].filter(Boolean).join(": ");
    return el(
      "tr",
      { class: status },
      ...[name, login, section, standing].map((cell) => el("td", {}, cell)),
    );
  });
  const head = el("tr", {}, ...words.roster.headings.map((heading) => el("th", {}, heading)));
  return el(
    "div",
    {},
    el("h3", {}, words.roster.counted(counts, leftOut.length)),
    el("table", {}, el("thead", {}, head), body),
    more,
  );
}

/** @param {ImportPlan} plan */
export function drawAbsent({ absent }) {
  const list = el("ul", { class: "notes-list" });
  const more = drawSome(list, absent, (student) => el("li", {}, student));
  return el(
    "details",
    { hidden: absent.length === 0 },
    el("summary", {}, words.roster.absent(absent.length)),
    list,
    more,
  );
}

/** @type {(notes: string[], hasOnlyNames: boolean) => HTMLElement} */
export const drawNotes = (notes, hasOnlyNames) => {
  const list = el(
    "ul",
    { class: "notes-list" },
    hasOnlyNames && el("li", { class: "warns" }, words.roster.noGradebook),
  );
  return el(
    "div",
    {},
    list,
    drawSome(list, notes, (note) => el("li", {}, words.sentence(note))),
  );
};

/**
 * A row that is brought back stays in the list, with its box ticked.
 * @param {HTMLElement} place
 * @param {LeftOut[]} rows
 * @param {Map<number, LeftOut>} kept by their lines
 * @param {() => void} onChange
 */
export function drawLeftOut(place, rows, kept, onChange) {
  const focused = document.activeElement?.getAttribute("data-line");
  const all = [...kept.values(), ...rows.filter(({ line }) => !kept.has(line))];
  const list = el("ul", { class: "entries" });
  const more = drawSome(
    list,
    all.sort((one, other) => one.line - other.line),
    (row) => {
      const { line, text, reason, canBeKept } = row;
      const box = el("input", {
        type: "checkbox",
        checked: kept.has(line),
        "data-line": line,
        "aria-label": words.roster.bringBackLine(line),
      });
      box.addEventListener("change", () => {
        if (box.checked) kept.set(line, row);
        else kept.delete(line);
        onChange();
      });
      return el(
        "li",
        { class: "entry" },
        el("p", {}, text.slice(0, 200), el("small", {}, words.roster.why(line, reason))),
        canBeKept && el("label", { class: "ticked" }, box, words.roster.bringBack),
      );
    },
  );
  place.replaceChildren(
    ...(all.length > 0 ? [el("h3", {}, words.roster.leftOut), list, more] : []),
  );
  /** @type {HTMLElement | null} */ (list.querySelector(`[data-line="${focused}"]`))?.focus();
}

/**
 * Fills the list with the first items, and returns a button for the others.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => Node} draw
 */
function drawSome(list, items, draw) {
  list.append(...items.slice(0, FIRST).map(draw));
  const more = button(words.roster.showAll(items.length), () => {
    for (const item of items.slice(FIRST)) list.append(draw(item));
    more.hidden = true;
  });
  more.hidden = items.length <= FIRST;
  return more;
}
