/** @file Lists this game's moves, in the terminal's words. */

import { byId, el } from "./dom.js";
import { isOwnRound, playerName, state, withPairNames } from "./state.js";

/** How much of which game is in the log, and under which names. */
let logged = { game: state.game, names: "", rounds: 0, hasResult: false };

/**
 * Brings the list of moves up to date. Within a game lines are only added, so that a screen reader
 * says each once.
 */
export function renderLog() {
  const { game, rounds, result } = state;
  byId("moves").hidden = state.panel !== "play" || !game?.players;
  const names = JSON.stringify([playerName(0), playerName(1)]);
  if (logged.game !== game || logged.names !== names) {
    logged = { game, names, rounds: 0, hasResult: false };
    byId("log").replaceChildren();
  }
  const newRounds = rounds.slice(logged.rounds);
  const lines = newRounds.flatMap(({ number, text }) =>
    drawLines(text, isOwnRound(number) && "own"),
  );
  if (result && !logged.hasResult) lines.push(...drawLines(result.text, "result"));
  byId("log").append(...lines);
  if (lines.length > 0) byId("log").scrollTop = byId("log").scrollHeight;
  logged = { game, names, rounds: rounds.length, hasResult: result !== null };
}

/**
 * Returns a paragraph for each line of the text.
 * @param {string} text
 * @param {string | false} kind the class of each paragraph
 */
function drawLines(text, kind) {
  const lines = withPairNames(text).split("\n").filter(Boolean);
  return lines.flatMap((line) => [el("p", { class: kind }, line), "\n"]);
}
