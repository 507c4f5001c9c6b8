// The list of lessons, and the bar that shows how far one has come.

import { buttonFor, byId, caption, classes, el, fill } from "./dom.js";
import { command } from "./session.js";
import { change, hasPassedLesson, state } from "./state.js";
import * as words from "./words.js";

const MAX_LEVEL = 10;

export function renderLessons() {
  const { status, catalogue } = state;
  if (!status || !catalogue) return;
  const { lesson, exam, bookmarks, passed, skill, isPractising } = status;
  fill("practice", [skill, isPractising], () => drawPractice(status));
  fill("lesson-list", [catalogue.lessons, lesson, bookmarks, passed], () =>
    catalogue.lessons.map((title, index) => drawLesson(index + 1, title, status)),
  );
  if (state.replay !== null) return;
  // While the last step's end is on the screen, the lesson has counted it already.
  const isBetweenSteps = state.ask?.kind === "continue";
  fill("progress", [lesson, exam, isBetweenSteps, isPractising && skill], () => {
    if (isPractising && skill)
      return drawProgress(words.practice.title, words.practice.skill(skill), skill[0], MAX_LEVEL);
    if (exam)
      return drawProgress(
        words.lessons.exam,
        words.lessons.examPosition(exam[0] + 1, exam[1]),
        ...exam,
      );
    if (!lesson) return [];
    const { number, step, steps, won, needed } = lesson;
    const inSteps = isBetweenSteps
      ? words.lessons.stepsDone(step, steps)
      : words.lessons.step(step + 1, steps);
    const place = step < steps ? inSteps : words.lessons.check(won, needed);
    const title = words.lessons.title(number, catalogue.lessons[number - 1]);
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
    el("p", {}, el("b", {}, title), " ", el("span", {}, place)),
    el("progress", { value, max, "aria-label": title }),
  ];
}

/**
 * @param {number} number
 * @param {string} title
 * @param {Status} status
 */
function drawLesson(number, title, { lesson, bookmarks }) {
  const isPassed = hasPassedLesson(number);
  const furthest = new Map(bookmarks).get(number);
  const isThere = lesson?.number === number && lesson.step >= (furthest ?? 0);
  const isBegun = isThere || furthest !== undefined;
  const goOn = () =>
    isThere ? change({ panel: "play" }) : command("lesson", `${number} continue`);
  const start = () => command("lesson", String(number));
  const entry = words.lessons.entry(number);
  const buttons = isBegun
    ? [
        buttonFor(words.lessons.startOver, entry, start),
        buttonFor(words.actions.resume, entry, goOn, "primary"),
      ]
    : [
        isPassed
          ? buttonFor(words.lessons.repeat, entry, start)
          : buttonFor(words.actions.start, entry, start, "primary"),
      ];
  const standing = words.lessons[isPassed ? "passed" : isBegun ? "begun" : "notStarted"];
  return el(
    "li",
    { class: "card entry" },
    el(
      "span",
      { class: classes("badge", isPassed && "done"), "aria-hidden": "true" },
      isPassed ? "✓" : String(number),
    ),
    caption(words.lessons.title(number, title), standing),
    el("span", { class: "buttons" }, ...buttons),
  );
}

/** @param {Status} status */
function drawPractice({ skill, isPractising }) {
  const start = () => (isPractising ? change({ panel: "play" }) : command("practice"));
  return [
    el("span", { class: "badge", "aria-hidden": "true" }, "∞"),
    caption(words.practice.title, skill ? words.practice.skill(skill) : words.practice.about),
    el("span", { class: "buttons" }, buttonFor(words.actions.start, words.practice.entry, start)),
  ];
}

byId("learn").addEventListener("click", () => change({ panel: "lessons" }));
