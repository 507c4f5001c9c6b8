// The arena's standings and its clock, for the student's page and for the projector.

import { classes, el } from "./dom.js";
import { clockText } from "./format.js";

/**
 * @param {ArenaRow[]} rows
 * @param {number} players how many there are in all
 * @param {string} [own] the reader's name
 */
export function drawStandings(rows, players, own) {
  const headings = [countOfPlayers(players), "Won", "Winning moves found"];
  const drawRow = (/** @type {ArenaRow} */ { rank, name, wins, games, found }) =>
    el(
      "tr",
      { class: classes(name === own && "own") },
      el("td", { class: "rank" }, String(rank)),
      el("th", { scope: "row" }, name),
      el("td", {}, `${wins} of ${games}`),
      el("td", {}, found === null ? "–" : `${found}%`),
    );
  const head = el(
    "tr",
    {},
    el("th", {}, el("span", { class: "unseen" }, "Rank")),
    ...headings.map((heading) => el("th", {}, heading)),
  );
  return el(
    "table",
    { class: "standings" },
    el("thead", {}, head),
    el("tbody", {}, ...rows.map(drawRow)),
  );
}

/** @param {string[]} names */
export function drawNames(names) {
  return el("ul", { class: "names" }, ...names.map((name) => el("li", {}, name)));
}

/** @param {number} players */
export function countOfPlayers(players) {
  return players === 1 ? "1 player" : `${players} players`;
}

/**
 * The time that is left, or else how things stand.
 * @param {Arena} arena
 */
export function arenaClock({ phase, left }) {
  const words = { open: "Not started", finishing: "Last games", over: "Final" };
  return phase === "running" ? clockText(left ?? 0) : words[phase];
}
