/** @file Draws the Arena tab, and the short standings beside a player's board. */

import { button, byId, el, fill } from "./dom.js";
import { saveName } from "./name.js";
import { command, follow, succeeds } from "./session.js";
import { arenaClock, drawNames, drawStandings } from "./standings.js";
import { change, state } from "./state.js";
import { SteadyList } from "./steady.js";
import { ignoreTapsBriefly } from "./taps.js";
import * as words from "./words.js";

/** How many of the leaders stand beside the board. */
const LEADERS = 5;

const followArena = follow("arena");
const standings = new SteadyList(
  byId("arena-standings"),
  (/** @type {ArenaRow} */ row) => row.name,
);

/** Draws the arena, and keeps it fresh while its tab is open or the student is in it. */
export function renderArena() {
  const { arena, status, panel } = state;
  const isIn = status?.table === "arena";
  followArena(panel === "arena" || isIn);
  byId("leaders-card").hidden = !(isIn && arena && panel === "play");
  if (!arena || !status) return;

  const { phase, rows, players, next, title } = arena;
  const clock = state.isOnline ? arenaClock(arena) : "";
  byId("arena-title").textContent = words.arena.title(title);
  byId("arena-clock").textContent = clock;
  byId("leaders-clock").textContent = clock;

  const teacher = status.isTeacher ? state.staffParts : null;
  const hasNewButtons = fill(
    "arena-buttons",
    [phase, isIn, status.isPaused, status.isTeacher, !teacher],
    () => [...(teacher?.drawArenaButtons(phase) ?? []), drawJoinButton(phase, status)],
  );
  if (hasNewButtons && panel === "arena") ignoreTapsBriefly(byId("arena-buttons"));

  const drawControl = teacher?.drawRemoveName;
  // Only a teacher has buttons in the rows, so only a teacher's pointer holds them in place.
  const slots = standings.arrange(rows, !(teacher && standings.isTouched));
  const listed = slots.filter((slot) => !slot.isGone).map((slot) => slot.item);
  fill("arena-standings", [phase, listed, players, next, status.name, !teacher], () => [
    players === 0 && el("p", { class: "none" }, words.arena.nobody),
    players > 0 &&
      el("div", { class: "card" }, ...drawEntrants(arena, listed, status.name, drawControl)),
    next.length > 0 &&
      el("div", { class: "card" }, el("h2", {}, words.arena.next), drawNames(next, drawControl)),
  ]);

  const leaders = rows.filter((row, index) => index < LEADERS || row.name === status.name);
  fill("leaders", [phase, leaders, players, next], () =>
    phase === "over" ? [drawNames(next)] : drawEntrants(arena, leaders, status.name),
  );
}

/**
 * Returns the standings, or only the names before the start, when there is nothing to rank.
 * @param {Arena} arena
 * @param {ArenaRow[]} rows
 * @param {string} ownName
 * @param {StaffParts["drawRemoveName"]} [drawControl]
 */
function drawEntrants({ phase, players }, rows, ownName, drawControl) {
  if (phase !== "open") return [drawStandings(rows, players, ownName, drawControl)];
  const names = rows.map((row) => row.name);
  return [el("p", { class: "small" }, words.arena.soFar(players)), drawNames(names, drawControl)];
}

/**
 * Returns the button that takes the student into the arena, or back to their game in it.
 * @param {Arena["phase"]} phase
 * @param {Status} status
 */
function drawJoinButton(phase, { table, isPaused, isTeacher }) {
  if (isPaused) return button(words.actions.resume, enterArena, "primary");
  if (table === "arena") {
    return button(words.arena.back, () => change({ panel: "play" }), "primary");
  }
  const label = phase === "over" ? words.arena.joinNext : words.arena.join;
  return button(label, saveNameAndEnter, isTeacher ? "" : "primary");
}

/** Saves any name that is typed, and enters the arena unless the name is refused. */
async function saveNameAndEnter() {
  if (await saveName()) enterArena();
}

/** Joins the arena, or goes on after a pause, and then shows the board. */
async function enterArena() {
  if (await succeeds(command("arena"))) change({ panel: "play" });
}
