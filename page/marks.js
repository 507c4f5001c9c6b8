// Logging in and out, and the list of marks.

import { button, byId, classes, el, field, fill, onSubmit } from "./dom.js";
import { markTitle } from "./format.js";
import { command } from "./session.js";
import { change, state } from "./state.js";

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
      el("small", {}, login ? "Logged in as " : isTeacher ? "Teacher " : "Guest "),
      el("b", {}, login ?? name),
    ),
    login || isTeacher
      ? button("Log out", () => command("logout"))
      : panel !== "marks" && button("Log in", showLogin),
  ]);
  byId("login-form").hidden = login !== null;
  byId("marks-owner").textContent = login
    ? "Your marks are saved as you earn them. On a shared computer, log out before you leave."
    : "You are a guest. Log in with the code from your instructor, and your marks are saved, also those that you have earned already.";
  fill("mark-list", [saved, unsaved, login, catalogue.lessons], () => {
    const lessons = catalogue.lessons.map((title, index) => [
      `lesson${index + 1}`,
      `Lesson ${index + 1}: ${title}`,
    ]);
    const exams = [...saved, ...unsaved].filter((mark) => mark.startsWith("exam:"));
    const all = [...lessons, ...exams.map((mark) => [mark, markTitle(mark)])];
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
  const standing = isSaved ? "saved" : isUnsaved ? "earned, but not saved" : "not earned yet";
  const badge = {
    class: classes("badge", isSaved && "done", isUnsaved && "unsaved"),
    "aria-hidden": "true",
  };
  return el(
    "li",
    { class: "card entry" },
    el("span", badge, isSaved ? "✓" : isUnsaved ? "!" : "–"),
    el("p", {}, el("b", {}, title), " ", el("small", {}, `${mark}: ${standing}`)),
    isUnsaved && login && button("Save again", () => command("marks")),
  );
}

onSubmit("login-form", () => {
  command(`login ${field("code").value}`);
  field("code").value = "";
});
