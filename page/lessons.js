// The list of lessons, and the bar that shows how far one has come.

import { buttonFor, byId, classes, el, fill } from "./dom.js";
import { capitalised } from "./format.js";
import { command } from "./session.js";
import { change, hasPassedLesson, state } from "./state.js";

export function renderLessons() {
  const { status, catalogue } = state;
  if (!status || !catalogue) return;
  const { lesson, exam, bookmark, saved, unsaved } = status;
  fill("lesson-list", [catalogue.lessons, lesson?.number, bookmark, saved, unsaved], () =>
    catalogue.lessons.map((title, index) => drawLesson(index + 1, title, status)),
  );
  if (state.replay !== null) return;
  // While the last step's end is on the screen, the lesson has counted it already.
  const isBetweenSteps = state.ask?.kind === "continue";
  fill("progress", [lesson, exam, isBetweenSteps], () => {
    if (exam) return drawProgress("Exam", `position ${exam[0] + 1} of ${exam[1]}`, ...exam);
    if (!lesson) return [];
    const { number, step, steps, won, needed } = lesson;
    const inSteps = isBetweenSteps
      ? `${step} of ${steps} steps done`
      : `step ${step + 1} of ${steps}`;
    const place = step < steps ? inSteps : `the check: ${won} of ${needed} won`;
    const title = `Lesson ${number}: ${catalogue.lessons[number - 1]}`;
    return drawProgress(title, place, step + won, steps + needed);
  });
}

/**
 * @param {string} title
 * @param {string} place
 * @param {number} value
 * @param {number} max
 */
function drawProgress(title, place, value, max) {
  return [
    el("p", {}, el("b", {}, title), " ", el("span", {}, capitalised(place))),
    el("progress", { value, max, "aria-label": title }),
  ];
}

/**
 * @param {number} number
 * @param {string} title
 * @param {Status} status
 */
function drawLesson(number, title, { lesson, bookmark }) {
  const isPassed = hasPassedLesson(number);
  const isBegun = bookmark === number;
  const goOn = () => (lesson?.number === number ? change({ panel: "play" }) : command("lesson"));
  const start = () => command(`lesson ${number}`);
  const entry = `lesson ${number}`;
  const buttons = isBegun
    ? [buttonFor("Start over", entry, start), buttonFor("Continue", entry, goOn, "primary")]
    : [isPassed ? buttonFor("Repeat", entry, start) : buttonFor("Start", entry, start, "primary")];
  const standing = isPassed ? "Passed" : isBegun ? "In progress" : "Not started";
  return el(
    "li",
    { class: "card entry" },
    el(
      "span",
      { class: classes("badge", isPassed && "done"), "aria-hidden": "true" },
      isPassed ? "✓" : String(number),
    ),
    el("p", {}, el("b", {}, `Lesson ${number}: ${title}`), " ", el("small", {}, standing)),
    el("span", { class: "buttons" }, ...buttons),
  );
}

byId("learn").addEventListener("click", () => change({ panel: "lessons" }));
