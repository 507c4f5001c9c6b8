// The steps of a lesson that have no board: ticking the traps, and writing the rule.

import { byId, el, field, fill, onSubmit } from "./dom.js";
import { letter } from "./format.js";
import { refusalOf } from "./forms.js";
import { answer, typeLine } from "./session.js";
import { state } from "./state.js";
import { keep, stored } from "./storage.js";
import * as words from "./words.js";

/** The step that the ticks and the rule are for. */
let answered = "";

export function renderSteps() {
  const { ask, status } = state;
  const traps = ask?.traps;
  byId("traps").hidden = !traps;
  byId("write").hidden = ask?.kind !== "write";
  // The ticks stay while a counterexample is played out. They and the rule go with their step.
  const step = status?.lesson ? `${status.lesson.number},${status.lesson.step}` : "";
  if (step && stored.draft && stored.draft.step !== step) keep({ draft: null });
  const hasNewBoxes = traps && fill("trap-boxes", traps, () => drawBoxes(traps.positions));
  if (step !== answered || hasNewBoxes) showDraft(step ? stored.draft : null);
  answered = step;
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

function keepDraft() {
  keep({ draft: { step: answered, ticks: tickedValues(), rule: field("rule").value } });
}

function boxes() {
  return [...byId("trap-boxes").querySelectorAll("input")];
}

/** Returns the heaps of each position that is ticked, such as "2 3". */
function tickedValues() {
  return boxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
}

/** @param {number[][]} positions */
function drawBoxes(positions) {
  const drawBox = (/** @type {number[] | undefined} */ heaps) =>
    heaps &&
    el(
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
  const [first] = positions;
  if (first.length === 1) return [el("div", { class: "trap-line" }, ...positions.map(drawBox))];
  const [rows, columns] = [-2, -1].map((heap) =>
    Math.max(...positions.map((heaps) => heaps.at(heap) ?? 0)),
  );
  const at = (/** @type {number} */ cell) =>
    positions.find(
      (heaps) =>
        heaps.at(-2) === Math.floor(cell / columns) + 1 && heaps.at(-1) === (cell % columns) + 1,
    );
  const grid = el(
    "div",
    { class: "trap-grid" },
    ...Array.from({ length: rows * columns }, (_, cell) => drawBox(at(cell)) ?? el("span")),
  );
  grid.style.setProperty("--columns", String(columns));
  return [
    el(
      "p",
      { class: "small" },
      words.lessons.grid(
        first.map((_, heap) => letter(heap)),
        first.slice(0, -2),
      ),
    ),
    grid,
  ];
}

// 2 3 and 3 2 are one position.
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
