/**
 * @file Shows who is at this tab, logs them in and out, and asks whose an earlier guest's marks
 * are.
 */

import { button, byId, el, field, fill, onSubmit } from "./dom.js";
import { sendField } from "./forms.js";
import { clearFields } from "./owner.js";
import { askFirst } from "./question.js";
import { endSession, press } from "./session.js";
import { change, isPlayingClassmate, state } from "./state.js";
import { IS_FRAMED, keep, stored } from "./storage.js";
import * as words from "./words.js";

/** Opens the Marks tab, and puts the focus in the field for a login code. */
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

/**
 * Returns the question to ask before logging out, or null if nothing would be lost.
 * @returns {Question | null}
 */
function questionBeforeLogout() {
  const { unsaved = [], offered = [], login = null } = state.status ?? {};
  const titles = [...unsaved, ...offered].map(words.marks.title);
  const aboutCodes = state.staffParts?.askAboutUnprintedCodes();
  if (aboutCodes) return aboutCodes;
  if (titles.length > 0) {
    return words.account.leaveUnsaved(titles, login !== null && unsaved.length > 0);
  }
  if (isPlayingClassmate()) {
    return { ...words.actions.giveUp(words.commands.logout), worksOffline: true };
  }
  return null;
}

/** Draws who is at this tab, the forms for logging in, and the messages about a login. */
export function renderAccount() {
  const { status } = state;
  if (!status) return;
  const { login, formerLogin, isTeacher } = status;
  renderWho(status);

  byId("login-form").hidden = login !== null || !status.hasDatabase;
  byId("key-form").hidden = !stored.lostRights || isTeacher;
  for (const [part, text] of Object.entries(words.account.again[stored.lostRights ?? "login"])) {
    fill(`key-${part}`, text, () => [text]);
  }
  const isGuest = (login ?? formerLogin) === null && !isTeacher;
  byId("forget").hidden = !isGuest;

  renderLoginOver(status);
  renderOffer(status);
}

/**
 * Draws the person's role and name in the header, with the button that logs them in or out.
 * @param {Status} status
 */
function renderWho(status) {
  const { name, login, formerLogin, isTeacher, staff, hasRoster } = status;
  const role = roleOf(status);
  const student = login ?? formerLogin;
  const hasForm = state.panel === "marks";
  fill("who", [name, student, staff, role, hasRoster, hasForm], () => {
    // Staff whose name is their role, such as "instructor", would otherwise read it twice.
    const label = staff?.name !== role && el("small", {}, words.account[role], " ");
    const who = name && el("p", {}, label, el("b", {}, staff?.name ?? student ?? name));
    if (student || isTeacher) return [who, button(words.commands.logout, logOut)];
    return [who, hasRoster && !hasForm && button(words.commands.login, showLogin)];
  });
}

/**
 * Asks a student whether the work of an earlier guest in this browser is theirs, if there is any.
 * @param {Status} status
 */
function renderOffer({ offered, offeredLessons }) {
  fill("offered", [offered, offeredLessons], () => {
    if (offered.length + offeredLessons.length === 0) return [];
    return [
      el("p", {}, words.account.whose(offered.map(words.marks.title), offeredLessons)),
      button(words.account.notMine, () => press({ adopt: false })),
      button(words.account.mine, () => press({ adopt: true }), "primary"),
    ];
  });
}

/**
 * Returns the role of whoever is at this tab, as a key of `words.account`.
 * @param {Status} status
 */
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

// A browser may deny storage to another site's frame. A `keep` with no changes finds that out.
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
