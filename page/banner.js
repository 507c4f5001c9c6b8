/** @file Says what has happened to the connection, and what to do next. */

import { button, el, fill } from "./dom.js";
import { connect } from "./session.js";
import { change, state } from "./state.js";
import * as words from "./words.js";

/** Draws the notice about the connection, if there is one, with its advice and its button. */
export function renderBanner() {
  const { notice, isOnline } = state;
  document.body.classList.toggle("offline", !isOnline && notice !== null);
  fill("banner", notice, () => {
    if (!notice) return [];
    const { nextSteps } = words.connection;
    const [advice, label] = nextSteps[notice.reason] ?? nextSteps.other;
    return [el("p", {}, el("b", {}, notice.text), ` ${advice}`), button(label, dismissOrConnect)];
  });
}

/** Takes the banner away if the page is online, and otherwise tries to connect. */
function dismissOrConnect() {
  if (state.isOnline) change({ notice: null });
  else connect();
}
