/** @file Draws the game on the screen: its headline, its rules and its board. */

import { drawBoard, measureSurface } from "./board/board.js";
import { pickMoves } from "./board/picker.js";
import { drawInvitation } from "./classmates.js";
import { byId, el, field, fill } from "./dom.js";
import { capitalised, letter, plainText } from "./format.js";
import { reviewScene } from "./review.js";
import { answer, succeeds, typeLine } from "./session.js";
import {
  hasCoach,
  hasGivenWinAway,
  isOwnRound,
  isPlayer,
  playerName,
  state,
  withPairNames,
} from "./state.js";
import * as words from "./words.js";

const forgetPick = pickMoves(byId("board"), field("confirm"), play, takeTyped);
new ResizeObserver(() => measureSurface(byId("board"))).observe(byId("board"));

/**
 * Sends a move that was picked on the board.
 * @param {Move} move
 */
function play([heap, amount]) {
  const { verb, lettered } = state.game ?? {};
  if (verb === "erase") answer({ erase: [heap, amount] });
  else answer({ move: [lettered ? heap : null, amount] });
}

/**
 * Sends an amount that was typed in a heap's field, and resolves to whether it was taken.
 * @param {number} heap
 * @param {string} amount
 */
function takeTyped(heap, amount) {
  const from = state.game?.lettered ? ` from ${letter(heap)}` : "";
  return succeeds(typeLine(`take ${amount}${from}`));
}

/** Draws the headline, the rules, and the board with the table that it stands on. */
export function renderStage() {
  const scene = currentScene();
  renderHeading(scene);
  renderFelt(scene);
  renderBoard(scene);
}

/**
 * Draws the words above the board.
 * @param {Scene | null} scene
 */
function renderHeading(scene) {
  const { game } = state;
  const [text, detail] = headlines();
  fill("headline", text, () => [text]);
  const line = [detail, state.isEnlarged && hiddenMessages()].filter(Boolean).join(" ");
  fill("detail", line, () => [line]);
  byId("misere").textContent = (scene && game?.warning) ?? "";
  const rules = game?.rules ?? state.ask?.traps?.rules ?? "";
  fill("rules", [game?.title, rules], () => [
    game && el("b", {}, `${game.title}. `),
    capitalised(rules),
  ]);
}

/**
 * Tells the style sheet which game is on the table, whose move is being shown, and how it ended.
 * @param {Scene | null} scene
 */
function renderFelt(scene) {
  const { game, status, replay, review, result, rounds } = state;
  const felt = byId("felt");
  felt.dataset.game = game?.name ?? "";
  felt.classList.toggle("together", Boolean(status?.together));

  const round = replay === null ? null : rounds[replay];
  let mover = "";
  if (round) mover = isOwnRound(round.number) ? "own" : "other";
  felt.dataset.mover = mover;

  let ending = "";
  if (result && !round && !review && !finalRank()) {
    ending = result.winner === game?.side ? "won" : "over";
  }
  felt.dataset.result = ending;

  // A lesson may have a screen of words alone.
  felt.hidden = !scene && Boolean(status?.lesson);
  // The tip on how to play a piece is for the student's first move, which is in round 0 or 1.
  const showsTip = Boolean(scene?.moves) && rounds.length < 2 && !state.winning;
  felt.classList.toggle("untouched", showsTip);
}

/**
 * Draws the board anew if it has changed, or an empty table if there is no scene.
 * @param {Scene | null} scene
 */
function renderBoard(scene) {
  const { game, status } = state;
  const facts = scene
    ? { ...scene, game: game?.start, name: game?.name, rounds: scene.rounds?.length }
    : [status?.table, status?.name, state.ask?.kind];
  const typed = [...byId("board").querySelectorAll("input")].filter((input) => input.id);
  if (fill("board", facts, () => [scene ? drawBoard(scene) : drawEmptyTable()])) {
    forgetPick();
    // The next amount may be typed already while the last move is being shown.
    for (const { id, value } of typed) {
      if (field(id)) field(id).value = value;
    }
  }
  measureSurface(byId("board"));
}

