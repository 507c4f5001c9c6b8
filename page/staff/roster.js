// The roster: a file or a pasted list, how it was read, enrolling it, and a new term.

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

/** @returns {import("./parts.js").View} */
export function createRoster() {
  const element = el("div", { class: "view" });
  const [reading, enrolling, ending] = [new Task(), new Task(), new Task()];
  const menus = createLayoutMenus(() => {
    // The logins may be others now.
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
  const read = el("div", { class: "view read-list" });
  const leftOut = el("div");
  const caution = el("div", { class: "caution" });
  const decision = el("div", { class: "controls" });
  const preview = card(
    words.roster.preview,
    menus.element,
    reading.element,
    read,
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
  /** @type {ImportPlan | null} It is null while it is not that of the menus as they stand. */
  let plan = null;
  let rows = new RowChoices(readAgain);
  let timer = 0;
  /** @type {string | null} That of the pasted list. */
  let firstLine = null;
  /** @type {LeftOut[]} As of the last time that the roster could be read. */
  let linesLeftOut = [];

  function clear() {
    pasted.value = "";
    firstLine = null;
    menus.clear();
  }

  /** @param {BlobPart | null} bytes */
  function begin(bytes) {
    file = bytes;
    rows = new RowChoices(readAgain);
    linesLeftOut = [];
    leftOut.replaceChildren();
    read.replaceChildren();
    readAgain();
  }

  function readAgain() {
    enrolling.say("");
    const asked = JSON.stringify(menus.choices());
    const choices = { ...menus.choices(), ...rows.toRequest() };
    reading.follow(file ? request("preview", choices, file) : Promise.resolve(null), (answer) => {
      plan = null;
      if (!answer) return;
      if (answer[0].layout) menus.show(answer[0].layout);
      // For a list of names, the choices depend on which columns there are.
      if (JSON.stringify(menus.choices()) === asked) show(answer[0]);
      else readAgain();
    });
  }

  /** @param {Preview} answer */
  function show({ layout, plan: next, refusal }) {
    const focused = document.activeElement?.getAttribute("aria-label");
    plan = next;
    if (plan) {
      const notes = drawNotes(plan, rows, menus.hasOnlyNames());
      read.replaceChildren(drawStudents(plan, rows), drawAbsent(plan, rows), notes);
      linesLeftOut = plan.leftOut;
    } else if (refusal) {
      reading.say(words.sentence(refusal.text), true);
      read.replaceChildren(drawRemedies(refusal, rows), ...(layout ? [drawTop(layout)] : []));
    }
    // These stay after a refusal, so that the choice that has caused it can be taken back.
    leftOut.replaceChildren(...drawLeftOut(linesLeftOut, rows));
    const boxes = [...preview.querySelectorAll("input")];
    boxes.find((box) => box.getAttribute("aria-label") === focused)?.focus({ preventScroll: true });
  }

  const enrol = () =>
    enrolling.perform(async () => {
      const choices = { ...menus.confirmedChoices(), ...rows.toRequest() };
      const answer = await request("enrol", choices, file ?? "");
      clear();
      picker.clear();
      begin(null);
      codes.add(...answer);
    });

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
