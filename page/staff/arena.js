// A teacher's controls in the Arena tab.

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

/** @type {Purpose} */
const FOR_ARENA = {
  labels: words.arena.chooser,
  option: minutes.id,
  fault: () => !(seconds() >= 1 && seconds() <= LONGEST) && words.arena.badMinutes,
  hasSide: () => false,
  mayStart: () =>
    state.arena?.phase !== "over" ||
    state.arena.players === 0 ||
    askFirst(words.arena.reallyReplace),
  line: (notation) => `arena start ${notation} for ${seconds()}`,
};

/** Returns the time in the field, or NaN if that is no number. */
function seconds() {
  return Math.round(Number(minutes.value) * 60);
}

/** @param {Arena["phase"]} phase */
export function drawArenaButtons(phase) {
  const areGamesOn = () => state.arena?.phase === "finishing";
  const cancel = async () =>
    (await askFirst(words.arena.reallyCancel, areGamesOn)) && command("arena", "stop");
  return [
    phase === "running" && button(words.arena.stop, () => press("stop")),
    phase === "finishing" && button(words.arena.cancel, cancel),
    ["open", "over"].includes(phase) &&
      button(words.arena.start, () => openChooser(FOR_ARENA), "primary"),
    phase !== "open" && button(words.arena.download, () => requestView("csv")),
    projectorLink(words.common.projector),
  ];
}
