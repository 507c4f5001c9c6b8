/** @file Shows staff the checks that students have run on their own programs. */

import { buttonFor, byId, el, fill } from "../dom.js";
import { drawResult, summaryText } from "../program.js";
import { showDialog } from "./parts.js";
import { request } from "./requests.js";
import * as words from "./words.js";

/** The exam whose pass answers the assignment's question about a smarter computer. */
const EXAM = "exam:classic";

/**
 * Draws what a TA wants to know at a demo. Pressing the result opens all of it.
 * @param {GridRow} student
 * @param {HTMLElement} view
 * @param {import("./requests.js").Task} task
 */
export function drawReadiness({ name, login, marks, program }, view, task) {
  function open() {
    task.perform(async () => {
      const [result] = await request("program", { login });
      if (!result) return words.programs.none;
      const title = words.programs.of(name || login);
      showDialog(view, title, "shown-result", [
        ...drawResult(result),
        el("p", { class: "small" }, words.programs.ownComputer),
      ]);
    }, `program of ${login}`);
  }

  const hasExam = marks.some(({ mark }) => mark === EXAM);
  return [
    program
      ? buttonFor(summaryText(program), words.programs.of(name || login), open, "link")
      : el("span", {}, words.programs.none),
    el("small", {}, words.programs.exam(EXAM, hasExam)),
  ];
}

/**
 * Shows how many of these students fail each check, with the commonest first.
 * @param {Student[]} students
 */
export function renderFaults(students) {
  const checked = students.filter(({ faults }) => faults);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const fault of checked.flatMap(({ faults = [] }) => faults))
    counts.set(fault, (counts.get(fault) ?? 0) + 1);
  const rows = [...counts].sort(
    ([fault, count], [other, otherCount]) => otherCount - count || fault.localeCompare(other),
  );
  byId("faults").hidden = checked.length === 0;
  fill("faults", [checked.length, rows], () => [
    el("h2", {}, words.programs.title),
    el("p", {}, words.programs.checked(checked.length, rows.length > 0)),
    el(
      "ul",
      {},
      ...rows.map(([fault, count]) => el("li", {}, words.programs.failing(fault, count))),
    ),
  ]);
}
