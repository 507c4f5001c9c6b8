/** @file Draws the teacher's Class tab: progress, who needs help, and who has not come. */

import { button, buttonFor, byId, classes, el, fill } from "../dom.js";
import { capitalised } from "../format.js";
import { askFirst } from "../question.js";
import { command, follow, succeeds } from "../session.js";
import { change, state } from "../state.js";
import { SteadyList } from "../steady.js";
import { keep, stored } from "../storage.js";
import * as mainWords from "../words.js";
import { live, minutesSince } from "./live.js";
import { heading, lessonMarks, projectorLink } from "./parts.js";
import { renderFaults } from "./programs.js";
import * as words from "./words.js";

const followClass = follow("class");

const sectionMenu = el("select", {
  id: "section",
  "aria-label": words.common.section,
  "data-local": true,
});
sectionMenu.addEventListener("change", () => {
  keep({ section: sectionMenu.value });
  change({});
});
const coachOff = button(words.teacher.coachOff, () =>
  command("coach", state.status?.isCoachOff ? "on" : "off"),
);
const hideNames = button(words.teacher.hideNames, () => {
  keep({ hidesNames: !stored.hidesNames });
  change({});
});
hideNames.toggleAttribute("data-local");

const tools = [sectionMenu, coachOff, hideNames, projectorLink(words.common.projector, "primary")];
const headings = [
  ...words.teacher.headings,
  el("span", { class: "unseen" }, words.teacher.actions),
];
const head = el("thead", {}, el("tr", {}, ...headings.map((text) => el("th", {}, text))));
byId("class").replaceChildren(
  el(
    "div",
    { class: "heading stacked" },
    heading(words.teacher.title),
    el("div", { class: "class-tools" }, ...tools),
  ),
  el("ul", { id: "class-progress" }),
  el("p", { id: "hidden-guests", class: "small" }),
  el(
    "div",
    { id: "class-table", class: "card" },
    el("table", {}, head, el("tbody", { id: "class-rows" })),
  ),
  el("p", { id: "class-empty", class: "none" }, words.teacher.nobody),
  el("div", { id: "faults", class: "card", hidden: true }),
  el("div", { id: "findings", class: "cards" }),
  el("div", { id: "absent", class: "card" }),
);

/**
 * Somebody who has come to this lab.
 * @typedef {{ enrolled: Student["enrolled"], seen: NonNullable<Student["seen"]> }} Row
 */

const list = new SteadyList(byId("class-rows"), (/** @type {Row} */ { enrolled, seen }) =>
  enrolled ? `login ${enrolled.login}` : seen.names[0],
);

/** The section that the list was last drawn for. */
let listedSection = "";

/** Draws the Class tab, and keeps the class fresh while the tab is open or a student is watched. */
export function renderClass() {
  const { status, panel } = state;
  followClass(panel === "class" || Boolean(status?.watched));
  hideNames.setAttribute("aria-pressed", String(stored.hidesNames));
  coachOff.setAttribute("aria-pressed", String(status?.isCoachOff ?? false));

  const everybody = [...(live.students ?? []), ...(live.absent ?? [])];
  renderSections(everybody);
  const section = sectionMenu.value;
  const listed = everybody.filter((student) => isListed(student, section));
  const guests = everybody.filter(({ enrolled, seen }) => !enrolled && seen);
  const hiddenGuests = guests.filter((guest) => !isListed(guest, section)).length;
  byId("hidden-guests").hidden = !section;
  byId("hidden-guests").textContent = words.teacher.hiddenGuests(hiddenGuests);

  const onRoster = listed.filter(({ enrolled }) => enrolled);
  // The progress counts only the roster's students, or the guests if none of those is listed.
  const counted = onRoster.length > 0 ? onRoster : listed;
  const progress = marksToShow(everybody).map((mark) => countProgress(mark, counted));
  fill("class-progress", progress, () => progress.map(drawMarkCard));
  renderFaults(listed);
  renderRows(listed, section);
  renderAbsent(onRoster);
}

/**
 * Draws the table of those who have come. Its rows keep their places while a pointer is on it.
 * @param {Student[]} students
 * @param {string} section
 */
function renderRows(students, section) {
  const present = students.flatMap(({ enrolled, seen }) => (seen ? [{ enrolled, seen }] : []));
  const mayRearrange = !list.isTouched || present.length === 0 || section !== listedSection;
  const rows = list.arrange(present, mayRearrange);
  listedSection = section;
  const minutes = rows.map(({ item }) => minutesSince(item.seen.since));
  fill("class-rows", [rows, minutes, stored.hidesNames], () => rows.map(drawStudent));
  byId("class-table").hidden = rows.length === 0;
  byId("class-empty").hidden = rows.length > 0 || !live.students;
}

/**
 * Counts the students who have not come, and names them unless names are hidden.
 * @param {Student[]} onRoster
 */
function renderAbsent(onRoster) {
  const { hidesNames } = stored;
  const absent = onRoster.flatMap(({ enrolled, seen }) => (enrolled && !seen ? [enrolled] : []));
  byId("absent").hidden = onRoster.length === 0;
  fill("absent", [absent, hidesNames], () => [
    el("h2", {}, words.teacher.absent(absent.length)),
    !hidesNames &&
      el("ul", { class: "names" }, ...absent.map(({ name, login }) => el("li", {}, name || login))),
  ]);
}

