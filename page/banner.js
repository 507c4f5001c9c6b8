// Says what has happened to the connection, and what to do next.

import { button, byId, el, fill } from "./dom.js";
import { connect } from "./session.js";
import { change, state } from "./state.js";

const NEW_SESSION = "This is a new session. Saved marks are safe: log in again to see them.";

/** @type {Record<string, [advice: string, button: string]>} */
const NEXT_STEPS = {
  offline: [
    "The page keeps trying, and your game waits for 10 minutes. Check your Wi-Fi.",
    "Try now",
  ],
  refused: ["Please tell your instructor.", "Try again"],
  shutdown: ["This page will start a new game when the server is back.", "Try now"],
  full: ["", "Try again"],
  taken: ["Go on there, or bring it back to this one.", "Play here"],
  kicked: ["Please talk to your teacher.", "Start again"],
  restarted: [NEW_SESSION, "OK"],
  expired: [NEW_SESSION, "OK"],
};

export function renderBanner() {
  const { notice, isOnline } = state;
  document.body.classList.toggle("offline", !isOnline && notice !== null);
  const isNew = fill("banner", notice, () => {
    if (!notice) return [];
    const [advice, label] = NEXT_STEPS[notice.reason] ?? ["Your session has ended.", "Start again"];
    const act = () => (state.isOnline ? change({ notice: null }) : connect());
    return [
      el("p", {}, el("b", {}, notice.text.replace(/\. Goodbye!$/, ".")), ` ${advice}`),
      button(label, act),
    ];
  });
  if (isNew && notice) byId("banner").scrollIntoView({ block: "nearest" });
}
