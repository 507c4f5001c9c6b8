/**
 * @file Builds the Roster screen: a file or a pasted list, how it was read, enrolling it, and a new
 * term.
 */

import { button, el, fill } from "../dom.js";
import { askFirst } from "../question.js";
import { reveal } from "../scrolling.js";
import { createBackup } from "./backup.js";
import { createCodes } from "./codes.js";
import { createLayoutMenus, drawTop } from "./layout.js";
import { card, filePicker, heading, labelled } from "./parts.js";
import {
  drawAbsent,
  drawLeftOut,
  drawNotes,
  drawRemedies,
  drawStudents,
  RowChoices,
} from "./preview.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

/** How long after the last key a typed list is read, in milliseconds. */
const TYPING_PAUSE = 400;

/**
 * Builds the Roster screen.
 * @returns {import("./parts.js").View}
 */
export function createRoster() {
  const element = el("div", { class: "view" });
  const reading = new Task();
  const enrolling = new Task();
  const ending = new Task();
  const menus = createLayoutMenus(() => {
    // Other columns may give other logins, so what was said about who is who no longer holds.
    rows.same.clear();
    readAgain();
  });
  const pasted = el("textarea", {
    rows: 3,
    placeholder: words.roster.example,
    spellcheck: "false",
  });
  const picker = filePicker(element, words.roster.drop, (_, bytes) => {
    clear();
    begin(bytes);
  });
  const readList = el("div", { class: "view read-list" });
  const leftOut = el("div");
  const caution = el("div", { class: "caution" });
  const decision = el("div", { class: "controls" });
  const preview = card(
    words.roster.preview,
    menus.element,
    reading.element,
    readList,
    leftOut,
    caution,
    decision,
    enrolling.element,
  );
  const codes = createCodes();
  const term = card(
    words.roster.term,
    el("p", {}, words.roster.aboutTerm),
    el("div", { class: "controls" }, button(words.roster.newTerm, newTerm, "danger")),
  );
  const source = card(
    words.roster.source,
    el("div", { class: "halves" }, picker.element, labelled(words.roster.paste, pasted)),
  );
  element.append(
    heading(words.views.roster),
    codes.issued,
    source,
    preview,
    codes.again,
    createBackup(),
    term,
    ending.element,
  );

  /** @type {BlobPart | null} */
  let file = null;
  /**
   * What enrolling would do. It is null until the server has answered for the menus as they stand.
   * @type {ImportPlan | null}
   */
  let plan = null;
  let rows = new RowChoices(readAgain);
  let timer = 0;
  /**
   * The first line of the pasted list.
   * @type {string | null}
   */
  let firstLine = null;
  /**
   * The lines that were left out when the roster could last be read.
   * @type {LeftOut[]}
   */
  let linesLeftOut = [];

  /** Empties the box for a pasted list, and forgets what was chosen in the menus. */
  function clear() {
    pasted.value = "";
    firstLine = null;
    menus.clear();
  }

  /**
   * Starts over with another roster, or with none, and forgets what was said about single rows.
   * @param {BlobPart | null} bytes
   */
  function begin(bytes) {
    file = bytes;
    rows = new RowChoices(readAgain);
    linesLeftOut = [];
    leftOut.replaceChildren();
    readList.replaceChildren();
    readAgain();
  }

  /** Asks the server how the roster reads with the present choices, and shows the answer. */
  function readAgain() {
    enrolling.say("");
    const asked = JSON.stringify(menus.choices());
    const choices = { ...menus.choices(), ...rows.toRequest() };
    const reply = file ? request("preview", choices, file) : Promise.resolve(null);
    reading.follow(reply, (answerAndFile) => {
      plan = null;
      if (!answerAndFile) return;
      const [answer] = answerAndFile;
      if (answer.layout) menus.show(answer.layout);
      // For a list of names, the choices depend on which columns there are.
      if (JSON.stringify(menus.choices()) === asked) show(answer);
      else readAgain();
    });
  }

  /**
   * Shows the plan or the refusal, and keeps the focus on the same checkbox.
   * @param {Preview} answer
   */
  function show({ layout, plan: next, refusal }) {
    const focused = document.activeElement?.getAttribute("aria-label");
    plan = next;
    if (plan) {
      const notes = drawNotes(plan, rows, menus.hasOnlyNames());
      readList.replaceChildren(drawStudents(plan, rows), drawAbsent(plan, rows), notes);
      linesLeftOut = plan.leftOut;
    } else if (refusal) {
      reading.say(words.sentence(refusal.text), true);
      readList.replaceChildren(drawRemedies(refusal, rows), ...(layout ? [drawTop(layout)] : []));
    }
    // These stay after a refusal, so that the choice that has caused it can be taken back.
    leftOut.replaceChildren(...drawLeftOut(linesLeftOut, rows));
    const boxes = [...preview.querySelectorAll("input")];
    boxes.find((box) => box.getAttribute("aria-label") === focused)?.focus({ preventScroll: true });
  }

  /** Enrols the roster as it is shown, and then shows the new codes in its place. */
  function enrol() {
    enrolling.perform(async () => {
      const choices = { ...menus.confirmedChoices(), ...rows.toRequest() };
      const answer = await request("enrol", choices, file ?? "");
      clear();
      picker.clear();
      begin(null);
      codes.add(...answer);
    });
  }

  /** Asks first, and then puts this term aside. */
  async function newTerm() {
    if (!(await askFirst(words.roster.reallyEndTerm(course.grid?.students.length ?? 0)))) return;
    await ending.perform(async () => {
      const [copy] = await request("new-term");
      codes.clear();
      rows.same.clear();
      readAgain();
      return words.roster.termEnded(copy);
    });
    if (!file) reveal(ending.element);
  }

  pasted.addEventListener("input", () => {
    clearTimeout(timer);
    picker.clear();
    // A list that begins otherwise is another list, and what was chosen means nothing for it.
    const [start] = pasted.value.split("\n");
    if (start !== firstLine) menus.clear();
    firstLine = start;
    // The students that are shown are no longer those in the box.
    begin(null);
    timer = setTimeout(() => begin(pasted.value.trim() ? pasted.value : null), TYPING_PAUSE);
  });

  /** Shows the cards that apply, any warning that this may be another class, and Enrol. */
  function render() {
    preview.hidden = file === null && !pasted.value;
    term.hidden = !course.grid?.students.length;
    const doubts = plan?.students.filter(({ isInDoubt }) => isInDoubt).length ?? 0;
    const warning =
      doubts > 0 ? words.roster.renamed(doubts) : plan?.mayBeNewTerm && words.roster.fewShared;
    fill(caution, warning, () => [
      warning &&
        el(
          "p",
          { class: "note warning-note" },
          warning,
          button(words.roster.newTermFirst, newTerm),
        ),
    ]);
    fill(decision, plan?.students.length, () => [
      plan && button(words.roster.enrol(plan.students.length), enrol, "primary"),
    ]);
    codes.render();
  }
  return { element, render };
}