/**
 * Returns whether somebody is in the list of a section. A guest who needs help is in every one.
 * @param {Student} student
 * @param {string} section or "" for all
 */
function isListed({ enrolled, seen }, section) {
  if (!section) return true;
  return enrolled ? enrolled.sections.includes(section) : Boolean(seen?.need);
}

/**
 * Returns the button that takes a name off everything that the hall sees. A default name is
 * nobody's choice, so for a name such as "player-7" there is no button, and the result is false.
 * @param {string} name
 */
export function drawRemoveName(name, label = words.teacher.removeName) {
  if (/^player-\d+$/.test(name)) return false;
  const control = button(label, () => removeName(name), "remove-name");
  control.setAttribute("aria-label", `${words.teacher.removeName} ${name}`);
  return control;
}

/**
 * Asks first, and then bars a name.
 * @param {string} name
 */
async function removeName(name) {
  if (await askFirst(words.teacher.reallyRemove(name))) command("bar", name);
}

/**
 * Returns what to call somebody, and what else they go by. The roster's name and login are left out
 * while names are hidden.
 * @param {Student["enrolled"]} enrolled
 * @param {string[]} chosen the names that they play under
 */
export function namesOf(enrolled, chosen) {
  const real = enrolled && !stored.hidesNames ? [enrolled.name, enrolled.login] : [];
  const [title = words.teacher.unnamed, ...others] = [...real, ...chosen].filter(Boolean);
  return { title, others: others.join(", ") };
}

/**
 * Returns the badge that says why a student needs help, if they do.
 * @param {string | undefined} need
 */
export function drawNeed(need) {
  return need && el("span", { class: "need" }, capitalised(need));
}

/**
 * Fills the menu with the students' sections, or hides it if they have none.
 * @param {Student[]} students
 */
function renderSections(students) {
  const all = students.flatMap(({ enrolled }) => enrolled?.sections ?? []);
  const sections = [...new Set(all)].sort();
  fill(sectionMenu, sections, () =>
    ["", ...sections].map((value) => {
      const label = value || words.common.allSections;
      return el("option", { value, selected: value === stored.section }, label);
    }),
  );
  sectionMenu.hidden = sections.length === 0;
}

/**
 * Returns the marks of every lesson, and of each exam that somebody has passed or is sitting.
 * @param {Student[]} students
 */
function marksToShow(students) {
  const tried = students.flatMap(({ marks = [], seen }) => [...marks, seen?.on ?? ""]);
  const exams = [...new Set(tried)].filter((mark) => mark.startsWith("exam:")).sort();
  return [...lessonMarks(), ...exams];
}

/**
 * Counts how many of the students have passed a mark, and how many others are working on it.
 * @param {string} mark
 * @param {Student[]} students
 */
function countProgress(mark, students) {
  const others = students.filter(({ marks }) => !marks?.includes(mark));
  const working = others.filter(({ seen }) => seen?.on === mark).length;
  return { mark, passed: students.length - others.length, working, total: students.length };
}

/**
 * Returns the card with the class's progress towards one mark, in figures and as a bar.
 * @param {ReturnType<typeof countProgress>} progress
 */
function drawMarkCard({ mark, passed, working, total }) {
  const parts = [passed, working, total - passed - working].map((count) => {
    const part = el("i");
    part.style.flexGrow = String(count);
    return part;
  });
  return el(
    "li",
    { class: "card" },
    el("h2", {}, mainWords.marks.title(mark)),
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

/**
 * Returns a student's row: who they are, what they are doing, and the teacher's buttons.
 * @param {{ item: Row, isGone: boolean }} slot
 */
function drawStudent({ item: { enrolled, seen }, isGone }) {
  const [name] = seen.names;
  const { title, others } = namesOf(enrolled, seen.names);
  const isOnline = seen.presence !== "gone";
  const hasSeveralNames = seen.names.length > 1;
  const buttons = [
    ...seen.names.map((one) =>
      drawRemoveName(one, hasSeveralNames ? words.teacher.remove(one) : words.teacher.removeName),
    ),
    isOnline && buttonFor(words.teacher.watch, name, () => watchStudent(name)),
    isOnline && buttonFor(words.teacher.kick, name, () => kickStudent(name)),
  ];
  return el(
    "tr",
    { class: classes(seen.presence, isGone && "gap") },
    el("th", { scope: "row" }, title, " ", el("small", {}, others)),
    el("td", { class: "section" }, enrolled ? enrolled.sections.join(", ") : words.teacher.guest),
    el("td", {}, capitalised(seen.doing)),
    el("td", { class: "time" }, words.teacher.minutes(minutesSince(seen.since))),
    el("td", { class: "needs" }, drawNeed(seen.need)),
    el("td", { class: "acts" }, el("div", { class: "buttons" }, ...buttons)),
  );
}

/**
 * Puts a student's game on the teacher's board, and shows the board.
 * @param {string} name
 */
async function watchStudent(name) {
  if (await succeeds(command("watch", name))) change({ panel: "play" });
}

/**
 * Asks first, and then kicks a student.
 * @param {string} name
 */
async function kickStudent(name) {
  if (await askFirst(words.teacher.reallyKick(name))) command("kick", name);
}