/**
 * Returns what the board is to show: a round of a review or of a replay, or else the position as it
 * is. Returns null if there is no game.
 * @returns {Scene | null}
 */
function currentScene() {
  const { game, board, rounds, replay, why, winning } = state;
  if (!game || !board) return null;
  if (state.review) return reviewScene(game, board);
  const hasFields = state.ask?.kind === "move" || (isPlayer() && !state.result);
  if (replay !== null) {
    return {
      game,
      hasFields,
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
    hasFields,
    winning,
    best: why?.best,
    groups: why?.groups,
  };
}

/**
 * Returns the messages whose usual places are hidden in full screen. The coach's are left out, as
 * the coach is not asked there.
 */
function hiddenMessages() {
  const notes = state.notes.filter(({ kind }) => kind !== "coach" && kind !== "screen");
  return [state.notice?.text, ...notes.map(plainText)].filter(Boolean).join(" ");
}

/** Returns the lines of the server's words for the student's place, once an arena is over. */
function finalRank() {
  const note = state.lasting.find(({ kind }) => kind === "headline");
  return note && plainText(note).split("\n");
}

/**
 * Returns the headline, and any line that stands under it in place of the rules.
 * @returns {string[]}
 */
function headlines() {
  const { ask, game, result, review, replay, status, notice } = state;
  if (!state.isOnline) {
    return [notice ? words.headline.offline(notice.reason) : words.headline.loading];
  }
  if (review) return [words.headline.review(review.round)];

  const other = playerName(1 - (game?.side ?? 0));
  if (replay !== null && game?.side !== null && !status?.table) {
    return [words.headline.moves(other)];
  }
  if (status?.together && (!result || replay !== null)) {
    const nextRound = (state.rounds.at(-1)?.number ?? -1) + 1;
    return [words.together.turn(playerName(nextRound % 2))];
  }

  const isAtTable = status?.table === "seated" && game;
  // A student who is seated at a game and has no opponent has been left there.
  const presence = status?.opponent ?? (isAtTable ? "left" : "here");
  const aboutOpponent = words.headline.opponent(other)[presence];
  if (ask?.kind === "move" && status?.isPractising) return [words.practice.question];
  if (ask?.kind === "traps" || ask?.kind === "write") return [words.lessons[ask.kind]];
  if (ask?.kind === "move") return [words.headline.yourMove, aboutOpponent];
  if (status?.isPaused && !status.isWatching) return [words.headline.paused];
  if (result && replay === null) return finalRank() ?? resultLines(result, aboutOpponent);
  if (ask?.text) return [ask.text, aboutOpponent];
  if (ask?.kind === "continue") return [words.headline.readOn];
  return finalRank() ?? [ask ? words.headline.next : words.headline.loading];
}

/**
 * Returns the headline for a game that has ended, and the line under it.
 * @param {GameResult} result
 * @param {string} aboutOpponent such as that they want a rematch, or ""
 */
function resultLines({ winner, cause }, aboutOpponent) {
  const { ask, status } = state;
  const ending = winner === null ? words.headline.ended : words.headline.won(playerName(winner));
  const waiting = ask?.kind === "wait" && status?.table !== "watching" && `${ask.text}.`;
  const missed = hasCoach() && hasGivenWinAway() && words.headline.winnable;
  const details = [withPairNames(cause), missed, aboutOpponent || waiting];
  return [ending, details.filter(Boolean).join(" ")];
}

/** Returns what stands in place of a board: a host's invitation, or else three idle pieces. */
function drawEmptyTable() {
  if (state.status?.table === "hosting") return drawInvitation();
  return el(
    "div",
    { class: "empty-table", "aria-hidden": "true" },
    ...[0, 1, 2].map(() => el("span", { class: "piece" }, el("i"))),
  );
}
