/** @file Runs the dialog that awards a mark with a score, a note and a date, or changes those. */

import { button, el } from "../dom.js";
import * as mainWords from "../words.js";
import { COURSEWORK, fieldTime, labelled, openDialog, timeZone } from "./parts.js";
import { heldMark, request, Task } from "./requests.js";
import * as words from "./words.js";

/**
 * Opens the dialog in which staff give a mark a score and a note.
 * @param {HTMLElement} view
 * @param {GridRow} student
 * @param {string} mark
 */
export function askForScore(view, { name, login }, mark) {
  const held = heldMark(login, mark);
  // A field for numbers would silently drop a decimal comma.
  const number = { inputmode: "decimal", autocomplete: "off" };
  const points = el("input", { ...number, value: held?.score?.[0] });
  const outOf = el("input", { ...number, value: held?.score?.[1] ?? 10 });
  const note = el("input", { maxlength: 300, autocomplete: "off", value: held?.note });
  const date = el("input", { type: "datetime-local", value: held?.date && fieldTime(held.date) });
  const canBeLate = COURSEWORK.includes(mark);
  const saving = new Task();
  const title = words.score.title(mainWords.marks.title(mark), name || login);
  const form = el(
    "form",
    { class: "view" },
    el(
      "div",
      { class: "controls" },
      labelled(words.score.points, points),
      labelled(words.score.outOf, outOf),
    ),
    el("p", { class: "small" }, words.score.whole),
    labelled(words.score.note, note),
    canBeLate && labelled(words.score.date, date),
    el("p", { class: "small" }, canBeLate ? words.score.zone(timeZone()) : words.score.neverLate),
    saving.element,
    el(
      "div",
      { class: "dialog-end" },
      el(
        "span",
        { "data-local": true },
        button(words.score.cancel, () => dialog.close()),
      ),
      el("button", { class: "primary" }, words.score.save),
    ),
  );
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { class: "score", "aria-label": title }, el("h2", {}, title), form);

  /** Returns only what was changed, so that the rest stays as a colleague may have left it. */
  function changes() {
    // An empty score means the whole mark.
    const score = points.value.trim() ? `${points.value}/${outOf.value}` : "1/1";
    return {
      score: isChanged(points) || isChanged(outOf) ? score : null,
      note: isChanged(note) ? note.value : null,
      date: isChanged(date) && date.value ? new Date(date.value).getTime() / 1000 : null,
    };
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    saving.perform(async () => {
      await request("award", { login, mark, isRegrade: held !== undefined, ...changes() });
      dialog.close();
      return "";
    });
  });
  openDialog(view, dialog);
}

/**
 * Returns whether a field holds something else than it was opened with.
 * @param {HTMLInputElement} input
 */
function isChanged(input) {
  return input.value !== input.defaultValue;
}
