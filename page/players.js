// The two players above the board: who is to move, the last move, and the clock.

import { classes, el, fill } from "./dom.js";
import { clockText } from "./format.js";
import { computerWords, playerName, state } from "./state.js";
import * as words from "./words.js";

const TICK_INTERVAL = 250;
const SHORT_OF_TIME = 10000;

export function renderPlayers() {
  const { game, rounds, result, replay, review, deadline } = state;
  // A round that is being looked at, or else the latest one.
  const lookedAt = review?.round ?? (replay === null ? null : rounds[replay].number);
  const latest = rounds.at(-1)?.number ?? -1;
  const shown = rounds.find((round) => round.number === (lookedAt ?? latest));
  const isOver = result !== null && lookedAt === null;
  const own = game?.side ?? 0;
  const players = !game?.players
    ? []
    : [own, 1 - own].map((side) => ({
        name: playerName(side),
        isOwn: side === own,
        isComputer: game.players?.[side] === "computer",
        isMoving: state.isOnline && !isOver && (lookedAt ?? latest + 1) % 2 === side,
        hasWon: isOver && result.winner === side,
        wins: state.status?.together?.[side],
        isAway: side !== own && state.status?.opponent === "away",
        did:
          shown && shown.number % 2 === side
            ? words.moves.made(game, shown.before, shown.play)
            : "",
      }));
  fill("players", [players, deadline], () => players.map(drawPlayer));
  tickClock();
}

/**
 * @param {{ name: string, did: string, wins?: number }
 *   & Record<"isOwn" | "isComputer" | "isMoving" | "hasWon" | "isAway", boolean>} player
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

function tickClock() {
  const clock = document.getElementById("clock");
  if (!clock || state.deadline === null) return;
  const left = state.deadline - performance.now();
  clock.textContent = clockText(left);
  clock.classList.toggle("short", left <= SHORT_OF_TIME);
}

setInterval(tickClock, TICK_INTERVAL);
