/**
 * @file Draws the arena's standings and its clock, for the student's page and for the projector.
 */

import { classes, el } from "./dom.js";
import { clockText } from "./format.js";
import * as words from "./words.js";

/**
 * Returns the table of ranks, names and scores.
 * @param {ArenaRow[]} rows
 * @param {number} players how many there are in all
 * @param {string} [ownName] the reader's name
 * @param {(name: string) => Node | false} [drawControl] what stands beside each name
 */
export function drawStandings(rows, players, ownName, drawControl) {
  const headings = [words.arena.players(players), words.arena.won, words.arena.found];
  const body = rows.map(({ rank, name, wins, games, found }) =>
    el(
      "tr",
      { class: classes(name === ownName && "own") },
      el("td", { class: "rank" }, games > 0 ? String(rank) : "–"),
      el("th", { scope: "row" }, name, drawControl?.(name)),
      el("td", {}, words.arena.score(wins, games)),
      el("td", {}, found === null ? "–" : `${found}%`),
    ),
  );
  const head = el(
    "tr",
    {},
    el("th", {}, el("span", { class: "unseen" }, words.arena.rank)),
    ...headings.map((heading) => el("th", {}, heading)),
  );
  return el("table", { class: "standings" }, el("thead", {}, head), el("tbody", {}, ...body));
}

/**
 * Returns a list of names, each with any control beside it.
 * @param {string[]} names
 * @param {(name: string) => Node | false} [drawControl]
 */
export function drawNames(names, drawControl) {
  return el(
    "ul",
    { class: "names" },
    ...names.map((name) => el("li", {}, name, drawControl?.(name))),
  );
}

/**
 * Returns the time that is left in a running arena, or else its phase in words.
 * @param {Arena} arena
 */
export function arenaClock({ phase, left }) {
  return phase === "running" ? clockText(left ?? 0) : words.arena.phases[phase];
}
