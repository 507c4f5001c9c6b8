/** @file Draws a teacher's controls in the Arena tab. */

import { openChooser } from "../chooser.js";
import { button, byId, el } from "../dom.js";
import { askFirst } from "../question.js";
import { command, press, requestView } from "../session.js";
import { state } from "../state.js";
import { projectorLink } from "./parts.js";
import * as words from "./words.js";

/** The longest arena that the server starts, in seconds. */
const LONGEST = 24 * 60 * 60;

const minutes = el("input", { id: "minutes", inputmode: "decimal", value: 10 });
byId("options").append(el("label", { class: "for-purpose" }, words.arena.minutes, minutes));

/**
 * Choosing the game and the length of an arena.
 * @type {Purpose}
 */
const FOR_ARENA = {
  labels: words.arena.chooser,
  option: minutes.id,
  fault: () => !(seconds() >= 1 && seconds() <= LONGEST) && words.arena.badMinutes,
  hasSide: () => false,
  mayStart() {
    const hasStandings = state.arena?.phase === "over" && state.arena.players !== 0;
    return hasStandings ? askFirst(words.arena.reallyReplace) : true;
  },
  line: (notation) => `arena start ${notation} for ${seconds()}`,
};

/** Returns the time in the field as seconds, or NaN if that is no number. */
function seconds() {
  return Math.round(Number(minutes.value) * 60);
}

/**
 * Returns the controls that a teacher has in this phase of the arena.
 * @param {Arena["phase"]} phase
 */
export function drawArenaButtons(phase) {
  return [
    phase === "running" && button(words.arena.stop, () => press("stop")),
    phase === "finishing" && button(words.arena.cancel, cancelLastGames),
    ["open", "over"].includes(phase) &&
      button(words.arena.start, () => openChooser(FOR_ARENA), "primary"),
    phase !== "open" && button(words.arena.download, () => requestView("csv")),
    projectorLink(words.common.projector),
  ];
}

/** Asks first, and then cancels the games that are still on after the arena's time is up. */
async function cancelLastGames() {
  const isSure = await askFirst(words.arena.reallyCancel, () => state.arena?.phase === "finishing");
  if (isSure) command("arena", "stop");
}
