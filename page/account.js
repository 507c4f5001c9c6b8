// Who is at this tab: logging in and out, and whose an earlier guest's marks are.

import { button, byId, el, field, fill, onSubmit } from "./dom.js";
import { plainText } from "./format.js";
import { ask } from "./question.js";
import { endSession, press, sendLine } from "./session.js";
import { change, state } from "./state.js";
import { keep, ticket } from "./storage.js";
import * as words from "./words.js";

export function showLogin() {
  change({ panel: "marks" });
  field("code").focus();
}

export async function logOut() {
  const { unsaved = [], login = null } = state.status ?? {};
  const marks = unsaved.map(words.marks.title);
  if (marks.length === 0 || (await ask(words.account.leaveUnsaved(marks, login !== null)))) {
    endSession();
  }
}

export function renderAccount() {
  const { status, panel } = state;
  if (!status) return;
  const { name, login, offered, isTeacher } = status;
  fill("who", [name, login, isTeacher, panel === "marks"], () => [
    el(
      "p",
      {},
      el("small", {}, words.account[login ? "student" : isTeacher ? "teacher" : "guest"], " "),
      el("b", {}, login ?? name),
    ),
    login || isTeacher
      ? button(words.commands.logout, logOut)
      : panel !== "marks" && button(words.commands.login, showLogin),
  ]);
  byId("login-form").hidden = login !== null;
  byId("key-form").hidden = !ticket.asksKey;
  byId("forget").hidden = login !== null || isTeacher;
  fill("offered", offered, () =>
    offered.length === 0
      ? []
      : [
          el("p", {}, words.account.whose(offered.map(words.marks.title))),
          button(words.account.notMine, () => press({ adopt: false })),
          button(words.account.mine, () => press({ adopt: true }), "primary"),
        ],
  );
}

/**
 * A secret that is refused stays in its field, so that one letter can be put right.
 * @param {"login" | "teacher"} word
 * @param {string} id of the field
 */
async function sendSecret(word, id) {
  const notes = await sendLine(`${word} ${field(id).value}`);
  const refusal = notes?.find((note) => note.kind === "refusal");
  byId(`${id}-error`).textContent = refusal
    ? plainText(refusal)
    : notes
      ? ""
      : words.connection.offline;
  if (refusal) change({ notes: [] });
  else if (notes) field(id).value = "";
}

onSubmit("login-form", () => sendSecret("login", "code"));
onSubmit("key-form", () => sendSecret("teacher", "key"));
byId("key-cancel").addEventListener("click", () => {
  keep({ asksKey: false });
  change({});
});
byId("forget-guest").addEventListener("click", async () => {
  const marks = (state.status?.unsaved ?? []).map(words.marks.title);
  if (await ask(words.account.forget(marks))) endSession();
});
