// In the Class tab: how each step went, and the rules that students wrote, with no names.

import { button, buttonFor, byId, caption, el, fill } from "../dom.js";
import { command, succeeds } from "../session.js";
import { change } from "../state.js";
import * as mainWords from "../words.js";
import { live } from "./live.js";
import { fillEach } from "./parts.js";
import * as words from "./words.js";

export function renderFindings() {
  const { steps = [], written = [] } = live.findings ?? {};
  const lessons = [...new Set([...steps, ...written].map(({ lesson }) => lesson))].sort();
  // They stay closed until the teacher opens one, as the Class tab may be on the projector.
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
    fillEach(
      stepList,
      entry,
      steps.filter((step) => step.lesson === lesson),
      drawStep,
    );
    fill(heading, answers.length > 0, () =>
      answers.length > 0
        ? [el("h2", {}, mainWords.projector.written), button(words.findings.clear, () => show([]))]
        : [],
    );
    fillEach(answerList, entry, answers, drawAnswer);
  }
}

/** @param {Findings["steps"][0]} figures */
function drawStep({ lesson, step, wrong, answered, commonest }) {
  const putOnBoard = () => command("class", `board ${lesson} ${step}`);
  return [
    caption(
      words.findings.step(step, wrong, answered),
      commonest && words.findings.commonest(commonest.text, commonest.count),
    ),
    commonest && buttonFor(words.findings.board, words.findings.entry(lesson, step), putOnBoard),
  ];
}

/** @param {Findings["written"][0]} answer */
function drawAnswer({ number, text, isShown }) {
  const shown = () =>
    (live.findings?.written ?? []).filter((one) => one.isShown).map((one) => one.number);
  if (!isShown) {
    const putOn = () => show([...shown(), number]);
    return [el("p", { dir: "auto" }, text), buttonFor(words.findings.show, text, putOn)];
  }
  const takeOff = () => show(shown().filter((other) => other !== number));
  return [
    el("p", { class: "chosen" }, el("bdi", {}, text), el("small", {}, words.findings.shown)),
    buttonFor(words.findings.takeOff, text, takeOff),
  ];
}

/** @param {number[]} numbers */
async function show(numbers) {
  if (!(await succeeds(command("class", `show ${numbers.join(" ")}`)))) return;
  for (const answer of live.findings?.written ?? [])
    answer.isShown = numbers.includes(answer.number);
  change({});
}
