/**
 * @file Runs the Course tab. Its views are built when staff log in, and all go when they log out.
 */

import { button, byId, el } from "../dom.js";
import { state } from "../state.js";
import { createGrades } from "./grades.js";
import { createMarks } from "./marks.js";
import { createStaff } from "./members.js";
import { goTo } from "./parts.js";
import { forgetClass, readClass } from "./requests.js";
import { createRoster } from "./roster.js";
import { createStart } from "./start.js";
import { createStudent } from "./student.js";
import * as words from "./words.js";

/** How often the class is read while the tab is open, in milliseconds. */
const READ_INTERVAL = 3000;

/** What each role is offered, beginning with what it sees first. */
const VIEWS = {
  ta: { marks: createMarks, student: createStudent, start: createStart },
  instructor: {
    start: createStart,
    roster: createRoster,
    marks: createMarks,
    student: createStudent,
    grades: createGrades,
    staff: createStaff,
  },
};

/** @type {{ name: string, view: import("./parts.js").View, tab: HTMLElement }[]} */
let views = [];
/** The member of staff for whom the views were built, as JSON. */
let owner = "";
/** Whether the tab was open and online at the last drawing. */
let wasShown = false;

/** Draws the view that the browser's history names, or else the first one. */
export function renderCourse() {
  const staff = state.status?.staff ?? null;
  if (owner !== JSON.stringify(staff)) build(staff);
  const isShown = staff !== null && state.panel === "course";
  if (isShown && state.isOnline && !wasShown) readClass();
  wasShown = isShown && state.isOnline;
  if (!isShown) return;
  const current = views.find(({ name }) => name === history.state?.course?.view) ?? views[0];
  // One student's screen has no tab of its own, and counts as a part of Marks.
  const currentTab = current.name === "student" ? "marks" : current.name;
  for (const { name, view, tab } of views) {
    view.element.hidden = view !== current.view;
    tab.setAttribute("aria-current", name === currentTab ? "page" : "false");
  }
  current.view.render();
}

/**
 * Builds the views of this member of staff in place of the old ones, or none for null.
 * @param {StaffMember | null} staff
 */
function build(staff) {
  owner = JSON.stringify(staff);
  forgetClass();
  views = Object.entries(staff ? VIEWS[staff.role] : {}).map(([name, create]) => ({
    name,
    view: create(),
    tab: button(words.views[name], () => goTo(name)),
  }));
  const tabs = views.filter(({ name }) => name !== "student").map(({ tab }) => tab);
  const nav = el("nav", { "aria-label": words.common.parts, "data-local": true }, ...tabs);
  byId("course").replaceChildren(nav, ...views.map(({ view }) => view.element));
}

// A file that is dropped beside its place would otherwise replace the page.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (state.panel === "course" && event.dataTransfer?.types.includes("Files"))
      event.preventDefault();
  });
}
setInterval(() => {
  if (wasShown && !document.hidden) readClass();
}, READ_INTERVAL);
