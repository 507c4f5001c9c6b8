// The game on the screen: its headline, its rules and its board.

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

/** @param {Move} move */
function play([heap, amount]) {
  const { verb, lettered } = state.game ?? {};
  answer(verb === "erase" ? { erase: [heap, amount] } : { move: [lettered ? heap : null, amount] });
}

/**
 * @param {number} heap
 * @param {string} amount
 */
function takeTyped(heap, amount) {
  return succeeds(typeLine(`take ${amount}${state.game?.lettered ? ` from ${letter(heap)}` : ""}`));
}

export function renderStage() {
  const { game, status, replay, review, result } = state;
  const scene = currentScene();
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

  const round = replay === null ? null : state.rounds[replay];
  const felt = byId("felt");
  felt.dataset.game = game?.name ?? "";
  felt.classList.toggle("together", Boolean(status?.together));
  felt.dataset.mover = !round ? "" : isOwnRound(round.number) ? "own" : "other";
  felt.dataset.result =
    !result || round || review || finalRank() ? "" : result.winner === game?.side ? "won" : "over";
  // A lesson may have a screen of words alone.
  felt.hidden = !scene && Boolean(status?.lesson);
  felt.classList.toggle(
    "untouched",
    Boolean(scene?.moves) && state.rounds.length < 2 && !state.winning,
  );
  const facts = scene
    ? { ...scene, game: game?.start, name: game?.name, rounds: scene.rounds?.length }
    : [status?.table, status?.name, state.ask?.kind];
  const typed = [...byId("board").querySelectorAll("input")].filter((input) => input.id);
  if (fill("board", facts, () => [scene ? drawBoard(scene) : drawEmptyTable()])) {
    forgetPick();
    // The next amount may be typed already while the last move is being shown.
    for (const { id, value } of typed) if (field(id)) field(id).value = value;
  }
  measureSurface(byId("board"));
}

/** @returns {Scene | null} */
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

/** Returns the messages whose usual places are hidden in full screen. The coach is not asked there. */
function hiddenMessages() {
  const notes = state.notes.filter(({ kind }) => kind !== "coach" && kind !== "screen");
  return [state.notice?.text, ...notes.map(plainText)].filter(Boolean).join(" ");
}

/** The server's words for the student's place, once an arena is over. */
function finalRank() {
  const note = state.lasting.find(({ kind }) => kind === "headline");
  return note && plainText(note).split("\n");
}

/** @returns {string[]} The headline, and any line that stands under it in place of the rules. */
function headlines() {
  const { ask, game, result, review, replay, status, notice } = state;
  if (!state.isOnline)
    return [notice ? words.headline.offline(notice.reason) : words.headline.loading];
  if (review) return [words.headline.review(review.round)];
  const other = playerName(1 - (game?.side ?? 0));
  if (replay !== null && game?.side !== null && !status?.table)
    return [words.headline.moves(other)];
  const isAtTable = status?.table === "seated" && game;
  const about = words.headline.opponent(other)[status?.opponent ?? (isAtTable ? "left" : "here")];
  if (status?.together && (!result || replay !== null)) {
    return [words.together.turn(playerName(((state.rounds.at(-1)?.number ?? -1) + 1) % 2))];
  }
  if (ask?.kind === "move" && status?.isPractising) return [words.practice.question];
  if (ask?.kind === "traps" || ask?.kind === "write") return [words.lessons[ask.kind]];
  if (ask?.kind === "move") return [words.headline.yourMove, about];
  if (status?.isPaused && !status.isWatching) return [words.headline.paused];
  if (result && replay === null) {
    const { winner, cause } = result;
    const ending = winner === null ? words.headline.ended : words.headline.won(playerName(winner));
    const waiting = ask?.kind === "wait" && status?.table !== "watching" && `${ask.text}.`;
    const missed = hasCoach() && hasGivenWinAway() && words.headline.winnable;
    const details = [withPairNames(cause), missed, about || waiting];
    return finalRank() ?? [ending, details.filter(Boolean).join(" ")];
  }
  if (ask?.text) return [ask.text, about];
  if (ask?.kind === "continue") return [words.headline.readOn];
  return finalRank() ?? [ask ? words.headline.next : words.headline.loading];
}

function drawEmptyTable() {
  if (state.status?.table === "hosting") return drawInvitation();
  return el(
    "div",
    { class: "empty-table", "aria-hidden": "true" },
    ...[0, 1, 2].map(() => el("span", { class: "piece" }, el("i"))),
  );
}
