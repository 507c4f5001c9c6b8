/** @file Keeps the browser's memory in step with whose the session is, and clears up after them. */

import { byId, field } from "./dom.js";
import { change, state } from "./state.js";
import {
  forgetGuest,
  forgetOwner,
  keep,
  rememberedGuest,
  rememberGuest,
  rememberOwner,
  stored,
} from "./storage.js";

/** The fields that may hold a code, a key, or something else of the person who typed it. */
const PERSONAL_FIELDS = ["code", "key", "name", "rule"];
/** The notices which stop being true when somebody logs in. */
const UNTIL_LOGIN = ["loggedOut", "restarted", "expired"];
/** The notices which stop being true when the login ends. */
const WHILE_LOGGED_IN = ["loggedInAgain"];

/**
 * Returns a tag for whoever is logged in, or null for a guest. It is a small number and not their
 * name, because the next person at this browser can read it.
 * @param {Status | undefined} status
 */
export function ownerOf(status) {
  if (!status) return null;
  const { login, formerLogin, staff, isTeacher } = status;
  const name = login ?? formerLogin ?? staff?.name ?? null;
  if (name === null && !isTeacher) return null;
  // The tag is a hash of 16 bits. A teacher who has used the key has no name, and so gets 0.
  let tag = 0;
  for (const letter of name ?? "") tag = (tag * 31 + letter.charCodeAt(0)) % 65521;
  return tag;
}

/**
 * Remembers what an update says of the tab. A guest is remembered until they log in or out.
 * @param {Update} update
 */
export function remember({ status, loggedOut }) {
  if (loggedOut) {
    forgetPerson();
    clearFields();
  }
  if (!status || !stored.token) return;
  const { login, formerLogin, unsaved, isTeacher, staff, lesson } = status;
  /** @type {import("./storage.js").Rights} */
  let rights = null;
  if (staff) rights = "login";
  else if (isTeacher) rights = "teacher";
  keep({
    rights,
    // The tab stops asking for the key or the code once anybody has logged in.
    lostRights: rights || login ? null : stored.lostRights,
    lesson: lesson && [lesson.number, lesson.step],
  });
  dropUntrueNotice(status);

  const owner = ownerOf(status);
  if (formerLogin && unsaved.length > 0) {
    // Only this tab has those marks, and it has no login left that another tab should end.
    keep({ owner, isOwnerListed: false });
  } else if (owner !== stored.owner || !stored.isOwnerListed) {
    rememberOwner(owner);
  }
  // The browser keeps a guest's progress, and forgets it when that guest's session logs in.
  if (owner === null) rememberGuest(stored.token, status);
  else if (rememberedGuest().tokens.includes(stored.token)) forgetGuest(otherGuests());
}

/**
 * Makes the browser forget whoever has this tab. If that is somebody who has logged in, the guests
 * in other tabs stay on its list.
 */
export function forgetPerson() {
  forgetGuest(stored.owner === null ? [] : otherGuests());
  forgetOwner();
}

/** Returns the tokens of the guests in the browser's other tabs. */
export function otherGuests() {
  return rememberedGuest().tokens.filter((token) => token !== stored.token);
}

/**
 * Takes the banner away if a login has begun or ended since it was shown.
 * @param {Status} status
 */
function dropUntrueNotice({ login, isTeacher }) {
  const untrue = login || isTeacher ? UNTIL_LOGIN : WHILE_LOGGED_IN;
  if (state.notice && untrue.includes(state.notice.reason)) change({ notice: null });
}

/** Empties what the last person has typed, and what the page said about it. */
export function clearFields() {
  for (const id of PERSONAL_FIELDS) {
    field(id).value = "";
    byId(`${id}-error`).textContent = "";
  }
  field("command").value = "";
  keep({ draft: null });
}
