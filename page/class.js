// The teacher's Class tab: progress, who needs help, and who has not come.

import { buttonFor, byId, el, field, fill } from "./dom.js";
import { capitalised } from "./format.js";
import { command, follow, succeeds } from "./session.js";
import { change, state } from "./state.js";
import * as words from "./words.js";

const followClass = follow("class");

export function renderClass() {
  const { students, status, catalogue, panel, hidesNames } = state;
  byId("class-tab").hidden = !status?.isTeacher;
  followClass(panel === "class" || Boolean(status?.watched));
  byId("hide-names").setAttribute("aria-pressed", String(hidesNames));
  const everybody = (status?.isTeacher && students) || [];
  renderWatched(everybody.find(({ seen }) => seen?.online && seen.name === status?.watched));
  renderSections(everybody);
  const section = field("section").value;
  const shown = everybody.filter(({ enrolled }) => !section || enrolled?.section === section);
  const onRoster = shown.filter(({ enrolled }) => enrolled);

  const progress = marksToShow(everybody, catalogue?.lessons.length ?? 0).map((mark) =>
    countProgress(mark, onRoster.length > 0 ? onRoster : shown),
  );
  fill("class-progress", progress, () => progress.map(drawMarkCard));
  const rows = shown.flatMap(({ enrolled, seen }) => (seen ? [{ enrolled, seen }] : []));
  fill("class-rows", [rows, hidesNames], () => rows.map(drawStudent));
  byId("class-table").hidden = rows.length === 0;
  byId("class-empty").hidden = rows.length > 0 || students === null;
  const absent = shown.flatMap(({ enrolled }) => (enrolled && !enrolled.came ? [enrolled] : []));
  byId("absent-card").hidden = onRoster.length === 0;
  fill("absent", [absent, hidesNames], () => [
    el("h2", {}, words.teacher.absent(absent.length)),
    !hidesNames &&
      el("ul", { class: "names" }, ...absent.map(({ name, login }) => el("li", {}, name || login))),
  ]);
}

/**
 * Above the board of a student who is being watched, it says what they are doing.
 * @param {Student | undefined} student
 */
function renderWatched(student) {
  const seen = student?.seen;
  byId("watched").hidden = !seen;
  fill("watched", seen, () =>
    seen
      ? [words.teacher.doingFor(capitalised(seen.doing), seen.minutes), drawNeed(seen.need)]
      : [],
  );
}

/** @param {string | undefined} need */
function drawNeed(need) {
  return need && el("span", { class: "need" }, capitalised(need));
}

/** @param {Student[]} students */
function renderSections(students) {
  const sections = [...new Set(students.map(({ enrolled }) => enrolled?.section ?? ""))]
    .filter(Boolean)
    .sort();
  const chosen = field("section").value;
  const options = () =>
    ["", ...sections].map((value) =>
      el("option", { value, selected: value === chosen }, value || words.teacher.allSections),
    );
  fill("section", sections, options);
  byId("section").hidden = sections.length === 0;
}

/**
 * Every lesson, and each exam that somebody has passed or is sitting.
 * @param {Student[]} students
 * @param {number} lessons
 */
function marksToShow(students, lessons) {
  const tried = students.flatMap(({ marks = [], seen }) => [...marks, seen?.on ?? ""]);
  const exams = [...new Set(tried)].filter((mark) => mark.startsWith("exam:")).sort();
  return [...Array.from({ length: lessons }, (_, index) => `lesson${index + 1}`), ...exams];
}

/**
 * @param {string} mark
 * @param {Student[]} students
 */
function countProgress(mark, students) {
  const others = students.filter(({ marks }) => !marks?.includes(mark));
  const working = others.filter(({ seen }) => seen?.on === mark).length;
  return { mark, passed: students.length - others.length, working, total: students.length };
}

/** @param {ReturnType<typeof countProgress>} progress */
function drawMarkCard({ mark, passed, working, total }) {
  const parts = [passed, working, total - passed - working].map((count) => {
    const part = el("i");
    part.style.flexGrow = String(count);
    return part;
  });
  return el(
    "li",
    { class: "card" },
    el("h2", {}, words.marks.title(mark)),
    el(
      "p",
      {},
      el("b", {}, String(passed)),
      words.teacher.ofPassed(total),
      el("span", {}, words.teacher.working(working)),
    ),
    el("div", { class: "bar" }, ...parts),
  );
}

/** @param {{ enrolled: Student["enrolled"], seen: NonNullable<Student["seen"]> }} student */
function drawStudent({ enrolled, seen }) {
  const known = !state.hidesNames && enrolled;
  const title = known ? known.name || known.login : seen.name;
  const others = known ? [known.name && known.login, seen.name].filter(Boolean).join(", ") : "";
  const kick = () => confirm(words.teacher.reallyKick(seen.name)) && command("kick", seen.name);
  const buttons = seen.online
    ? [
        buttonFor(words.teacher.watch, seen.name, () => watchStudent(seen.name)),
        buttonFor(words.teacher.kick, seen.name, kick),
      ]
    : [];
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, title, " ", el("small", {}, others)),
    el("td", { class: "section" }, enrolled ? enrolled.section : words.teacher.guest),
    el("td", {}, capitalised(seen.doing)),
    el("td", { class: "time" }, words.teacher.minutes(seen.minutes)),
    el("td", { class: "needs" }, drawNeed(seen.need)),
    el("td", { class: "acts" }, el("div", { class: "buttons" }, ...buttons)),
  );
}

/** @param {string} name */
async function watchStudent(name) {
  if (await succeeds(command("watch", name))) change({ panel: "play" });
}

byId("section").addEventListener("change", () => change({}));
byId("hide-names").addEventListener("click", () => change({ hidesNames: !state.hidesNames }));
