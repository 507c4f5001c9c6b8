// The grid of students and marks, where a TA finds a student and records a demo.

import { button, buttonFor, classes, el, fill } from "../dom.js";
import { change } from "../state.js";
import * as mainWords from "../words.js";
import { fillEach, fillSections, goTo, heading, labelled, marksInUse } from "./parts.js";
import { drawReadiness } from "./programs.js";
import { course, heldMark, request, Task } from "./requests.js";
import * as words from "./words.js";

/** More rows than this make typing slow on a phone. */
const PAGE = 200;

/** @returns {import("./parts.js").View} */
export function createMarks() {
  const search = el("input", {
    type: "search",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const [section, head, body, foot] = [
    el("select"),
    el("tr"),
    el("tbody"),
    el("div", { class: "controls" }),
  ];
  const table = el("div", { class: "card grid" }, el("table", {}, el("thead", {}, head), body));
  const task = new Task();
  const filters = el(
    "div",
    { class: "controls", "data-local": true },
    labelled(words.marks.search, search),
    labelled(words.common.section, section),
  );
  const element = el(
    "div",
    { class: "view marks" },
    heading(words.views.marks),
    filters,
    table,
    foot,
  );
  let limit = PAGE;
  /** The login in the row where something was last pressed. The outcome stands in that row. */
  let pressedRow = "";
  filters.addEventListener("input", () => {
    limit = PAGE;
    task.say("");
    change({});
  });

  body.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    pressedRow = target.closest("tr")?.querySelector("th")?.dataset.login ?? "";
    change({});
  });

  /** @param {GridRow} student */
  const recordDemo = ({ login, name }) =>
    task.perform(async () => {
      await request("award", { login, mark: "demo" });
      // The button is about to go, and the keyboard keeps its place in the row.
      const pressed = document.activeElement;
      if (pressed?.matches(".demo button"))
        pressed.closest("tr")?.querySelector("button")?.focus({ preventScroll: true });
      return () => {
        const demo = heldMark(login, "demo");
        return demo ? words.marks.recorded(name || login, Boolean(demo.isLate)) : "";
      };
    }, login);

  /** @type {(row: { student: GridRow, marks: string[] }) => Node[]} */
  function drawRow({ student, marks }) {
    const { name, login, sections } = student;
    const drawCell = (/** @type {string} */ mark) => {
      const held = student.marks.find((one) => one.mark === mark);
      if (held) return drawHeld(held);
      if (mark !== "demo") return el("td");
      return el(
        "td",
        { class: "demo" },
        buttonFor(words.marks.demo, name || login, () => recordDemo(student)),
      );
    };
    const more = el("small", {}, [name && login, ...sections].filter(Boolean).join(", "));
    const open = button(name || login, () => goTo("student", login), "link");
    const readiness = el("td", { class: "readiness" }, ...drawReadiness(student, element, task));
    return [
      el("th", { scope: "row", "data-login": login }, open, more),
      ...beforeDemo(marks.map(drawCell), readiness),
    ];
  }

  function render() {
    task.render();
    fillSections(section);
    const [all, marks, wanted] = [
      course.grid?.students,
      marksInUse(),
      plain(search.value).split(/[\s,]+/),
    ];
    const found = (all ?? []).filter(({ name, login, sections }) => {
      const text = plain(`${name} ${login}`);
      return (
        (!section.value || sections.includes(section.value)) &&
        wanted.every((word) => text.includes(word))
      );
    });
    const shown = found.slice(0, limit);
    const titles = [
      words.common.student,
      ...beforeDemo(marks.map(mainWords.marks.title), words.programs.heading),
    ];
    fill(head, titles, () => titles.map((title) => el("th", {}, title)));
    const rows = shown.map((student) => ({ student, marks }));
    fillEach(body, el("tr"), rows, drawRow);
    const row = body.children[shown.findIndex(({ login }) => login === pressedRow)];
    const place = row?.firstElementChild ?? element;
    if (task.element.parentElement !== place) place.append(task.element);
    table.hidden = found.length === 0;
    const showMore = () => {
      limit += 5 * PAGE;
      change({});
    };
    const count = all
      ? words.marks.count(shown.length, found.length, all.length)
      : words.common.working;
    fill(foot, count, () => [
      el("p", { class: "small" }, count),
      shown.length < found.length && button(words.common.more, showMore),
    ]);
  }
  return { element, render };
}

/** @param {HeldMark} held */
function drawHeld(held) {
  const { mark, isLate } = held;
  const attributes = {
    class: classes("has", mark === "demo" && "demo", isLate && "late"),
    "data-mark": mainWords.marks.title(mark),
  };
  return el("td", attributes, words.marks.inBrief(held));
}

/**
 * Puts one more cell before that of the demo, which is the last mark.
 * @template Cell
 * @param {Cell[]} cells
 * @param {Cell} added
 */
function beforeDemo(cells, added) {
  return [...cells.slice(0, -1), added, ...cells.slice(-1)];
}

/**
 * So that `zoe` finds Zoë.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
