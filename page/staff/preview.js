/**
 * @file Shows whom a roster would enrol or leave out, with the controls that change that for one
 * row.
 */

import { button, el } from "../dom.js";
import * as words from "./words.js";

/** How many rows of a list are drawn until all are asked for. */
const FIRST = 12;
/** The order in which students are listed by status. What needs checking comes first. */
const ORDER = /** @type {const} */ (["changed", "back", "new", "same"]);

/** How a skipped line is listed until the server has described it. */
const SKIPPED = { text: "", reason: words.roster.skipped, canBeKept: true };

/** What a person has said about single rows of a roster. */
export class RowChoices {
  /** @type {Set<number>} The lines that the person has left out. */
  skipped = new Set();
  /** @type {Map<number, LeftOut>} The lines that were brought back, and why they were left out. */
  kept = new Map();
  /** @type {Map<string, string>} For a login of the file, that of the same student in the class. */
  same = new Map();
  /** @type {Set<string>} The lists that are shown whole, and stay so when they are drawn again. */
  expanded = new Set();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Returns the choices as the server takes them. */
  toRequest() {
    const same = [...this.same].map(([login, old]) => ({ old, new: login }));
    return { skip: [...this.skipped], keep: [...this.kept.keys()], same };
  }

  /**
   * Leaves these lines out, even if they had been brought back.
   * @param {number[]} lines
   */
  skip(lines) {
    for (const line of lines) {
      this.skipped.add(line);
      this.kept.delete(line);
    }
    this.onChange();
  }

  /**
   * Brings back a line that the server left out, or leaves it out again. For a line that the person
   * skipped, it only takes the skip back.
   * @type {(row: LeftOut, isBack: boolean) => void}
   */
  bringBack(row, isBack) {
    if (this.skipped.has(row.line)) this.skipped.delete(row.line);
    else if (isBack) this.kept.set(row.line, row);
    else this.kept.delete(row.line);
    this.onChange();
  }

  /**
   * Records which enrolled student a student of the file is.
   * @param {string} login in the file
   * @param {string} old in the class, or "" if the student is not there
   */
  setSame(login, old) {
    if (old) this.same.set(login, old);
    else this.same.delete(login);
    this.onChange();
  }
}

/**
 * Returns the table of the students whom a roster would enrol. Those who may be somebody in the
 * class come first.
 * @type {(plan: ImportPlan, choices: RowChoices) => HTMLElement}
 */
export function drawStudents({ students, absent, leftOut }, choices) {
  const groups = ORDER.map((status) => students.filter((student) => student.status === status));
  const counts = groups
    .filter((group) => group.length > 0)
    .map((group) => `${group.length} ${words.roster.statuses[group[0].status]}`);
  // Skipping a line that lists several students would leave them all out.
  const sharedLines = new Set(
    students
      .filter(({ lines }, index) => lines[0] === students[index - 1]?.lines[0])
      .map(({ lines }) => lines[0]),
  );
  const byStatus = groups.flat();
  const inOrder = [
    ...byStatus.filter(({ sameAs }) => sameAs),
    ...byStatus.filter(({ sameAs }) => !sameAs),
  ];

  const body = el("tbody");
  const more = appendFirst(body, inOrder, choices, "students", (student) => {
    const { name, login, sections, lines, status, changes } = student;
    const standing = [words.roster.statuses[status], changes].filter(Boolean).join(": ");
    return el(
      "tr",
      { class: status },
      ...[name, login, sections.join(", ")].map((cell) => el("td", {}, cell)),
      el("td", {}, standing, drawSameControl(student, absent, choices)),
      el("td", {}, !sharedLines.has(lines[0]) && drawSkip(student, choices)),
    );
  });
  const head = el("tr", {}, ...words.roster.headings.map((heading) => el("th", {}, heading)));
  return el(
    "div",
    {},
    el("h3", {}, words.roster.counted(counts, leftOut.length)),
    el("table", { class: "plan" }, el("thead", {}, head), body),
    more,
  );
}

/**
 * Returns the checkbox that leaves a student out.
 * @type {(student: PlanRow, choices: RowChoices) => HTMLElement}
 */
function drawSkip({ login, lines }, choices) {
  return drawTick(words.roster.skip, words.roster.skipOne(login), false, () => {
    choices.same.delete(login);
    choices.skip(lines);
  });
}

/**
 * Returns the control that says which enrolled student a student of the file is: a tick for one who
 * would be renamed, or a menu for one who would be new. Any other student gets null.
 * @param {PlanRow} student
 * @param {Person[]} absent
 * @param {RowChoices} choices
 */
