/** @file Runs the steps of a lesson that have no board: ticking the traps, and writing the rule. */

import { byId, el, field, fill, onSubmit } from "./dom.js";
import { letter } from "./format.js";
import { refusalOf } from "./forms.js";
import { answer, typeLine } from "./session.js";
import { state } from "./state.js";
import { keep, stored } from "./storage.js";
import * as words from "./words.js";

/** The step that the ticks and the rule are for. */
let draftStep = "";

/** Shows the form that the lesson's step needs, if any, with what was entered in it so far. */
export function renderSteps() {
  const { ask, status } = state;
  const traps = ask?.traps;
  byId("traps").hidden = !traps;
  byId("write").hidden = ask?.kind !== "write";
  // The ticks stay while a counterexample is played out. They and the rule go with their step.
  const step = status?.lesson ? `${status.lesson.number},${status.lesson.step}` : "";
  if (step && stored.draft && stored.draft.step !== step) keep({ draft: null });
  const hasNewBoxes = traps && fill("trap-boxes", traps, () => drawBoxes(traps.positions));
  if (step !== draftStep || hasNewBoxes) showDraft(step ? stored.draft : null);
  draftStep = step;
}

/**
 * Puts back what was ticked and written before a reload, or else empties both forms.
 * @param {import("./storage.js").Draft | null} draft
 */
function showDraft(draft) {
  for (const box of boxes()) box.checked = draft?.ticks.includes(box.value) ?? false;
  field("rule").value = draft?.rule ?? "";
  byId("rule-error").textContent = "";
}

/** Stores what is ticked and written, so that it outlives a reload. */
function keepDraft() {
  keep({ draft: { step: draftStep, ticks: tickedValues(), rule: field("rule").value } });
}

/** Returns the checkboxes of all the positions. */
function boxes() {
  return [...byId("trap-boxes").querySelectorAll("input")];
}

/** Returns the heaps of each position that is ticked, such as "2 3". */
function tickedValues() {
  return boxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
}

/**
 * Returns a checkbox for each position. With one heap they stand in a line. With more they stand in
 * a grid, whose rows and columns are the sizes of the last two heaps.
 * @param {number[][]} positions
 */
function drawBoxes(positions) {
  const [first] = positions;
  if (first.length === 1) return [el("div", { class: "trap-line" }, ...positions.map(drawBox))];

  const rows = Math.max(...positions.map((heaps) => heaps.at(-2) ?? 0));
  const columns = Math.max(...positions.map((heaps) => heaps.at(-1) ?? 0));
  const grid = el("div", { class: "trap-grid" });
  for (let row = 1; row <= rows; row++) {
    for (let column = 1; column <= columns; column++) {
      const position = positions.find((heaps) => heaps.at(-2) === row && heaps.at(-1) === column);
      grid.append(position ? drawBox(position) : el("span"));
    }
  }
  grid.style.setProperty("--columns", String(columns));

  const letters = first.map((_, heap) => letter(heap));
  return [el("p", { class: "small" }, words.lessons.grid(letters, first.slice(0, -2))), grid];
}

/**
 * Returns the checkbox for one position, labelled with its last two heaps.
 * @param {number[]} heaps
 */
function drawBox(heaps) {
  return el(
    "label",
    {},
    el("input", {
      type: "checkbox",
      value: heaps.join(" "),
      "aria-label": heaps.join(" "),
      "data-sorted": [...heaps].sort().join(),
    }),
    el("span", { "aria-hidden": "true" }, heaps.slice(-2).join(" ")),
  );
}

// 2 3 and 3 2 are one position, so their boxes are ticked together.
byId("trap-boxes").addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  for (const box of boxes())
    if (box.dataset.sorted === target.dataset.sorted) box.checked = target.checked;
  keepDraft();
});
byId("rule").addEventListener("input", keepDraft);
onSubmit("traps", () => {
  answer({ traps: tickedValues().flatMap((heaps) => heaps.split(" ").map(Number)) });
});
onSubmit("write", async () => {
  if (state.ask?.kind !== "write") return;
  byId("rule-error").textContent = await refusalOf(typeLine(field("rule").value));
});
byId("skip").addEventListener("click", () => answer("skip"));
