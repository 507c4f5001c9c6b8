// The teacher's Class tab: progress, who needs help, and who has not come.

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

/** @typedef {{ enrolled: Student["enrolled"], seen: NonNullable<Student["seen"]> }} Row */
const list = new SteadyList(byId("class-rows"), (/** @type {Row} */ { enrolled, seen }) =>
  enrolled ? `login ${enrolled.login}` : seen.names[0],
);

/** The section that the list has. */
let listed = "";

export function renderClass() {
  const { status, panel } = state;
  const { hidesNames } = stored;
  followClass(panel === "class" || Boolean(status?.watched));
  hideNames.setAttribute("aria-pressed", String(hidesNames));
  coachOff.setAttribute("aria-pressed", String(status?.isCoachOff ?? false));
  const everybody = [...(live.students ?? []), ...(live.absent ?? [])];
  renderSections(everybody);
  const section = sectionMenu.value;
  const shown = everybody.filter((student) => isListed(student, section));
  const guests = everybody.filter(({ enrolled, seen }) => !enrolled && seen);
  const hiddenGuests = guests.filter((guest) => !isListed(guest, section)).length;
  byId("hidden-guests").hidden = !section;
  byId("hidden-guests").textContent = words.teacher.hiddenGuests(hiddenGuests);
  const onRoster = shown.filter(({ enrolled }) => enrolled);

  const progress = marksToShow(everybody).map((mark) =>
    countProgress(mark, onRoster.length > 0 ? onRoster : shown),
  );
  fill("class-progress", progress, () => progress.map(drawMarkCard));
  renderFaults(shown);
  const come = shown.flatMap(({ enrolled, seen }) => (seen ? [{ enrolled, seen }] : []));
  const rows = list.arrange(come, !list.isTouched || come.length === 0 || section !== listed);
  listed = section;
  const minutes = rows.map(({ item }) => minutesSince(item.seen.since));
  fill("class-rows", [rows, minutes, hidesNames], () => rows.map(drawStudent));
  byId("class-table").hidden = rows.length === 0;
  byId("class-empty").hidden = rows.length > 0 || !live.students;
  const absent = shown.flatMap(({ enrolled, seen }) => (enrolled && !seen ? [enrolled] : []));
  byId("absent").hidden = onRoster.length === 0;
  fill("absent", [absent, hidesNames], () => [
    el("h2", {}, words.teacher.absent(absent.length)),
    !hidesNames &&
      el("ul", { class: "names" }, ...absent.map(({ name, login }) => el("li", {}, name || login))),
  ]);
}

/**
 * Whether the list of this section has somebody. A guest who needs help may be in any section.
 * @param {Student} student
 * @param {string} section or "" for all
 */
function isListed({ enrolled, seen }, section) {
  if (!section) return true;
  return enrolled ? enrolled.sections.includes(section) : Boolean(seen?.need);
}

/**
 * Takes a name off everything that the hall sees. A default name is nobody's choice, so it gets no button.
 * @param {string} name
 */
export function drawRemoveName(name, label = words.teacher.removeName) {
  const remove = async () =>
    (await askFirst(words.teacher.reallyRemove(name))) && command("bar", name);
  const control = button(label, remove, "remove-name");
  control.setAttribute("aria-label", `${words.teacher.removeName} ${name}`);
  return !/^player-\d+$/.test(name) && control;
}

/**
 * What to call somebody, and what else they go by.
 * @param {Student["enrolled"]} enrolled
 * @param {string[]} chosen
 */
export function namesOf(enrolled, chosen) {
  const real = enrolled && !stored.hidesNames ? [enrolled.name, enrolled.login] : [];
  const [title = words.teacher.unnamed, ...others] = [...real, ...chosen].filter(Boolean);
  return [title, others.join(", ")];
}

/** @param {string | undefined} need */
export function drawNeed(need) {
  return need && el("span", { class: "need" }, capitalised(need));
}

/** @param {Student[]} students */
function renderSections(students) {
  const sections = [
    ...new Set(students.flatMap(({ enrolled }) => enrolled?.sections ?? [])),
  ].sort();
  const options = () =>
    ["", ...sections].map((value) =>
      el(
        "option",
        { value, selected: value === stored.section },
        value || words.common.allSections,
      ),
    );
  fill(sectionMenu, sections, options);
  sectionMenu.hidden = sections.length === 0;
}

/**
 * Every lesson, and each exam that somebody has passed or is sitting.
 * @param {Student[]} students
 */
function marksToShow(students) {
  const tried = students.flatMap(({ marks = [], seen }) => [...marks, seen?.on ?? ""]);
  const exams = [...new Set(tried)].filter((mark) => mark.startsWith("exam:")).sort();
  return [...lessonMarks(), ...exams];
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

/** @param {{ item: Row, isGone: boolean }} slot */
function drawStudent({ item: { enrolled, seen }, isGone }) {
  const [name] = seen.names;
  const [title, others] = namesOf(enrolled, seen.names);
  const kick = async () =>
    (await askFirst(words.teacher.reallyKick(name))) && command("kick", name);
  const isOnline = seen.presence !== "gone";
  const removeLabel = (/** @type {string} */ which) =>
    seen.names.length > 1 ? words.teacher.remove(which) : undefined;
  const buttons = [
    ...seen.names.map((one) => drawRemoveName(one, removeLabel(one))),
    isOnline && buttonFor(words.teacher.watch, name, () => watchStudent(name)),
    isOnline && buttonFor(words.teacher.kick, name, kick),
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

/** @param {string} name */
async function watchStudent(name) {
  if (await succeeds(command("watch", name))) change({ panel: "play" });
}