function drawSameControl({ login, status, sameAs, isInDoubt }, absent, choices) {
  if (sameAs) {
    const label = words.roster.sameAs(sameAs.label);
    return drawTick(label, label, !isInDoubt, (isSame) =>
      choices.setSame(login, isSame ? sameAs.login : ""),
    );
  }
  if (status !== "new" || absent.length === 0) return null;
  const menu = el(
    "select",
    { "aria-label": words.roster.whoIs(login) },
    el("option", { value: "" }, words.roster.somebodyNew),
  );
  // A large class would make millions of options, so a menu is filled only when it is used.
  for (const type of ["pointerdown", "focus"]) {
    menu.addEventListener(type, () => {
      if (menu.length > 1) return;
      for (const { login, label } of absent)
        menu.append(el("option", { value: login }, words.roster.sameAs(label)));
    });
  }
  menu.addEventListener("change", () => choices.setSame(login, menu.value));
  return menu;
}

/**
 * Returns the folded list of the enrolled students whom the roster lacks.
 * @type {(plan: ImportPlan, choices: RowChoices) => HTMLElement}
 */
export function drawAbsent({ absent }, choices) {
  const list = el("ul", { class: "notes-list" });
  const more = appendFirst(list, absent, choices, "absent", ({ label }) => el("li", {}, label));
  return el(
    "details",
    { hidden: absent.length === 0 },
    el("summary", {}, words.roster.absent(absent.length)),
    list,
    more,
  );
}

/**
 * Returns the list of warnings and notes about how the roster was read.
 * @type {(plan: ImportPlan, choices: RowChoices, hasOnlyNames: boolean) => HTMLElement}
 */
export function drawNotes({ notes, accented }, choices, hasOnlyNames) {
  const list = el(
    "ul",
    { class: "notes-list" },
    accented.length > 0 && el("li", { class: "warns" }, words.roster.checkLetters(accented)),
    hasOnlyNames && el("li", { class: "warns" }, words.roster.noGradebook),
  );
  const more = appendFirst(list, notes, choices, "notes", (note) =>
    el("li", {}, words.sentence(note)),
  );
  return el("div", {}, list, more);
}

/**
 * Lists the lines that are left out. One that is brought back stays, with its box ticked.
 * @param {LeftOut[]} rows
 * @param {RowChoices} choices
 */
export function drawLeftOut(rows, choices) {
  // A line that was skipped since the roster could last be read is not among the rows.
  const skipped = [...choices.skipped].map((line) => ({ ...SKIPPED, line }));
  const unlisted = skipped.filter(({ line }) => !rows.some((row) => row.line === line));
  const stillOut = [...unlisted, ...rows].filter(({ line }) => !choices.kept.has(line));
  const all = [...choices.kept.values(), ...stillOut];
  all.sort((one, other) => one.line - other.line);

  const list = el("ul", { class: "entries" });
  const more = appendFirst(list, all, choices, "left out", (row) => {
    const { line, text, reason, canBeKept } = row;
    const name = words.roster.bringBackLine(line);
    const isBack = choices.kept.has(line);
    return el(
      "li",
      { class: "entry" },
      el("p", {}, text.slice(0, 200), el("small", {}, words.roster.why(line, reason))),
      canBeKept &&
        drawTick(words.roster.bringBack, name, isBack, (isTicked) =>
          choices.bringBack(row, isTicked),
        ),
    );
  });
  return all.length > 0 ? [el("h3", {}, words.roster.leftOut), list, more] : [];
}

/**
 * Draws the buttons that get past a line that is refused.
 * @param {RosterRefusal} refusal
 * @param {RowChoices} choices
 */
export function drawRemedies({ lineToSkip, lineToKeep }, choices) {
  const kept = { line: lineToKeep ?? 0, text: "", reason: words.roster.doubted, canBeKept: true };
  return el(
    "div",
    { class: "controls" },
    lineToSkip !== null &&
      button(words.roster.skipLine(lineToSkip), () => choices.skip([lineToSkip])),
    lineToKeep !== null &&
      button(words.roster.keepLine(lineToKeep), () => choices.bringBack(kept, true)),
  );
}

/**
 * Returns a checkbox for one row, inside its label.
 * @param {string} label
 * @param {string} name says which row it is for
 * @param {boolean} isTicked
 * @param {(isTicked: boolean) => void} onChange
 */
function drawTick(label, name, isTicked, onChange) {
  const box = el("input", { type: "checkbox", checked: isTicked, "aria-label": name });
  box.addEventListener("change", () => onChange(box.checked));
  return el("label", { class: "ticked" }, box, label);
}

/**
 * Fills the list with the first items, and returns a button for the others.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {RowChoices} choices
 * @param {string} key tells this list from the others
 * @param {(item: Item) => Node} draw
 */
function appendFirst(list, items, { expanded }, key, draw) {
  const count = expanded.has(key) ? items.length : FIRST;
  for (const item of items.slice(0, count)) list.append(draw(item));
  const more = button(words.roster.showAll(items.length), () => {
    for (const item of items.slice(count)) list.append(draw(item));
    expanded.add(key);
    more.hidden = true;
  });
  more.hidden = items.length <= count;
  return more;
}
