// The game on the screen: its headline, players, clock, board and log.

import { drawBoard } from "./board/board.js";
import { moveMade } from "./board/moves.js";
import { pickMoves } from "./board/picker.js";
import { drawInvitation } from "./classmates.js";
import { byId, capitalised, classes, el, fill } from "./dom.js";
import { showTop } from "./notes.js";
import { reviewScene } from "./review.js";
import { answer } from "./session.js";
import { clockText } from "./standings.js";
import { playerName, state } from "./state.js";

const forgetPick = pickMoves(byId("board"), byId("confirm"), answer);
/** The game whose rounds are in the log, and how many of them. */
let logged = { game: state.game, rounds: 0, hasResult: false };

export function renderStage() {
  const { game, status, replay, review, result } = state;
  const scene = currentScene();
  const text = headline();
  fill("headline", text, () => [text]);
  document.title = state.ask?.kind === "move" && status?.table ? "Your move - nimlab" : "nimlab";
  fill("rules", game?.rules, () => drawRules(game?.rules ?? ""));

  const round = replay === null ? null : state.rounds[replay];
  const felt = byId("felt");
  felt.dataset.game = game?.name ?? "";
  felt.dataset.mover = !round ? "" : round.number % 2 === game?.side ? "own" : "other";
  felt.dataset.result =
    !result || round || review ? "" : result.winner === game?.side ? "won" : "over";
  // A lesson may have a screen of words alone.
  felt.hidden = !scene && Boolean(status?.lesson);
  felt.classList.toggle(
    "untouched",
    Boolean(scene?.moves) && state.rounds.length < 2 && !state.winning,
  );
  const facts = scene
    ? { ...scene, game: game?.start, name: game?.name, rounds: scene.rounds?.length }
    : [status?.table, status?.name, state.ask?.kind];
  if (fill("board", facts, () => [scene ? drawBoard(scene) : drawEmptyTable()])) forgetPick();
  renderPlayers();
  renderLog();
}

/** @returns {Scene | null} */
function currentScene() {
  const { game, board, rounds, replay, why, winning } = state;
  if (!game || !board) return null;
  if (state.review) return reviewScene(game, board);
  if (replay !== null) {
    return {
      game,
      board: rounds[replay].before,
      played: rounds[replay].play,
      rounds: rounds.slice(0, replay),
    };
  }
  const moves = state.isOnline ? state.ask?.moves : undefined;
  return {
    game,
    board,
    rounds,
    moves,
    winning,
    best: why?.best,
    groups: why?.groups,
  };
}

function headline() {
  const { ask, game, result, review, replay } = state;
  if (review) return `Looking back at round ${review.round}`;
  if (replay !== null && game?.side !== null && !state.status?.table) {
    return `${playerName(1 - (game?.side ?? 0))} moves`;
  }
  if (ask?.kind === "move") return "Your move";
  const isBetweenGames = state.status?.table === "arena" && !state.status.isPaused;
  if (result && replay === null && (ask?.kind !== "wait" || isBetweenGames)) {
    return result.winner === null ? "The game has ended" : `${playerName(result.winner)} won`;
  }
  if (ask?.text) return ask.text.replace(/ \([^)]*\)/, "").replace("...", "");
  if (ask?.kind === "continue") return "Read, and then go on";
  return ask ? "What next?" : "Setting up the board";
}

/** @param {string} rules the game's title, a colon, and how it goes */
function drawRules(rules) {
  const [title, ...rest] = rules.split(": ");
  return rest.length === 0 ? [rules] : [el("b", {}, `${title}. `), capitalised(rest.join(": "))];
}

function drawEmptyTable() {
  if (state.status?.table === "hosting") return drawInvitation();
  return el(
    "div",
    { class: "empty-table", "aria-hidden": "true" },
    ...[0, 1, 2].map(() => el("span", { class: "piece" }, el("i"))),
  );
}

function renderPlayers() {
  const { game, rounds, result, replay, review } = state;
  const next = (rounds.at(-1)?.number ?? -1) + 1;
  const now = review?.round ?? (replay === null ? next : rounds[replay].number);
  const isOver = result && replay === null && !review;
  const shown = rounds.find(
    (round) => round.number === (replay === null && !review ? now - 1 : now),
  );
  const facts = [
    game?.players,
    game?.side,
    game?.name,
    now,
    isOver && result,
    shown,
    state.deadline,
  ];
  fill("players", facts, () => {
    if (!game?.players) return [];
    const own = game.side ?? 0;
    return [own, 1 - own].map((side) => {
      const isMoving = !isOver && now % 2 === side;
      const isComputer = game.players?.[side] === "computer";
      const name = playerName(side);
      return el(
        "p",
        {
          class: classes(
            "player",
            side === own ? "own" : "other",
            isMoving && "moving",
            isOver && result.winner === side && "winner",
          ),
        },
        el("i", {
          class: isComputer && "computer",
          "data-initial": !isComputer && name[0].toUpperCase(),
        }),
        el(
          "b",
          {},
          name.replace(/^The (.)/, (_, first) => first.toUpperCase()),
        ),
        shown &&
          shown.number % 2 === side &&
          el("span", { class: "did" }, moveMade(game, shown.play)),
        isMoving &&
          state.deadline !== null &&
          el("span", { id: "clock", role: "timer", "aria-label": "Time left" }),
      );
    });
  });
  tickClock();
}

function tickClock() {
  const clock = document.getElementById("clock");
  if (!clock || state.deadline === null) return;
  const left = state.deadline - performance.now();
  clock.textContent = clockText(left);
  clock.classList.toggle("short", left <= 10000);
}

/** Lines are only added, so that a screen reader says each once. */
function renderLog() {
  const { game, rounds, result } = state;
  const log = byId("log");
  if (logged.game !== game) {
    logged = { game, rounds: 0, hasResult: false };
    log.replaceChildren();
    showTop();
  }
  const told = rounds
    .slice(logged.rounds)
    .map((round) => [round.text, round.number % 2 === game?.side && "own"]);
  if (result && !logged.hasResult) told.push([result.text, "result"]);
  for (const [text, kind] of told) {
    const lines = String(text).split("\n").filter(Boolean);
    log.append(...lines.flatMap((line) => [el("p", { class: kind }, line), "\n"]));
  }
  if (told.length > 0) log.scrollTop = log.scrollHeight;
  logged = { game, rounds: rounds.length, hasResult: result !== null };
}

setInterval(tickClock, 250);
