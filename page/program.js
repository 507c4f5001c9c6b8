/** @file Draws the Program tab: how to check one's own program, and the latest result. */

import { byId, el, fill } from "./dom.js";
import { timeOfDay } from "./format.js";
import { state } from "./state.js";
import * as words from "./words.js";

/** Draws the lines that run a check against this server, and the student's latest result. */
export function renderProgram() {
  const { catalogue, status, program } = state;
  if (!catalogue || !status) return;
  // A command line has an IPv6 address without its brackets.
  const host = new URL(catalogue.url ?? location.href).hostname.replace(/[[\]]/g, "");
  const rest = `${host} ${catalogue.linePort}${status.login ? " login CODE" : ""}`;
  // Writing the same text again would drop a selection that is about to be copied.
  fill("java-line", rest, () => [`java Check.java ${rest}`]);
  fill("python-line", rest, () => [`python3 check.py ${rest}`]);
  byId("own-code").hidden = !status.login;
  byId("latest").hidden = !status.login && !status.hasRoster;
  const absent = status.login ? words.program.noResult : words.program.forGuest;
  fill("latest-result", [program, absent], () =>
    program ? drawResult(program) : [el("p", {}, absent)],
  );
}

/**
 * Returns a result in a line, such as "8 of 9, last-stick, 14:02".
 * @param {ProgramSummary} summary
 */
export function summaryText({ text, time }) {
  return `${text}, ${timeOfDay(time)}`;
}

/**
 * Draws the nine checks, and the games in which something went wrong.
 * @param {ProgramResult} result
 */
export function drawResult({ summary, checks, explanation }) {
  return [
    el("p", { class: "result-summary" }, summaryText(summary)),
    el("ul", { class: "verdicts" }, ...checks.map(drawCheck)),
    explanation && el("pre", { class: "explanation" }, explanation),
  ];
}

/**
 * Draws the verdicts on a hand-in. Their time is left out, as it is not when that was handed in.
 * @param {ProgramResult} result
 */
export function drawHandIn({ summary, checks }) {
  return [
    el("p", { class: "result-summary" }, summary.text),
    el("ul", { class: "verdicts" }, ...checks.map(drawCheck)),
  ];
}

/**
 * Returns the entry for one check, with its verdict.
 * @param {ProgramResult["checks"][0]} check
 */
function drawCheck({ id, status, headline }) {
  return el(
    "li",
    { class: status },
    el("span", {}, status),
    el("p", {}, el("b", {}, id), " ", el("small", {}, headline)),
  );
}
