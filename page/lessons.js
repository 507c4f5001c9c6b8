/** @file Draws the list of lessons, and the bar that shows how far a student has come. */

import { buttonFor, byId, caption, classes, el, fill } from "./dom.js";
import { command } from "./session.js";
import { change, hasPassedLesson, state } from "./state.js";
import * as words from "./words.js";

/** The level of practice at which its bar is full. */
const MAX_LEVEL = 10;

/** Draws the Lessons tab, and the progress bar above the board. */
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
    if (isPractising && skill) {
      const [level] = skill;
      return drawProgress(words.practice.title, words.practice.skill(skill), level, MAX_LEVEL);
    }
    if (exam) {
      const [right, total] = exam;
      const place = words.lessons.examPosition(right + 1, total);
      return drawProgress(words.lessons.exam, place, right, total);
    }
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
 * Returns a progress bar, under its title and the student's place in words.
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
 * Returns a lesson's entry, with the buttons that start it or go on with it.
 * @param {number} number
 * @param {string} title
 * @param {Status} status
 */
function drawLesson(number, title, { lesson, bookmarks }) {
  const isPassed = hasPassedLesson(number);
  const furthest = new Map(bookmarks).get(number);
  const isThere = lesson?.number === number && lesson.step >= (furthest ?? 0);
  const isBegun = isThere || furthest !== undefined;

  function start() {
    command("lesson", String(number));
  }

  function resume() {
    if (isThere) change({ panel: "play" });
    else command("lesson", `${number} continue`);
  }

  const entry = words.lessons.entry(number);
  const buttons = el("span", { class: "buttons" });
  if (isBegun) {
    buttons.append(
      buttonFor(words.lessons.startOver, entry, start),
      buttonFor(words.actions.resume, entry, resume, "primary"),
    );
  } else if (isPassed) {
    buttons.append(buttonFor(words.lessons.repeat, entry, start));
  } else {
    buttons.append(buttonFor(words.actions.start, entry, start, "primary"));
  }

  let standing = words.lessons.notStarted;
  if (isPassed) standing = words.lessons.passed;
  else if (isBegun) standing = words.lessons.begun;
  return el(
    "li",
    { class: "card entry" },
    el(
      "span",
      { class: classes("badge", isPassed && "done"), "aria-hidden": "true" },
      isPassed ? "✓" : String(number),
    ),
    caption(words.lessons.title(number, title), standing),
    buttons,
  );
}

/**
 * Returns the parts of the entry for practice.
 * @param {Status} status
 */
function drawPractice({ skill, isPractising }) {
  function start() {
    if (isPractising) change({ panel: "play" });
    else command("practice");
  }

  return [
    el("span", { class: "badge", "aria-hidden": "true" }, "∞"),
    caption(words.practice.title, skill ? words.practice.skill(skill) : words.practice.about),
    el("span", { class: "buttons" }, buttonFor(words.actions.start, words.practice.entry, start)),
  ];
}

byId("learn").addEventListener("click", () => change({ panel: "lessons" }));
