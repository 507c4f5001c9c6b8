// Logging in and out, and the list of marks.

import { button, byId, classes, el, field, fill, onSubmit } from "./dom.js";
import { command, sendLine } from "./session.js";
import { change, state } from "./state.js";
import * as words from "./words.js";

export function showLogin() {
  change({ panel: "marks" });
  field("code").focus();
}

export function renderMarks() {
  const { status, catalogue, panel } = state;
  if (!status || !catalogue) return;
  const { name, login, saved, unsaved, isTeacher } = status;
  fill("who", [name, login, isTeacher, panel === "marks"], () => [
    el(
      "p",
      {},
      el("small", {}, words.marks[login ? "student" : isTeacher ? "teacher" : "guest"], " "),
      el("b", {}, login ?? name),
    ),
    login || isTeacher
      ? button(words.commands.logout, () => command("logout"))
      : panel !== "marks" && button(words.commands.login, showLogin),
  ]);
  byId("login-form").hidden = login !== null;
  byId("marks-owner").textContent = login ? words.marks.forStudent : words.marks.forGuest;
  fill("mark-list", [saved, unsaved, login, catalogue.lessons], () => {
    const lessons = catalogue.lessons.map((title, index) => [
      `lesson${index + 1}`,
      words.lessons.title(index + 1, title),
    ]);
    const exams = [...saved, ...unsaved].filter((mark) => mark.startsWith("exam:"));
    const all = [...lessons, ...exams.map((mark) => [mark, words.marks.title(mark)])];
    return all.map(([mark, title]) => drawMark(mark, title, status));
  });
}

/**
 * @param {string} mark
 * @param {string} title
 * @param {Status} status
 */
function drawMark(mark, title, { saved, unsaved, login }) {
  const [isSaved, isUnsaved] = [saved.includes(mark), unsaved.includes(mark)];
  const standing = words.marks[isSaved ? "saved" : isUnsaved ? "unsaved" : "unearned"];
  const badge = {
    class: classes("badge", isSaved && "done", isUnsaved && "unsaved"),
    "aria-hidden": "true",
  };
  return el(
    "li",
    { class: "card entry" },
    el("span", badge, isSaved ? "✓" : isUnsaved ? "!" : "–"),
    el("p", {}, el("b", {}, title), " ", el("small", {}, `${mark}: ${standing}`)),
    isUnsaved && login && button(words.marks.saveAgain, () => command("marks")),
  );
}

onSubmit("login-form", () => {
  sendLine(`login ${field("code").value}`);
  field("code").value = "";
});
