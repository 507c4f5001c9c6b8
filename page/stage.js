// The game on the screen: its headline, its rules and its board.

import { drawBoard } from "./board/board.js";
import { pickMoves } from "./board/picker.js";
import { drawInvitation } from "./classmates.js";
import { byId, el, fill } from "./dom.js";
import { capitalised, letter } from "./format.js";
import { reviewScene } from "./review.js";
import { answer } from "./session.js";
import { isOwnRound, playerName, state } from "./state.js";
import * as words from "./words.js";

const forgetPick = pickMoves(
  byId("board"),
  byId("confirm"),
  ([heap, amount]) => answer({ move: [state.game?.lettered ? heap : null, amount] }),
  (heap, amount) => answer(`take ${amount}${state.game?.lettered ? ` from ${letter(heap)}` : ""}`),
);

export function renderStage() {
  const { game, status, replay, review, result } = state;
  const scene = currentScene();
  const text = headline();
  fill("headline", text, () => [text]);
  document.title =
    state.ask?.kind === "move" && status?.table ? `${words.headline.yourMove} - nimlab` : "nimlab";
  fill("rules", [game?.title, game?.rules], () => (game ? drawRules(game) : []));

  const round = replay === null ? null : state.rounds[replay];
  const felt = byId("felt");
  felt.dataset.game = game?.name ?? "";
  felt.dataset.mover = !round ? "" : isOwnRound(round.number) ? "own" : "other";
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
  if (review) return words.headline.review(review.round);
  if (replay !== null && game?.side !== null && !state.status?.table) {
    return words.headline.moves(playerName(1 - (game?.side ?? 0)));
  }
  if (ask?.kind === "move") return words.headline.yourMove;
  if (state.status?.isPaused) return words.headline.paused;
  const away = state.claimAt !== null && words.headline.away(playerName(1 - (game?.side ?? 0)));
  if (away && ask?.kind === "wait") return away;
  const isBetweenGames = state.status?.table === "arena";
  if (result && replay === null && (ask?.kind !== "wait" || isBetweenGames)) {
    const { winner } = result;
    const ending = winner === null ? words.headline.ended : words.headline.won(playerName(winner));
    return away ? `${ending}. ${away}` : ending;
  }
  if (ask?.text) return ask.text;
  if (ask?.kind === "continue") return words.headline.readOn;
  return ask ? words.headline.next : words.headline.loading;
}

/** @param {Game} game */
function drawRules({ title, rules }) {
  return [el("b", {}, `${title}. `), capitalised(rules)];
}

function drawEmptyTable() {
  if (state.status?.table === "hosting") return drawInvitation();
  return el(
    "div",
    { class: "empty-table", "aria-hidden": "true" },
    ...[0, 1, 2].map(() => el("span", { class: "piece" }, el("i"))),
  );
}
