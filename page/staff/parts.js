/** @file Makes the controls and lists that several of the staff's views have. */

import { button, el, fill } from "../dom.js";
import { addEntry, showModal } from "../history.js";
import { drawQr } from "../joining.js";
import { state } from "../state.js";
import * as mainWords from "../words.js";
import { course } from "./requests.js";
import * as words from "./words.js";

/**
 * A screen of the Course tab. `render` is called at each drawing while the screen is shown.
 * @typedef {{ element: HTMLElement, render: () => void }} View
 */

/** The marks that only staff give, and that can be late though they are awarded. */
export const COURSEWORK = ["program", "demo"];

/**
 * Returns a card with a heading.
 * @param {string} title
 * @param {import("../dom.js").Child[]} children
 */
export function card(title, ...children) {
  return el("section", { class: "card" }, el("h2", {}, title), ...children);
}

/**
 * Returns a screen's heading, on which the focus can wait.
 * @param {string} title
 */
export function heading(title) {
  return el("h1", { tabindex: -1 }, title);
}

/**
 * Returns a control inside its label. The text follows a checkbox, and comes before any other.
 * @param {string} text
 * @param {HTMLElement} control
 */
export function labelled(text, control) {
  control.setAttribute("aria-label", text);
  if (control.matches("[type=checkbox]")) return el("label", { class: "ticked" }, control, text);
  return el("label", { class: "labelled" }, text, control);
}

/**
 * Gives a menu these options, and returns it. The choice stays, if it is still offered.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} options each a value and its label
 */
export function fillMenu(menu, options) {
  const { value: chosen } = menu;
  fill(menu, options, () =>
    options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );
  return menu;
}

/** Returns a menu of the encodings in which a file can be read. */
export function encodingMenu() {
  return fillMenu(el("select"), [["", words.common.automatic], ...words.encodings]);
}

/** Returns the names of the class's sections, in order. */
export function sections() {
  return [...new Set(course.grid?.students.flatMap((student) => student.sections))].sort();
}

/**
 * Fills a menu with the class's sections.
 * @param {HTMLSelectElement} menu inside its label, which is hidden if there are no sections
 */
export function fillSections(menu) {
  const options = sections().map((section) => [section, section]);
  fillMenu(menu, [["", words.common.allSections], ...options]);
  if (menu.parentElement) menu.parentElement.hidden = options.length === 0;
}

/** Returns the mark of each lesson, such as "lesson1". */
export function lessonMarks() {
  return (state.catalogue?.lessons ?? []).map((_, index) => `lesson${index + 1}`);
}

/**
 * Returns the marks of every lesson, of each exam that counts or that somebody has, and last those
 * that only staff give.
 */
export function marksInUse() {
  const { students = [], grading = null } = course.grid ?? {};
  const held = students.flatMap(({ marks }) => marks.map(({ mark }) => mark));
  const required = grading?.required.map(([mark]) => mark) ?? [];
  const others = [...held, ...required].filter((mark) => !COURSEWORK.includes(mark));
  return [...new Set([...lessonMarks(), ...others.sort(), ...COURSEWORK])];
}

/**
 * Returns a menu's options for all exams. Each is labelled by its mark, such as "Exam: nim", as two
 * games may have the same title.
 */
export function examOptions() {
  const marks = (state.catalogue?.games ?? []).map(({ name }) => `exam:${name}`);
  return marks.map((mark) => [mark, mainWords.marks.title(mark)]);
}

/**
 * Returns a local time as a field has it, such as 2027-01-15T23:59.
 * @param {number} seconds since 1970
 */
export function fieldTime(seconds) {
  const time = new Date(seconds * 1000);
  // `toISOString` writes UTC, so the time is first moved by the offset of the local zone.
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, "2027-01-15T23:59".length);
}

/** Returns the name of the time zone in which the page's fields are, such as Europe/Paris. */
export function timeZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/**
 * Builds a control to choose a file. It also takes one that is dropped anywhere on the view.
 * @param {HTMLElement} view
 * @param {string} label
 * @param {(name: string, bytes: ArrayBuffer) => void} take
 */
