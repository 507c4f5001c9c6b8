/**
 * @file Builds the Grades screen: the grading, who is late, and the downloads of this term and of
 * earlier ones.
 */

import { button, buttonFor, el, fill } from "../dom.js";
import { change } from "../state.js";
import * as mainWords from "../words.js";
import { createGradebook } from "./gradebook.js";
import { createGrading } from "./grading.js";
import { card, download, fillSections, goTo, heading, labelled } from "./parts.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

/**
 * Builds the Grades screen.
 * @returns {import("./parts.js").View}
 */
export function createGrades() {
  const element = el("div", { class: "view" });
  const section = el("select");
  const grading = createGrading();
  const gradebook = createGradebook(element, section, grading);
  const lateList = el("ul", { class: "late-list" });
  const late = card(words.grades.late, el("p", {}, words.grades.aboutLate), lateList);
  const listing = new Task();
  const termList = el("ul", { class: "entries" });
  const termListing = new Task();
  const terms = card(words.grades.terms, termList, termListing.element);
  terms.hidden = true;
  element.append(
    heading(words.views.grades),
    grading.element,
    el("div", { class: "controls" }, labelled(words.common.section, section)),
    gradebook.element,
    late,
    card(
      words.grades.list,
      el("div", { class: "controls" }, button(words.grades.downloadList, downloadThisTerm)),
      listing.element,
    ),
    terms,
  );
  section.addEventListener("input", () => change({}));
  /** The version of the class at which the earlier terms were last read. */
  let version = "";

  /** Downloads the marks of the section that is chosen, or of everybody. */
  function downloadThisTerm() {
    listing.perform(async () => {
      grading.requireSaved();
      const [, file] = await request("report", { section: section.value || null });
      download("marks.csv", [file]);
      return "";
    });
  }

  /**
   * Returns an earlier term's entry, with the button that downloads its marks.
   * @param {string} term the name of its file
   */
  function drawTerm(term) {
    async function save() {
      const [lateStudents, file] = await request("report", { term }, "");
      download(`${term.replace(/\.db$/, "")}-marks.csv`, [file]);
      return lateStudents.length > 0 ? words.grades.leftOutAsLate(lateStudents) : "";
    }

    return el(
      "li",
      { class: "entry" },
      el("p", {}, term),
      buttonFor(words.grades.downloadTerm, term, () => termListing.perform(save, term)),
    );
  }

  /** Fetches the earlier terms, and lists them. */
  async function readTerms() {
    // If this fails, the class is out of reach too, and the banner says so.
    const [names] = await request("terms").catch(() => [null]);
    if (!names) return;
    terms.hidden = names.length === 0;
    fill(termList, names, () => names.map(drawTerm));
  }

  /** Brings the screen up to date with the class. */
  function render() {
    fillSections(section);
    grading.render();
    gradebook.render();
    const students = (course.grid?.students ?? []).filter(
      ({ sections, marks }) =>
        (!section.value || sections.includes(section.value)) && marks.some(({ isLate }) => isLate),
    );
    late.hidden = students.length === 0;
    fill(lateList, students, () => students.map(drawLateStudent));
    if (course.grid && version !== course.grid.version) {
      version = course.grid.version;
      readTerms();
    }
  }
  return { element, render };
}

/**
 * Returns the entry that lists a student's late marks, and leads to the student.
 * @param {GridRow} student
 */
function drawLateStudent({ name, login, marks }) {
  const titles = marks
    .filter(({ isLate }) => isLate)
    .map(({ mark }) => mainWords.marks.title(mark));
  const open = button(name || login, () => goTo("student", login), "link");
  return el("li", { "data-local": true }, open, `: ${titles.join(", ")}`);
}
