/** @file Sends what is in a field, and puts a refusal beside it. */

import { byId, field } from "./dom.js";
import { plainText } from "./format.js";
import { reveal } from "./scrolling.js";
import { sendLine } from "./session.js";
import { change } from "./state.js";
import * as words from "./words.js";

/**
 * Sends a field's text after a command, and resolves to whether the server took it. After a refusal
 * the text stays, so that one letter can be put right.
 * @param {string} word the command that the text follows
 * @param {string} id of the field. Its message goes into the element ID-error
 */
export async function sendField(word, id) {
  const error = await refusalOf(sendLine(`${word} ${field(id).value}`));
  byId(`${id}-error`).textContent = error;
  if (error) reveal(byId(`${id}-error`));
  else field(id).value = "";
  return !error;
}

/**
 * Resolves to why a form's line was not carried out, or to "" if it was. The form is to show a
 * refusal, so the page's own notes are cleared.
 * @param {Promise<Note[] | null>} reply
 */
export async function refusalOf(reply) {
  const notes = await reply;
  if (!notes) return words.connection.offline;
  const refusal = notes.find((note) => note.kind === "refusal");
  if (!refusal) return "";
  change({ notes: [] });
  return plainText(refusal);
}
