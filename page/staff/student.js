// One student: their marks to award and revoke, their code, and their history.

import { button, buttonFor, caption, el, fill } from "../dom.js";
import { askFirst } from "../question.js";
import { change, state } from "../state.js";
import * as mainWords from "../words.js";
import {
  card,
  drawHistory,
  fillMenu,
  goTo,
  heading,
  labelled,
  marksInUse,
  showCode,
} from "./parts.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

/** @returns {import("./parts.js").View} */
export function createStudent() {
  const [title, about, marks] = [
    heading(""),
    el("p", { class: "rules" }),
    el("ul", { class: "entries" }),
  ];
  const [exam, past, actions] = [el("select"), el("div"), el("div", { class: "controls" })];
  const [marking, managing, reading] = [new Task(), new Task(), new Task()];
  const otherExam = el(
    "div",
    { class: "controls" },
    labelled(words.student.exam, exam),
    button(words.student.awardExam, () => award(exam.value)),
  );
  const details = el(
    "div",
    { class: "halves" },
    el(
      "div",
      { class: "view" },
      card(words.views.marks, marks, otherExam, marking.element),
      card(words.student.login, actions, managing.element),
    ),
    card(words.student.history, past, reading.element),
  );
  const back = el(
    "div",
    { class: "controls", "data-local": true },
    button(words.student.back, () => goTo("marks")),
  );
  const element = el("div", { class: "view" }, back, title, about, details);
  let [login, name, version] = ["", "", ""];

  /** @param {string} mark */
  const award = (mark) =>
    marking.perform(async () => {
      await request("award", { login, mark });
      return words.student.awarded(mainWords.marks.title(mark));
    }, mark);

  /** @param {string} mark */
  async function revoke(mark) {
    if (!(await confirm(words.student.reallyRevoke(mainWords.marks.title(mark), name)))) return;
    marking.perform(async () => {
      await request("revoke", { login, mark });
      return words.student.revoked(mainWords.marks.title(mark));
    }, mark);
  }

  async function newCode() {
    if (!(await confirm(words.student.reallyReset(name)))) return;
    managing.perform(async () => void showCode(element, (await request("code", { login }))[0]));
  }

  async function remove() {
    if (!(await confirm(words.student.reallyRemove(name)))) return;
    managing.perform(async () => void (await request("remove", { login })));
  }

  /** @param {Question} question */
  function confirm(question) {
    const asked = login;
    return askFirst(question, () => history.state?.course?.login === asked);
  }

  async function readHistory() {
    const asked = login;
    try {
      const [rows] = await request("history", { login });
      if (asked === login) fill(past, rows, () => [drawHistory(rows)]);
      reading.say("");
    } catch (error) {
      reading.fail(error);
    }
    change({});
  }

  /** @type {(mark: string, student: GridRow) => HTMLElement} */
  function drawMark(mark, { marks, awarded }) {
    const label = mainWords.marks.title(mark);
    const standing = awarded.includes(mark) ? "given" : marks.includes(mark) ? "earned" : "lacks";
    return el(
      "li",
      { class: "entry" },
      caption(label, words.student[standing]),
      standing === "earned" && buttonFor(words.student.extend, label, () => award(mark)),
      standing === "lacks"
        ? buttonFor(words.student.award, label, () => award(mark))
        : buttonFor(words.student.revoke, label, () => revoke(mark), "danger"),
    );
  }

  function render() {
    if (login !== history.state.course.login) {
      [login, version] = [history.state.course.login, ""];
      fill(past, null, () => []);
      for (const task of [marking, managing]) task.say("");
    }
    const student = course.grid?.students.find((one) => one.login === login);
    name = student?.name || login;
    title.textContent = name;
    about.textContent = student
      ? [login, ...student.sections].join(", ")
      : course.grid && words.student.gone;
    details.hidden = !student;
    if (!student || !course.grid) return;
    if (version !== course.grid.version) readHistory();
    version = course.grid.version;
    const listed = marksInUse();
    fill(marks, [listed, student], () => listed.map((mark) => drawMark(mark, student)));
    const exams = (state.catalogue?.games ?? []).map((game) => [`exam:${game.name}`, game.title]);
    fillMenu(exam, exams);
    fill(actions, null, () => [
      button(words.student.newCode, newCode),
      state.status?.staff?.role === "instructor" && button(words.student.remove, remove, "danger"),
    ]);
  }
  return { element, render };
}
