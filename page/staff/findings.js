/**
 * @file Shows in the Class tab how each step went, and the rules that students wrote, with no
 * names.
 */

import { button, buttonFor, byId, caption, el, fill } from "../dom.js";
import { command, succeeds } from "../session.js";
import { change } from "../state.js";
import * as mainWords from "../words.js";
import { live } from "./live.js";
import { fillEach } from "./parts.js";
import * as words from "./words.js";

/** Draws a card for each lesson that has findings, with its steps and its written rules. */
export function renderFindings() {
  const { steps = [], written = [] } = live.findings ?? {};
  const lessons = [...new Set([...steps, ...written].map(({ lesson }) => lesson))].sort();
  // Each card stays closed until the teacher opens it, as the Class tab may be on the projector.
  const wereOpen = [...byId("findings").querySelectorAll("details[open]")].map(({ id }) => id);
  fill("findings", lessons, () =>
    lessons.map((lesson) => {
      const id = `found-${lesson}`;
      return el(
        "details",
        { id, class: "card", open: wereOpen.includes(id) },
        el("summary"),
        el("ul"),
        el("div"),
        el("ul"),
      );
    }),
  );
  const entry = el("li", { class: "entry" });
  for (const lesson of lessons) {
    const [summary, stepList, heading, answerList] = byId(`found-${lesson}`).children;
    const answers = written.filter((answer) => answer.lesson === lesson);
    fill(summary, answers.length, () => [words.findings.title(lesson, answers.length)]);
    const lessonSteps = steps.filter((step) => step.lesson === lesson);
    fillEach(stepList, entry, lessonSteps, drawStep);
    fill(heading, answers.length > 0, () => {
      if (answers.length === 0) return [];
      return [
        el("h2", {}, mainWords.projector.written),
        button(words.findings.clear, () => project([])),
      ];
    });
    fillEach(answerList, entry, answers, drawAnswer);
  }
}

/**
 * Returns a step's figures, and any commonest wrong answer with a button that puts it on the board.
 * @param {Findings["steps"][0]} figures
 */
function drawStep({ lesson, step, wrong, answered, commonest }) {
  const figures = words.findings.step(step, wrong, answered);
  if (!commonest) return [caption(figures, null)];
  return [
    caption(figures, words.findings.commonest(commonest.text, commonest.count)),
    buttonFor(words.findings.board, words.findings.entry(lesson, step), () =>
      command("class", `board ${lesson} ${step}`),
    ),
  ];
}

/**
 * Returns a written rule, with the button that puts it on the projector or takes it off.
 * @param {Findings["written"][0]} answer
 */
function drawAnswer({ number, text, isShown }) {
  if (!isShown) {
    return [
      el("p", { dir: "auto" }, text),
      buttonFor(words.findings.show, text, () => project([...projectedNumbers(), number])),
    ];
  }
  return [
    el("p", { class: "chosen" }, el("bdi", {}, text), el("small", {}, words.findings.shown)),
    buttonFor(words.findings.takeOff, text, () =>
      project(projectedNumbers().filter((other) => other !== number)),
    ),
  ];
}

/** Returns the numbers of the written rules that are on the projector. */
function projectedNumbers() {
  const written = live.findings?.written ?? [];
  return written.filter((answer) => answer.isShown).map((answer) => answer.number);
}

/**
 * Puts the written rules with these numbers on the projector, and takes all others off.
 * @param {number[]} numbers
 */
async function project(numbers) {
  if (!(await succeeds(command("class", `show ${numbers.join(" ")}`)))) return;
  for (const answer of live.findings?.written ?? [])
    answer.isShown = numbers.includes(answer.number);
  change({});
}
