/** @file Draws the two players above the board: who is to move, the last move, and the clock. */

import { classes, el, fill } from "./dom.js";
import { clockText } from "./format.js";
import { computerWords, playerName, state } from "./state.js";
import * as words from "./words.js";

/** How often the clock is brought up to date, in milliseconds. */
const TICK_INTERVAL = 250;
/** The time left at which the clock begins to warn, in milliseconds. */
const SHORT_OF_TIME = 10000;

/**
 * What is shown of one player.
 * @typedef {object} Player
 * @property {string} name
 * @property {string} did their move in words, if it is the one that is shown
 * @property {number} [wins] how many games they have won, while two share the screen
 * @property {boolean} isOwn
 * @property {boolean} isComputer
 * @property {boolean} isMoving
 * @property {boolean} hasWon
 * @property {boolean} isAway
 */

/** Draws the two players, with the student's own side first. */
export function renderPlayers() {
  const players = describePlayers();
  fill("players", [players, state.deadline], () => players.map(drawPlayer));
  tickClock();
}

/**
 * Returns what to show of each player, or nothing if the board has no game between two.
 * @returns {Player[]}
 */
function describePlayers() {
  const { game, rounds, result, replay, review } = state;
  if (!game?.players) return [];
  // The round that is being reviewed or replayed is shown, or else the latest one.
  const lookedAt = review?.round ?? (replay === null ? null : rounds[replay].number);
  const latest = rounds.at(-1)?.number ?? -1;
  const round = rounds.find(({ number }) => number === (lookedAt ?? latest));
  // The side that makes the move that is looked at, or else the side whose turn it is.
  const mover = (lookedAt ?? latest + 1) % 2;
  const isOver = result !== null && lookedAt === null;
  const ownSide = game.side ?? 0;
  return [ownSide, 1 - ownSide].map((side) => ({
    name: playerName(side),
    isOwn: side === ownSide,
    isComputer: game.players?.[side] === "computer",
    isMoving: state.isOnline && !isOver && side === mover,
    hasWon: isOver && result.winner === side,
    wins: state.status?.together?.[side],
    isAway: side !== ownSide && state.status?.opponent === "away",
    did: round && round.number % 2 === side ? words.moves.made(game, round.before, round.play) : "",
  }));
}

/**
 * Returns one player's badge, name and last move, with the clock if their move is due.
 * @param {Player} player
 */
function drawPlayer({ name, did, wins, isOwn, isComputer, isMoving, hasWon, isAway }) {
  const hasClock = isMoving && state.deadline !== null;
  return el(
    "p",
    { class: classes("player", isOwn ? "own" : "other", isMoving && "moving", hasWon && "winner") },
    el("i", isComputer ? { class: "computer" } : { "data-initial": [...name][0].toUpperCase() }),
    el(
      "span",
      { class: "words" },
      el("b", {}, isComputer ? computerWords().label : name),
      (isAway || did) && el("span", { class: "did" }, isAway ? words.players.away : did),
    ),
    wins !== undefined &&
      el(
        "span",
        { class: "wins", role: "img", "aria-label": words.together.wins(wins) },
        String(wins),
      ),
    hasClock && el("span", { id: "clock", role: "timer", "aria-label": words.players.timeLeft }),
  );
}

/** Shows the time that is left for the move, if there is a clock. */
function tickClock() {
  const clock = document.getElementById("clock");
  if (!clock || state.deadline === null) return;
  const left = state.deadline - performance.now();
  clock.textContent = clockText(left);
  clock.classList.toggle("short", left <= SHORT_OF_TIME);
}

setInterval(tickClock, TICK_INTERVAL);
