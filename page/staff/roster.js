// The roster: a file or a pasted list, how it was read, enrolling it, and a new term.

import { button, el, fill } from "../dom.js";
import { askFirst } from "../question.js";
import { reveal } from "../scrolling.js";
import { createBackup } from "./backup.js";
import { createCodes } from "./codes.js";
import { card, encodingMenu, filePicker, fillMenu, heading, labelled } from "./parts.js";
import { drawAbsent, drawLeftOut, drawNotes, drawStudents } from "./preview.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

/** How long after the last key a typed list is read, in milliseconds. */
const TYPING_PAUSE = 400;

/** @returns {import("./parts.js").View} */
export function createRoster() {
  const element = el("div", { class: "view" });
  const [reading, enrolling, ending] = [new Task(), new Task(), new Task()];
  const [login, names, firstNames, encoding] = [
    el("select"),
    el("select"),
    el("select"),
    encodingMenu(),
  ];
  const onlyNames = el("input", { type: "checkbox" });
  const pasted = el("textarea", {
    rows: 3,
    placeholder: words.roster.example,
    spellcheck: "false",
  });
  const picker = filePicker(element, words.roster.drop, (_, bytes) => {
    clear();
    begin(bytes);
  });
  const menus = el(
    "div",
    { class: "controls" },
    labelled(words.roster.logins, login),
    labelled(words.roster.names, names),
    labelled(words.roster.firstNames, firstNames),
    labelled(words.common.encoding, encoding),
    labelled(words.roster.onlyNames, onlyNames),
  );
  const [leftOut, read, decision] = [
    el("div"),
    el("div", { class: "view" }),
    el("div", { class: "controls decision" }),
  ];
  const preview = card(
    words.roster.preview,
    menus,
    reading.element,
    read,
    leftOut,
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
  /** @type {Map<number, LeftOut>} By their lines. */
  const kept = new Map();
  let timer = 0;

  function choices() {
    const chosen = [names.value, firstNames.value].filter(Boolean);
    const first = [...names.options].slice(1, 3).map(({ value }) => value);
    const columns = onlyNames.checked && chosen.length === 0 ? first : chosen;
    return {
      login: (onlyNames.checked ? columns.join() : login.value) || null,
      names: columns,
      encoding: encoding.value || null,
      keep: [...kept.keys()],
    };
  }

  /** What was chosen for one list means nothing for the next. */
  function clear() {
    for (const control of [pasted, login, names, firstNames, encoding]) control.value = "";
    onlyNames.checked = false;
  }

  /** @param {BlobPart | null} bytes */
  function begin(bytes) {
    file = bytes;
    kept.clear();
    leftOut.replaceChildren();
    read.replaceChildren();
    readAgain();
  }

  function readAgain() {
    enrolling.say("");
    const asked = JSON.stringify(choices());
    reading.follow(file ? request("preview", choices(), file) : Promise.resolve(null), (answer) => {
      plan = answer?.[0].plan ?? null;
      if (!answer) return;
      const { columns, refusal } = answer[0];
      const options = columns.map((cells, at) => [String(at + 1), `${at + 1}: ${cells}`]);
      for (const menu of [login, names, firstNames])
        fillMenu(menu, [["", words.common.automatic], ...options]);
      // The choices depend on which columns there are.
      if (JSON.stringify(choices()) !== asked) return readAgain();
      if (refusal) reading.say(words.sentence(refusal), true);
      read.replaceChildren(
        ...(plan
          ? [drawStudents(plan), drawAbsent(plan), drawNotes(plan.notes, onlyNames.checked)]
          : []),
      );
      // After a refusal the rows stay, so that the one that caused it can be left out again.
      if (plan) drawLeftOut(leftOut, plan.leftOut, kept, readAgain);
    });
  }

  const enrol = () =>
    enrolling.perform(async () => {
      const answer = await request("enrol", choices(), file ?? "");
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
      readAgain();
      return words.roster.termEnded(copy);
    });
    if (!file) reveal(ending.element);
  }

  menus.addEventListener("change", readAgain);
  pasted.addEventListener("input", () => {
    clearTimeout(timer);
    picker.clear();
    // The students that are shown are no longer those in the box.
    begin(null);
    timer = setTimeout(() => begin(pasted.value.trim() ? pasted.value : null), TYPING_PAUSE);
  });

  function render() {
    preview.hidden = file === null && !pasted.value;
    login.disabled = onlyNames.checked;
    term.hidden = !course.grid?.students.length;
    const facts = plan && [plan.students.length, plan.mayBeNewTerm];
    fill(decision, facts, () => [
      plan?.mayBeNewTerm &&
        el(
          "p",
          { class: "note warning-note" },
          words.roster.fewShared,
          button(words.roster.newTermFirst, newTerm),
        ),
      plan && button(words.roster.enrol(plan.students.length), enrol, "primary"),
    ]);
    codes.render();
  }
  return { element, render };
}
