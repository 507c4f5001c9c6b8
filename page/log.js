// The list of this game's moves, in the terminal's words.

import { byId, el } from "./dom.js";
import { isOwnRound, state } from "./state.js";

/** How much of which game is in the log. */
let logged = { game: state.game, rounds: 0, hasResult: false };

/** Lines are only added, so that a screen reader says each once. */
export function renderLog() {
  const { game, rounds, result } = state;
  if (logged.game !== game) {
    logged = { game, rounds: 0, hasResult: false };
    byId("log").replaceChildren();
  }
  const told = rounds.slice(logged.rounds);
  const lines = told.flatMap(({ number, text }) => drawLines(text, isOwnRound(number) && "own"));
  if (result && !logged.hasResult) lines.push(...drawLines(result.text, "result"));
  byId("log").append(...lines);
  if (lines.length > 0) byId("log").scrollTop = byId("log").scrollHeight;
  logged = { game, rounds: rounds.length, hasResult: result !== null };
}

/**
 * @param {string} text
 * @param {string | false} kind
 */
function drawLines(text, kind) {
  const lines = text.split("\n").filter(Boolean);
  return lines.flatMap((line) => [el("p", { class: kind }, line), "\n"]);
}
