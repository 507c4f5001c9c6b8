// The arena's standings and its clock, for the student's page and for the projector.

import { classes, el } from "./dom.js";
import { clockText } from "./format.js";
import * as words from "./words.js";

/**
 * @param {ArenaRow[]} rows
 * @param {number} players how many there are in all
 * @param {string} [own] the reader's name
 * @param {(name: string) => Node | false} [drawControl] what stands beside each name
 */
export function drawStandings(rows, players, own, drawControl) {
  const headings = [words.arena.players(players), words.arena.won, words.arena.found];
  const drawRow = (/** @type {ArenaRow} */ { rank, name, wins, games, found }) =>
    el(
      "tr",
      { class: classes(name === own && "own") },
      el("td", { class: "rank" }, games > 0 ? String(rank) : "–"),
      el("th", { scope: "row" }, name, drawControl?.(name)),
      el("td", {}, words.arena.score(wins, games)),
      el("td", {}, found === null ? "–" : `${found}%`),
    );
  const head = el(
    "tr",
    {},
    el("th", {}, el("span", { class: "unseen" }, words.arena.rank)),
    ...headings.map((heading) => el("th", {}, heading)),
  );
  return el(
    "table",
    { class: "standings" },
    el("thead", {}, head),
    el("tbody", {}, ...rows.map(drawRow)),
  );
}

/**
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
 * The time that is left, or else how things stand.
 * @param {Arena} arena
 */
export function arenaClock({ phase, left }) {
  return phase === "running" ? clockText(left ?? 0) : words.arena.phases[phase];
}
