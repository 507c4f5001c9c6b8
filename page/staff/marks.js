/** @file Builds the grid of students and marks, where a TA finds a student and records a demo. */

import { button, buttonFor, classes, el, fill } from "../dom.js";
import { change } from "../state.js";
import * as mainWords from "../words.js";
import { fillEach, fillSections, goTo, heading, labelled, marksInUse } from "./parts.js";
import { drawReadiness } from "./programs.js";
import { course, heldMark, request, Task } from "./requests.js";
import * as words from "./words.js";

/** How many rows are drawn at first. More make typing slow on a phone. */
const PAGE = 200;

/**
 * Builds the Marks screen.
 * @returns {import("./parts.js").View}
 */
export function createMarks() {
  const search = el("input", {
    type: "search",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const section = el("select");
  const head = el("tr");
  const body = el("tbody");
  const foot = el("div", { class: "controls" });
  const table = el("div", { class: "card grid" }, el("table", {}, el("thead", {}, head), body));
  const task = new Task();
  const filters = el(
    "div",
    { class: "controls", "data-local": true },
    labelled(words.marks.search, search),
    labelled(words.common.section, section),
  );
  const element = el(
    "div",
    { class: "view marks" },
    heading(words.views.marks),
    filters,
    table,
    foot,
  );
  let limit = PAGE;
  /** The login in the row where something was last pressed. The outcome stands in that row. */
  let pressedRow = "";
  filters.addEventListener("input", () => {
    limit = PAGE;
    task.say("");
    change({});
  });

  body.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    pressedRow = target.closest("tr")?.querySelector("th")?.dataset.login ?? "";
    change({});
  });

  /**
   * Awards a student the mark for their demo, and says so for as long as they have it.
   * @param {GridRow} student
   */
  function recordDemo({ login, name }) {
    task.perform(async () => {
      await request("award", { login, mark: "demo" });
      // The button is about to go, and the keyboard keeps its place in the row.
      const pressed = document.activeElement;
      if (pressed?.matches(".demo button"))
        pressed.closest("tr")?.querySelector("button")?.focus({ preventScroll: true });
      return () => {
        const demo = heldMark(login, "demo");
        return demo ? words.marks.recorded(name || login, Boolean(demo.isLate)) : "";
      };
    }, login);
  }

  /**
   * Returns the cell for one of a student's marks. A demo that they lack gets a button.
   * @param {GridRow} student
   * @param {string} mark
   */
  function drawCell(student, mark) {
    const held = student.marks.find((one) => one.mark === mark);
    if (held) return drawHeld(held);
    if (mark !== "demo") return el("td");
    const name = student.name || student.login;
    return el(
      "td",
      { class: "demo" },
      buttonFor(words.marks.demo, name, () => recordDemo(student)),
    );
  }

  /**
   * Returns the cells of a student's row.
   * @param {{ student: GridRow, marks: string[] }} row
   */
  function drawRow({ student, marks }) {
    const { name, login, sections } = student;
    const more = el("small", {}, [name && login, ...sections].filter(Boolean).join(", "));
    const open = button(name || login, () => goTo("student", login), "link");
    const readiness = el("td", { class: "readiness" }, ...drawReadiness(student, element, task));
    const cells = marks.map((mark) => drawCell(student, mark));
    return [
      el("th", { scope: "row", "data-login": login }, open, more),
      ...beforeDemo(cells, readiness),
    ];
  }

  /**
   * Returns the students who are in the chosen section, and match every word of the search.
   * @param {GridRow[]} students
   */
  function findStudents(students) {
    const wanted = foldForSearch(search.value).split(/[\s,]+/);
    return students.filter(({ name, login, sections }) => {
      if (section.value && !sections.includes(section.value)) return false;
      const text = foldForSearch(`${name} ${login}`);
      return wanted.every((word) => text.includes(word));
    });
  }

  /** Draws five more pages of rows. */
  function showMore() {
    limit += 5 * PAGE;
    change({});
  }

  /** Draws the grid of the students who are found, and their count. */
  function render() {
    task.render();
    fillSections(section);
    const all = course.grid?.students;
    const marks = marksInUse();
    const found = findStudents(all ?? []);
    const listed = found.slice(0, limit);

    const titles = [
      words.common.student,
      ...beforeDemo(marks.map(mainWords.marks.title), words.programs.heading),
    ];
    fill(head, titles, () => titles.map((title) => el("th", {}, title)));
    const rows = listed.map((student) => ({ student, marks }));
    fillEach(body, el("tr"), rows, drawRow);

    // The outcome stands in the row that was pressed, or under the grid if that row is not listed.
    const row = body.children[listed.findIndex(({ login }) => login === pressedRow)];
    const place = row?.firstElementChild ?? element;
    if (task.element.parentElement !== place) place.append(task.element);
    table.hidden = found.length === 0;

    const count = all
      ? words.marks.count(listed.length, found.length, all.length)
      : words.common.working;
    fill(foot, count, () => [
      el("p", { class: "small" }, count),
      listed.length < found.length && button(words.common.more, showMore),
    ]);
  }
  return { element, render };
}

/**
 * Returns the cell for a mark that is on record.
 * @param {HeldMark} held
 */
function drawHeld(held) {
  const { mark, isLate } = held;
  const attributes = {
    class: classes("has", mark === "demo" && "demo", isLate && "late"),
    "data-mark": mainWords.marks.title(mark),
  };
  return el("td", attributes, words.marks.inBrief(held));
}

/**
 * Puts one more cell before that of the demo, which is the last mark.
 * @template Cell
 * @param {Cell[]} cells
 * @param {Cell} added
 */
function beforeDemo(cells, added) {
  return [...cells.slice(0, -1), added, ...cells.slice(-1)];
}

/**
 * Returns the text in lower case and without accents, so that `zoe` finds Zoë.
 * @param {string} text
 */
function foldForSearch(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
