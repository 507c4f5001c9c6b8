// Fills in a gradebook's export, or lists everybody's marks.

import { button, el, fill } from "../dom.js";
import * as mainWords from "../words.js";
import {
  card,
  download,
  encodingMenu,
  filePicker,
  fillMenu,
  fillSections,
  heading,
  labelled,
  marksInUse,
} from "./parts.js";
import { course, Refusal, request, Task } from "./requests.js";
import * as words from "./words.js";

/** The marks that count unless others are chosen, as on the command line. */
const USUAL = ["lesson1", "lesson2", "lesson3"];

/** @returns {import("./parts.js").View} */
export function createGrades() {
  const element = el("div", { class: "view" });
  const [filling, listing] = [new Task(), new Task()];
  const [title, section, encoding] = [el("select"), el("select"), encodingMenu()];
  const points = el("input", {
    type: "number",
    min: 0,
    step: "any",
    placeholder: words.grades.exported,
  });
  const [due, dueTime] = [
    el("input", { type: "date" }),
    el("input", { type: "time", value: "23:59" }),
  ];
  const zeros = el("input", { type: "checkbox" });
  const [counted, remarks, decision] = [
    el("div", { class: "weights" }),
    el("div"),
    el("div", { class: "controls" }),
  ];
  const picker = filePicker(element, words.grades.drop, (name, bytes) => {
    [fileName, file] = [name, bytes];
    fillMenu(title, []);
    fillAgain();
  });
  const options = el(
    "div",
    { class: "view" },
    el(
      "div",
      { class: "controls" },
      labelled(words.grades.assignment, title),
      labelled(words.grades.points, points),
      labelled(words.common.encoding, encoding),
    ),
    el("fieldset", {}, el("legend", {}, words.grades.counts), counted),
    labelled(words.grades.zeros, zeros),
  );
  const scope = el(
    "div",
    { class: "controls" },
    labelled(words.grades.due, due),
    labelled(words.grades.dueTime, dueTime),
    labelled(words.common.section, section),
  );
  const list = () =>
    listing.perform(
      async () => void download("marks.csv", [(await request("report", inScope()))[1]]),
    );
  element.append(
    heading(words.views.grades),
    scope,
    card(
      words.grades.gradebook,
      el("p", {}, words.grades.how),
      picker.element,
      options,
      filling.element,
      remarks,
      decision,
    ),
    card(
      words.grades.list,
      el("div", { class: "controls" }, button(words.grades.downloadList, list)),
      listing.element,
    ),
  );

  /** @type {ArrayBuffer | null} */
  let file = null;
  let fileName = "";
  let isFilled = false;
  /** @type {Map<string, { box: HTMLInputElement, weight: HTMLInputElement }>} */
  const marks = new Map();

  /** A minute counts to its end, as it does in a gradebook. */
  function inScope() {
    // A field that is half filled in has no value, which must not pass for no due date.
    if (due.validity.badInput || (due.value && !dueTime.value))
      throw new Refusal(words.grades.wholeDate);
    const time = due.value ? new Date(`${due.value}T${dueTime.value}`).getTime() / 1000 + 59 : null;
    return { due: time, section: section.value || null };
  }

  /** @param {ArrayBuffer} bytes */
  async function requestGrades(bytes) {
    const ticked = [...marks].filter(([, { box }]) => box.checked);
    const required = Object.fromEntries(
      ticked.map(([mark, { weight }]) => [mark, Number(weight.value)]),
    );
    const choices = {
      title: title.value,
      required,
      zeros: zeros.checked,
      encoding: encoding.value || null,
    };
    return request(
      "grades",
      { ...inScope(), ...choices, points: points.value ? Number(points.value) : null },
      bytes,
    );
  }

  /** @param {Grades | undefined} answer */
  function show(answer) {
    isFilled = Boolean(answer?.remarks);
    if (answer?.titles) {
      const isShared = title.value !== "";
      const others = isShared ? [...title.options].slice(1).map(({ value }) => value) : [];
      const titles = [...new Set([...answer.titles, ...others])].filter(
        (one) => one !== title.value,
      );
      fillMenu(title, [["", words.grades.choose], ...titles.map((one) => [one, one])]);
      filling.say(isShared ? words.grades.shared : words.grades.chooseOne);
    }
    remarks.classList.toggle("invisible", !isFilled);
    const drawRemark = (/** @type {{ text: string, isWarning: boolean }} */ { text, isWarning }) =>
      el("li", { class: isWarning && "warns" }, words.sentence(text));
    if (answer)
      remarks.replaceChildren(
        el("ul", { class: "notes-list" }, ...(answer.remarks ?? []).map(drawRemark)),
      );
  }

  function fillAgain() {
    if (file) filling.follow(requestGrades(file), (answer) => show(answer?.[0]));
  }

  /** It is filled once more, as marks may have changed since the warnings were shown. */
  const save = () =>
    filling.perform(async () => {
      if (!file) return;
      const [answer, filled] = await requestGrades(file);
      show(answer);
      download(`grades${fileName.match(/\.\w+$/)?.[0] ?? ".csv"}`, [filled]);
      return words.grades.downloaded;
    });

  for (const controls of [options, scope]) controls.addEventListener("input", fillAgain);

  /** @param {string} mark */
  function addMark(mark) {
    const box = el("input", { type: "checkbox", checked: USUAL.includes(mark) });
    const label = mainWords.marks.title(mark);
    const weight = el("input", {
      type: "number",
      min: 0,
      step: "any",
      value: 1,
      "aria-label": words.grades.weight(label),
    });
    marks.set(mark, { box, weight });
    counted.append(el("div", {}, labelled(label, box), weight));
  }

  function render() {
    fillSections(section);
    options.hidden = file === null;
    for (const mark of course.grid ? marksInUse() : []) if (!marks.has(mark)) addMark(mark);
    for (const { box, weight } of marks.values()) weight.disabled = !box.checked;
    fill(decision, isFilled, () => [isFilled && button(words.grades.download, save, "primary")]);
  }
  return { element, render };
}
