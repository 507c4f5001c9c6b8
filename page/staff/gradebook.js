/** @file Fills in a gradebook's export, and shows each student's score before the download. */

import { button, el, fill } from "../dom.js";
import * as mainWords from "../words.js";
import { card, download, encodingMenu, filePicker, fillMenu, labelled } from "./parts.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

/**
 * Builds the card that takes an export and gives it back filled in.
 * @param {HTMLElement} view on which a file may be dropped
 * @param {HTMLSelectElement} section
 * @param {ReturnType<typeof import("./grading.js").createGrading>} grading
 */
export function createGradebook(view, section, grading) {
  const filling = new Task();
  const saving = new Task();
  const title = el("select");
  const encoding = encodingMenu();
  const points = el("input", {
    type: "number",
    min: 0,
    step: "any",
    placeholder: words.grades.exported,
  });
  const zeros = el("input", { type: "checkbox" });
  const lower = el("input", { type: "checkbox" });
  const preview = el("div", { class: "view" });
  const decision = el("div", { class: "controls" });
  const picker = filePicker(view, words.grades.drop, (name, bytes) => {
    fileName = name;
    file = bytes;
    lower.checked = false;
    fillMenu(title, []);
    fillAgain();
  });
  const options = el(
    "div",
    { class: "view" },
    el(
      "div",
      { class: "controls" },
      labelled(words.grades.assignment, title),
      labelled(words.grades.points, points),
      labelled(words.common.encoding, encoding),
    ),
    labelled(words.grades.zeros, zeros),
    labelled(words.grades.lower, lower),
  );
  const element = card(
    words.grades.gradebook,
    el("p", {}, words.grades.how),
    picker.element,
    options,
    filling.element,
    preview,
    decision,
    saving.element,
  );

  /** @type {ArrayBuffer | null} */
  let file = null;
  let fileName = "";
  let isFilled = false;
  /** The version of the class that was last looked at, and the marks and the grading in it. */
  let version = "";
  let knownMarks = "";

  /**
   * Asks the server to fill in the export, as the controls stand.
   * @param {ArrayBuffer} bytes
   */
  function requestGrades(bytes) {
    const choices = {
      title: title.value,
      section: section.value || null,
      points: points.value ? Number(points.value) : null,
      zeros: zeros.checked,
      lower: lower.checked,
      encoding: encoding.value || null,
    };
    return request("grades", choices, bytes);
  }

  /**
   * Shows the scores in an answer, or hides the old ones while there is none.
   * @param {[Grades, Blob] | null} answer
   */
  function show(answer) {
    const { titles, rows, remarks = [] } = answer?.[0] ?? {};
    isFilled = rows !== undefined;
    if (titles) offerTitles(titles);
    preview.classList.toggle("invisible", !isFilled);
    if (!answer) return;
    fill(preview, [rows, remarks], () => [
      rows && drawTable(rows),
      el("ul", { class: "notes-list" }, ...remarks.map(drawRemark)),
    ]);
  }

  /**
   * Fills the menu of assignments. The server offers titles after one was chosen only if several
   * assignments have that name. Their whole headings then replace the chosen name in the menu.
   * @param {string[]} offered
   */
  function offerTitles(offered) {
    const chosen = title.value;
    const listed = [...title.options].map(({ value }) => value);
    const others = chosen ? listed.filter((one) => one !== "" && one !== chosen) : [];
    const titles = [...new Set([...offered, ...others])].filter((one) => one !== chosen);
    fillMenu(title, [["", words.grades.choose], ...titles.map((one) => [one, one])]);
    filling.say(chosen ? words.grades.shared : words.grades.chooseOne);
  }

  /** Has the export filled in again for the preview, after a control has changed. */
  function fillAgain() {
    saving.say("");
    if (file) filling.follow(requestGrades(file), show);
  }

  /** Fills the export once more, as marks may have changed in the last seconds, and saves it. */
  function save() {
    saving.perform(async () => {
      if (!file) return "";
      grading.requireSaved();
      const answer = await requestGrades(file);
      show(answer);
      download(`grades${fileName.match(/\.\w+$/)?.[0] ?? ".csv"}`, [answer[1]]);
      return words.grades.downloaded;
    });
  }

  /** Brings the table up to date if a mark or the grading has changed. */
  function followMarks() {
    const { grid } = course;
    if (!grid || grid.version === version) return;
    version = grid.version;
    const byStudent = grid.students.map((student) => [student.login, student.marks]);
    const marks = JSON.stringify([grid.grading, byStudent]);
    if (marks === knownMarks) return;
    knownMarks = marks;
    saving.say("");
    if (file) filling.followQuietly(requestGrades(file), show);
  }

  for (const control of [options, section]) control.addEventListener("input", fillAgain);

  /** Brings the card up to date, and offers the download once the export is filled in. */
  function render() {
    followMarks();
    options.hidden = file === null;
    fill(decision, isFilled, () => [isFilled && button(words.grades.download, save, "primary")]);
  }
  return { element, render };
}

/**
 * Returns the table of each student's score.
 * @param {GradeRow[]} rows
 */
function drawTable(rows) {
  const headings = words.grades.headings.map((text) => el("th", {}, text));
  return el(
    "div",
    { class: "scores", tabindex: 0, role: "group", "aria-label": words.grades.table },
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, ...headings)),
      el("tbody", {}, ...rows.map(drawRow)),
    ),
  );
}

/**
 * Returns a student's row: their marks, their score, their old grade, and what the file does.
 * @param {GradeRow} row
 */
function drawRow({ name, login, marks, score, oldGrade, outcome }) {
  const list = marks.map(
    (held) => `${mainWords.marks.title(held.mark)} ${words.marks.inBrief(held)}`,
  );
  const [, , scoreHeading, oldHeading] = words.grades.headings;
  const isRoutine = ["written", "noMarks"].includes(outcome);
  return el(
    "tr",
    { class: !isRoutine && "changed" },
    el("th", { scope: "row" }, name || login),
    el("td", {}, list.join(", ") || words.grades.noMarks),
    el("td", { "data-heading": scoreHeading }, String(score)),
    el("td", { "data-heading": oldHeading }, oldGrade || "–"),
    el("td", {}, words.grades.outcomes[outcome]),
  );
}

/**
 * Returns the entry for something that the server says about the file.
 * @param {{ text: string, isWarning: boolean }} remark
 */
function drawRemark({ text, isWarning }) {
  return el("li", { class: isWarning && "warns" }, words.sentence(text));
}
