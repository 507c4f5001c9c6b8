/**
 * @file Builds the form for the course's saved grading: the marks that count, their weights, and
 * the due time.
 */

import { button, el } from "../dom.js";
import { timeWithZone } from "../format.js";
import { change } from "../state.js";
import * as mainWords from "../words.js";
import { card, examOptions, fieldTime, fillMenu, labelled, marksInUse, timeZone } from "./parts.js";
import { course, Refusal, request, Task } from "./requests.js";
import * as words from "./words.js";

/**
 * Builds the card with the form. Its `requireSaved` throws a `Refusal` while the form has changes
 * that are not saved.
 */
export function createGrading() {
  const dueDate = el("input", { type: "date" });
  const dueTime = el("input", { type: "time" });
  const weights = el("div", { class: "weights" });
  const exam = el("select");
  const standing = el("p", { role: "status" });
  const saving = new Task();
  const element = card(
    words.grading.title,
    el("fieldset", {}, el("legend", {}, words.grading.counts), weights),
    el(
      "div",
      { class: "controls" },
      labelled(words.grading.addExam, exam),
      labelled(words.grading.due, dueDate),
      labelled(words.grading.dueTime(timeZone()), dueTime),
    ),
    el("div", { class: "controls" }, button(words.grading.save, save, "primary"), standing),
    saving.element,
  );

  /** @type {Map<string, { box: HTMLInputElement, weight: HTMLInputElement }>} */
  const marks = new Map();
  /** @type {Grading | null} What the form was last filled from. */
  let loaded = null;
  /** The form's values at that time. */
  let loadedValues = values();

  /** Returns what the form holds: the ticked marks with their weights, and the due time as text. */
  function values() {
    const ticked = [...marks].filter(([, { box }]) => box.checked);
    // A date that is half filled in has no value, which must not pass for no due date. It gives a
    // text that `readDue` refuses.
    const hasDue = dueDate.value !== "" || dueDate.validity.badInput;
    return {
      required: ticked.map(([mark, { weight }]) => [mark, Number(weight.value)]),
      due: hasDue ? `${dueDate.value}T${dueTime.value}` : null,
    };
  }

  /** Returns whether the form has changed since it was filled or saved. */
  function isEdited() {
    return JSON.stringify(values()) !== JSON.stringify(loadedValues);
  }

  /** Throws a `Refusal` if the form has changes that are not saved. */
  function requireSaved() {
    if (isEdited()) throw new Refusal(words.grading.saveFirst);
  }

  /**
   * Fills the form from a grading.
   * @param {Grading} grading
   */
  function load(grading) {
    const required = new Map(grading.required);
    for (const [mark, { box, weight }] of marks) {
      box.checked = required.has(mark);
      weight.value = String(required.get(mark) ?? 1);
    }
    const [date, time] = grading.due === null ? ["", "23:59"] : fieldTime(grading.due).split("T");
    dueDate.value = date;
    dueTime.value = time;
    loaded = grading;
    loadedValues = values();
  }

  /**
   * Returns the due time to save. A minute counts to its end, as it does in a gradebook.
   * @param {string | null} text
   */
  function readDue(text) {
    if (text === null) return null;
    const seconds = new Date(text).getTime() / 1000 + 59;
    const isValidTime = !Number.isNaN(seconds) && seconds > 0;
    const hasFourDigitYear = /^\d{4}-/.test(text);
    if (!isValidTime || !hasFourDigitYear) throw new Refusal(words.grading.wholeDate);
    return seconds;
  }

  /** Saves only what was changed, so that the rest stays as a colleague may have left it. */
  function save() {
    saving.perform(async () => {
      const sent = values();
      const hasNewWeights = JSON.stringify(sent.required) !== JSON.stringify(loadedValues.required);
      await request("grading", {
        required: hasNewWeights ? sent.required : null,
        // A null `due` means no due time, so it cannot also mean that nothing has changed.
        hasNewDue: sent.due !== loadedValues.due,
        due: readDue(sent.due),
      });
      loadedValues = sent;
      return "";
    });
  }

  /**
   * Adds a mark's checkbox and weight to the form, and returns the checkbox.
   * @param {string} mark
   */
  function addMark(mark) {
    const label = mainWords.marks.title(mark);
    const box = el("input", { type: "checkbox" });
    const weight = el("input", {
      type: "number",
      min: 0,
      step: "any",
      value: 1,
      "aria-label": words.grading.weight(label),
    });
    marks.set(mark, { box, weight });
    weights.append(el("div", {}, labelled(label, box), weight));
    return box;
  }

  /**
   * Returns the sentence that says whether the grading is saved.
   * @param {Grid} grid
   */
  function describeStanding({ grading, isGradingSaved }) {
    if (isEdited()) return words.grading.edited;
    if (!isGradingSaved) return words.grading.isDefault;
    return words.grading.saved(grading.due !== null && timeWithZone(grading.due));
  }

  exam.addEventListener("change", () => {
    if (exam.value) addMark(exam.value).checked = true;
    change({});
  });
  // A date that is half typed gives no input event.
  for (const type of ["input", "keyup"]) element.addEventListener(type, () => change({}));

  /** Fills the form from the saved grading, unless it is being edited. */
  function render() {
    const { grid } = course;
    element.hidden = !grid;
    if (!grid) return;
    for (const mark of marksInUse()) {
      if (!marks.has(mark)) addMark(mark);
    }
    if (!isEdited() && JSON.stringify(grid.grading) !== JSON.stringify(loaded)) load(grid.grading);
    for (const { box, weight } of marks.values()) weight.disabled = !box.checked;
    const unlisted = examOptions().filter(([mark]) => !marks.has(mark));
    fillMenu(exam, [["", words.grades.choose], ...unlisted]);
    const text = describeStanding(grid);
    if (standing.textContent !== text) standing.textContent = text;
    standing.classList.toggle("warns", isEdited());
  }
  return { element, render, requireSaved };
}
