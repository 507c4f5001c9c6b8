// The list of lessons, and the bar that shows how far one has come.

import { button, byId, capitalised, classes, el, fill } from "./dom.js";
import { command } from "./session.js";
import { change, state } from "./state.js";

export function renderLessons() {
  const { status, catalogue } = state;
  if (!status || !catalogue) return;
  const { lesson, exam, bookmark, saved, unsaved } = status;
  fill("lesson-list", [catalogue.lessons, lesson?.number, bookmark, saved, unsaved], () =>
    catalogue.lessons.map((title, index) => drawLesson(index + 1, title, status)),
  );
  if (state.replay !== null) return;
  fill("progress", [lesson, exam], () => {
    if (exam) return drawProgress("Exam", `position ${exam[0] + 1} of ${exam[1]}`, ...exam);
    if (!lesson) return [];
    const { number, step, steps, won, needed } = lesson;
    const place =
      step < steps ? `step ${step + 1} of ${steps}` : `the check: ${won} of ${needed} won`;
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
function drawLesson(number, title, { lesson, bookmark, saved, unsaved }) {
  const isPassed = [...saved, ...unsaved].includes(`lesson${number}`);
  const isBegun = bookmark === number;
  const goOn = () => (lesson?.number === number ? change({ panel: "play" }) : command("lesson"));
  const start = () => command(`lesson ${number}`);
  const buttons = isBegun
    ? [button("Start over", start), button("Continue", goOn, "primary")]
    : [isPassed ? button("Repeat", start) : button("Start", start, "primary")];
  for (const each of buttons)
    each.setAttribute("aria-label", `${each.textContent} lesson ${number}`);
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
