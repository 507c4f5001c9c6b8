// The list of marks.

import { button, byId, caption, classes, el, fill } from "./dom.js";
import { command, press } from "./session.js";
import { state } from "./state.js";
import * as words from "./words.js";

/** @type {string | false} The tab that was last brought up to date. */
let refreshed = false;

export function renderMarks() {
  const { status, catalogue, panel, isOnline } = state;
  if (!status || !catalogue) return;
  const { login, formerLogin, saved, unsaved, passed, hasRoster } = status;
  // Meanwhile a TA may have awarded a mark or enrolled the class, or another tab have got further.
  const shown = isOnline && ["marks", "lessons", "program"].includes(panel) && panel;
  if (shown && shown !== refreshed) queueMicrotask(() => press("refresh"));
  refreshed = shown;

  // Without a session, the page does not know whose marks to show.
  byId("marks-owner").hidden = !status.name;
  // Nor does it know what is on record for a student whose login is over.
  byId("mark-list").hidden = !status.name || formerLogin !== null;
  byId("marks-owner").textContent = describeOwner(status);
  fill("mark-list", [saved, unsaved, passed, login, hasRoster, catalogue.lessons], () => {
    const lessons = catalogue.lessons.map((title, index) => [
      `lesson${index + 1}`,
      words.lessons.title(index + 1, title),
    ]);
    const others = passed.filter((mark) => !mark.startsWith("lesson"));
    const all = [...lessons, ...others.map((mark) => [mark, words.marks.title(mark)])];
    return all.map(([mark, title]) => drawMark(mark, title, status));
  });
}

/** @param {Status} status */
function describeOwner({ login, formerLogin, hasRoster }) {
  if (login) return words.marks.forStudent;
  if (formerLogin) return words.marks.forFormerStudent;
  return hasRoster ? words.marks.forGuest : words.marks.noRoster;
}

/**
 * @param {string} mark
 * @param {string} title
 * @param {Status} status
 */
function drawMark(mark, title, status) {
  const lists = /** @type {const} */ (["saved", "unsaved", "passed"]);
  const list = lists.find((name) => status[name].includes(mark));
  const standing = !list ? "unearned" : status.hasRoster || status.login ? list : "earned";
  const badge = {
    class: classes(
      "badge",
      ["saved", "earned"].includes(standing) && "done",
      standing === "unsaved" && "unsaved",
    ),
    "aria-hidden": "true",
  };
  return el(
    "li",
    { class: "card entry" },
    el(
      "span",
      badge,
      { saved: "✓", earned: "✓", unsaved: "!", passed: "–", unearned: "–" }[standing],
    ),
    caption(title, `${mark}: ${words.marks[standing]}`),
    standing === "unsaved" && status.login && button(words.marks.saveAgain, () => command("marks")),
  );
}

// Pressing the tab that is open already reads the marks again too.
byId("tabs").addEventListener(
  "click",
  ({ target }) => {
    if (target instanceof HTMLButtonElement) refreshed = false;
  },
  { capture: true },
);
