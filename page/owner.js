// Keeps the browser's memory in step with whose the session is, and clears up after them.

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

/**
 * Returns a tag for whoever is logged in, or null for a guest. It is a small number and not their
 * name, because the next person at this browser can read it.
 * @param {Status | undefined} status
 */
export function ownerOf(status) {
  if (!status) return null;
  const { login, formerLogin, staff, isTeacher } = status;
  const name = login ?? formerLogin ?? staff?.name ?? (isTeacher ? "" : null);
  if (name === null) return null;
  let tag = 0;
  for (const letter of name) tag = (tag * 31 + letter.charCodeAt(0)) % 65521;
  return tag;
}

/**
 * Remembers what an update says of the tab. A guest is remembered until they log in or out.
 * @param {Update} update
 */
export function remember({ status, loggedOut }) {
  if (loggedOut) {
    forgetOwner();
    forgetGuest();
    clearFields();
  }
  if (!status || !stored.token) return;
  const { login, isTeacher, staff, lesson } = status;
  const rights = staff ? "login" : isTeacher ? "teacher" : null;
  keep({
    rights,
    lostRights: rights || login ? null : stored.lostRights,
    lesson: lesson && [lesson.number, lesson.step],
  });

  const owner = ownerOf(status);
  if (owner !== stored.owner) {
    rememberOwner(owner);
    if (owner !== null && UNTIL_LOGIN.includes(state.notice?.reason ?? ""))
      change({ notice: null });
  }
  const { tokens } = rememberedGuest();
  if (owner === null) rememberGuest(stored.token, status);
  else if (tokens.includes(stored.token)) forgetGuest(tokens.filter((it) => it !== stored.token));
}

/** Empties what the last person has typed, and what the page said about it. */
export function clearFields() {
  for (const id of PERSONAL_FIELDS) {
    field(id).value = "";
    byId(`${id}-error`).textContent = "";
  }
  field("command").value = "";
}
