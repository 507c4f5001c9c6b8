/**
 * @file Builds the screen of one student: their marks to change, the verdicts on their hand-in,
 * their code and their history.
 */

import { button, buttonFor, caption, el, fill } from "../dom.js";
import { timeWithZone } from "../format.js";
import { detailsOf } from "../marks.js";
import { drawHandIn } from "../program.js";
import { askFirst } from "../question.js";
import { change, state } from "../state.js";
import * as mainWords from "../words.js";
import {
  card,
  drawHistory,
  examOptions,
  fillMenu,
  goTo,
  heading,
  labelled,
  marksInUse,
  showCode,
} from "./parts.js";
import { course, heldMark, request, Task } from "./requests.js";
import { askForScore } from "./score.js";
import * as words from "./words.js";

/**
 * Builds the screen, which shows whichever student the browser's history names.
 * @returns {import("./parts.js").View}
 */
export function createStudent() {
  const title = heading("");
  const about = el("p", { class: "rules" });
  const marks = el("ul", { class: "entries" });
  const exam = el("select");
  const past = el("div");
  const actions = el("div", { class: "controls" });
  const marking = new Task();
  const managing = new Task();
  const reading = new Task();
  const otherExam = el(
    "div",
    { class: "controls" },
    labelled(words.student.exam, exam),
    button(words.student.awardExam, () => award(exam.value)),
  );
  const verdicts = el("div");
  const handIn = card(words.student.handIn, verdicts);
  const details = el(
    "div",
    { class: "halves" },
    el(
      "div",
      { class: "view" },
      card(words.views.marks, marks, otherExam, marking.element),
      handIn,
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
  let login = "";
  let name = "";
  /** The version of the class at which the student's details were last read. */
  let version = "";

  /**
   * Awards a mark, and says so for as long as the student has it.
   * @param {string} mark
   */
  function award(mark) {
    marking.perform(async () => {
      await request("award", { login, mark });
      return () =>
        heldMark(login, mark) ? words.student.awarded(mainWords.marks.title(mark)) : "";
    }, mark);
  }

  /**
   * Gives a mark an extension, so that it counts though it is late, or takes that back.
   * @param {string} mark
   * @param {boolean} isExtended
   */
  function setExtension(mark, isExtended) {
    marking.perform(async () => {
      await request("extend", { login, mark, isExtended });
    }, mark);
  }

  /**
   * Asks first, and then revokes a mark.
   * @param {string} mark
   */
  async function revoke(mark) {
    if (!(await confirm(words.student.reallyRevoke(mainWords.marks.title(mark), name)))) return;
    marking.perform(async () => {
      await request("revoke", { login, mark });
      return () =>
        heldMark(login, mark) ? "" : words.student.revoked(mainWords.marks.title(mark));
    }, mark);
  }

  /** Asks first, and then issues a new code and shows it. */
  async function newCode() {
    if (!(await confirm(words.student.reallyReset(name)))) return;
    managing.perform(async () => {
      const [code] = await request("code", { login });
      showCode(element, code);
    });
  }

  /** Asks first, and then removes the student from the class. */
  async function remove() {
    if (!(await confirm(words.student.reallyRemove(name)))) return;
    managing.perform(async () => {
      await request("remove", { login });
    });
  }

  /**
   * Asks a question, which is withdrawn if the screen stops showing this student.
   * @param {Question} question
   */
  function confirm(question) {
    const asked = login;
    return askFirst(question, () => history.state?.course?.login === asked);
  }

  /** Reads what the grid does not have: the history, and the verdicts on a hand-in. */
  async function readDetails() {
    const asked = login;
    try {
      const [[rows], [result]] = await Promise.all([
        request("history", { login }),
        request("hand-in", { login }),
      ]);
      if (asked === login) showDetails(rows, result);
      reading.say("");
    } catch (error) {
      reading.fail(error);
    }
    change({});
  }

  /**
   * Shows the history, and the verdicts on a hand-in if there is one.
   * @type {(rows: HistoryRow[], result: ProgramResult | null) => void}
   */
  function showDetails(rows, result) {
    fill(past, rows, () => [drawHistory(rows)]);
    fill(verdicts, result, () => (result ? drawHandIn(result) : []));
    handIn.hidden = !result;
  }

  /**
   * Returns a mark's entry, with the buttons that change it.
   * @type {(mark: string, student: GridRow) => HTMLElement}
   */
  function drawMark(mark, student) {
    const label = mainWords.marks.title(mark);
    const held = student.marks.find((one) => one.mark === mark);
    const text = caption(label, held ? describe(held) : words.student.lacks);
    if (held?.note) text.append(el("q", {}, held.note));
    const buttons = el(
      "div",
      { class: "buttons" },
      held?.isLate && buttonFor(words.student.extend, label, () => setExtension(mark, true)),
      held?.isExtended &&
        buttonFor(words.student.undoExtension, label, () => setExtension(mark, false)),
      buttonFor(words.student.score, label, () => askForScore(element, student, mark)),
      held
        ? buttonFor(words.student.revoke, label, () => revoke(mark), "danger")
        : buttonFor(words.student.award, label, () => award(mark)),
    );
    const isDetailed = held?.note || held?.date || held?.isLate || held?.isExtended;
    return el("li", { class: isDetailed ? "entry detailed" : "entry" }, text, buttons);
  }

  /** Draws the student whom the browser's history names, as the class was last read. */
  function render() {
    if (login !== history.state.course.login) {
      login = history.state.course.login;
      version = "";
      showDetails([], null);
      marking.say("");
      managing.say("");
    }

    const student = course.grid?.students.find((one) => one.login === login);
    name = student?.name || login;
    title.textContent = name;
    // Until the class has been read, the line is empty, as the student may well be in it.
    about.textContent = student
      ? [login, ...student.sections].join(", ")
      : course.grid && words.student.gone;
    details.hidden = !student;
    if (!student || !course.grid) return;

    if (version !== course.grid.version) readDetails();
    version = course.grid.version;
    marking.render();
    const listed = marksInUse();
    fill(marks, [listed, student], () => listed.map((mark) => drawMark(mark, student)));
    fillMenu(exam, examOptions());
    fill(actions, null, () => [
      button(words.student.newCode, newCode),
      state.status?.staff?.role === "instructor" && button(words.student.remove, remove, "danger"),
    ]);
  }
  return { element, render };
}

/**
 * Says how a student has come by a mark, and what decides whether it counts.
 * @param {HeldMark} held
 */
function describe(held) {
  const origin = held.isAwarded ? words.student.given : words.student.earned;
  const dated = held.date === undefined ? origin : `${origin} ${timeWithZone(held.date)}`;
  return [dated, ...detailsOf(held)].join(", ");
}