export function filePicker(view, label, take) {
  const input = el("input", { type: "file", class: "unseen" });
  const chosen = el("small");

  /**
   * Reads a file, shows its name, and hands it to `take`.
   * @param {File | undefined} file
   */
  async function read(file) {
    if (!file) return;
    // One byte too many is enough for the server to refuse it. A folder cannot be read.
    const part = file.slice(0, (course.grid?.maxBytes ?? file.size) + 1);
    const bytes = await part.arrayBuffer().catch(() => null);
    chosen.textContent = bytes ? file.name : words.common.unreadable(file.name);
    // The input is emptied so that the same file can be chosen again, once it is mended.
    input.value = "";
    if (bytes) take(file.name, bytes);
  }
  input.addEventListener("change", () => read(input.files?.[0]));
  view.addEventListener("drop", (event) => read(event.dataTransfer?.files[0]));
  const element = el("label", { class: "drop" }, input, el("b", {}, label), chosen);
  return { element, clear: () => chosen.replaceChildren() };
}

/**
 * Returns a list of changes, with the latest first.
 * @param {HistoryRow[]} rows the oldest first
 */
export function drawHistory(rows) {
  const entries = rows.map(({ time, who, what, detail }) =>
    el(
      "li",
      {},
      el("small", {}, time),
      el("p", {}, el("b", {}, who), ` ${what}`),
      detail && el("p", { class: "detail" }, detail),
    ),
  );
  return el("ol", { class: "history" }, ...entries.reverse());
}

/**
 * Shows a new login code in a dialog, with its QR code if it has one.
 * @param {HTMLElement} view
 * @param {ShownCode} shown
 */
export function showCode(view, { name, code, qr }) {
  showDialog(view, words.common.codeOf(name), "shown-code", [
    qr && drawQr(qr, words.common.loginSquare),
    el("code", {}, code),
    el("p", {}, words.common.shownOnce),
  ]);
}

/**
 * Shows something over a view, until Done is pressed.
 * @param {HTMLElement} view
 * @param {string} title
 * @param {string} className
 * @param {import("../dom.js").Child[]} children
 */
export function showDialog(view, title, className, children) {
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: className, "aria-label": title },
    el("div", { class: "dialog-body", tabindex: 0 }, el("h2", {}, title), ...children),
    el(
      "div",
      { class: "dialog-end", "data-local": true },
      button(words.common.done, () => dialog.close(), "primary"),
    ),
  );
  openDialog(view, dialog);
}

/**
 * Opens a dialog over a view, and removes it when it is closed or the view is left.
 * @param {HTMLElement} view
 * @param {HTMLDialogElement} dialog
 */
export function openDialog(view, dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  view.append(dialog);
  showModal(dialog);
}

/**
 * Opens a view, so that Back leaves it and a reload stays on it.
 * @param {string} view
 * @param {string} [login] of the student whom it is about
 */
export function goTo(view, login) {
  addEntry({ course: { view, login } });
  // Adding an entry fires no event, so this one makes the page draw the entry, as Back would.
  dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
  scrollTo({ top: 0 });
}

/**
 * Fills a list with an entry for each item. Each entry is drawn alone, so that a change to one
 * takes no other's button from under a finger.
 * @template Item
 * @param {Element} list
 * @param {HTMLElement} blank an entry with nothing in it
 * @param {Item[]} items
 * @param {(item: Item) => import("../dom.js").Child[]} draw
 */
export function fillEach(list, blank, items, draw) {
  while (list.children.length > items.length) list.lastElementChild?.remove();
  while (list.children.length < items.length) list.append(blank.cloneNode());
  for (const [at, item] of items.entries()) fill(list.children[at], item, () => draw(item));
}

/**
 * Returns a link that looks like a button, and opens the projector in a new tab.
 * @param {string} label
 */
export function projectorLink(label, className = "") {
  const attributes = { href: "projector", target: "_blank", rel: "noopener" };
  return el("a", { class: `button ${className}`, ...attributes }, label);
}

/**
 * Has the browser save these parts as a file with this name.
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
}
