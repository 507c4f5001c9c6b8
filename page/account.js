// Who is at this tab: logging in and out, and whose an earlier guest's marks are.

import { button, byId, el, field, fill, onSubmit } from "./dom.js";
import { sendField } from "./forms.js";
import { clearFields } from "./owner.js";
import { askFirst } from "./question.js";
import { endSession, press } from "./session.js";
import { change, isPlayingClassmate, state } from "./state.js";
import { IS_FRAMED, keep, stored } from "./storage.js";
import * as words from "./words.js";

export function showLogin() {
  change({ panel: "marks" });
  field("code").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

/** Logs out, but asks first if something would be lost. */
export async function logOut() {
  const question = questionBeforeLogout();
  if (!question || (await askFirst(question))) endSession();
}

/** @returns {Question | null} */
function questionBeforeLogout() {
  const { unsaved: own = [], offered = [], login = null } = state.status ?? {};
  const unsaved = [...own, ...offered].map(words.marks.title);
  const aboutCodes = state.staffParts?.askAboutUnprintedCodes();
  if (aboutCodes) return aboutCodes;
  if (unsaved.length > 0)
    return words.account.leaveUnsaved(unsaved, login !== null && own.length > 0);
  if (isPlayingClassmate())
    return { ...words.actions.giveUp(words.commands.logout), worksOffline: true };
  return null;
}

export function renderAccount() {
  const { status, panel } = state;
  if (!status) return;
  const { name, login, formerLogin, offered, offeredLessons, isTeacher, staff, hasRoster } = status;
  const role = roleOf(status);
  const student = login ?? formerLogin;
  fill("who", [name, student, staff, role, hasRoster, panel === "marks"], () => [
    name &&
      el(
        "p",
        {},
        staff?.name !== role && el("small", {}, words.account[role], " "),
        el("b", {}, staff?.name ?? student ?? name),
      ),
    student || isTeacher
      ? button(words.commands.logout, logOut)
      : hasRoster && panel !== "marks" && button(words.commands.login, showLogin),
  ]);
  byId("login-form").hidden = login !== null || !status.hasDatabase;
  byId("key-form").hidden = !stored.lostRights || isTeacher;
  for (const [part, text] of Object.entries(words.account.again[stored.lostRights ?? "login"])) {
    fill(`key-${part}`, text, () => [text]);
  }
  byId("forget").hidden = student !== null || isTeacher;
  renderLoginOver(status);
  fill("offered", [offered, offeredLessons], () =>
    offered.length + offeredLessons.length === 0
      ? []
      : [
          el("p", {}, words.account.whose(offered.map(words.marks.title), offeredLessons)),
          button(words.account.notMine, () => press({ adopt: false })),
          button(words.account.mine, () => press({ adopt: true }), "primary"),
        ],
  );
}

/** @param {Status} status */
function roleOf({ login, formerLogin, staff, isTeacher }) {
  if (staff) return staff.role;
  if (login) return "student";
  if (formerLogin) return "former";
  return isTeacher ? "teacher" : "guest";
}

/**
 * Says that the student's login is over, for as long as it is.
 * @param {Status} status
 */
function renderLoginOver({ formerLogin, unsaved }) {
  const hasForm = state.panel === "marks";
  fill("login-over", [formerLogin, unsaved, hasForm], () => [
    formerLogin &&
      el("p", {}, words.account.loginOver(formerLogin, unsaved.map(words.marks.title))),
    formerLogin && !hasForm && button(words.commands.login, showLogin, "primary"),
  ]);
}

// A browser may deny storage to another site's frame.
byId("no-storage").hidden = !IS_FRAMED || keep({});
onSubmit("login-form", () => sendField("login", "code"));
onSubmit("key-form", () => sendField(stored.lostRights ?? "login", "key"));
byId("key-cancel").addEventListener("click", () => {
  keep({ lostRights: null });
  clearFields();
  change({});
});
byId("forget-guest").addEventListener("click", async () => {
  const marks = (state.status?.hasRoster ? state.status.unsaved : []).map(words.marks.title);
  if (await askFirst(words.account.forget(marks))) endSession();
});
