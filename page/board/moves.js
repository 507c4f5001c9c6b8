// Pieces, and the moves that they stand for. Which moves are legal is the server's word.

import { classes, el } from "../dom.js";
import * as words from "../words.js";

/**
 * One piece: a button if its move is legal. `rank` is its place in the order in which its row's
 * pieces go, from 1, and `leaves` is what the row's count would then be. Its move spares the first
 * `spares` of them.
 * @param {Scene} scene
 * @param {{ move: Move, rank: number, spares?: number, leaves?: string, face?: string }} piece
 * @param {(move: Move) => boolean} isTakenBy
 */
export function drawPiece(scene, { move, rank, spares, leaves, face }, isTakenBy) {
  const attributes = {
    class: classes(
      "piece",
      scene.played && isTakenBy(scene.played) && "played",
      scene.best && isTakenBy(scene.best) && "best",
    ),
    "data-rank": rank,
  };
  const art = el("i", { "data-face": face, "aria-hidden": "true" });
  if (!isLegal(scene, move)) return el("span", attributes, art);
  const wins = scene.winning?.some(
    ([heap, amount]) => heap === listedUnder(scene, move) && amount === move[1],
  );
  const worth = wins === undefined ? null : wins ? "winning" : "losing";
  const asButton = {
    type: "button",
    "aria-label": words.moves.name(scene.game, scene.board, move),
    "data-move": JSON.stringify(move),
    "data-spares": spares || null,
    "data-leaves": leaves,
    "data-worth": worth,
    title: worth && words.moves[worth],
  };
  return el("button", { ...attributes, ...asButton }, art);
}

/**
 * @param {Scene} scene
 * @param {Move} move
 */
function isLegal(scene, move) {
  const [heap, amount] = [listedUnder(scene, move), BigInt(move[1])];
  const holds = (/** @type {MoveRange} */ range) =>
    range[0] === heap && BigInt(range[1]) <= amount && amount <= BigInt(range[2]);
  return scene.moves?.some(holds) ?? false;
}

/**
 * Equal numbers on a chalkboard are one move, which the server lists under the first of them.
 * @param {Scene} scene
 * @param {Move} move
 */
function listedUnder({ game, board }, [heap, amount]) {
  return game.verb === "erase" ? board.heaps.indexOf(amount) : heap;
}

/**
 * A row's number, with room to show what a move would leave.
 * @param {string} count
 */
export function drawCount(count, unit = "") {
  const leaves = el("span", { class: "leaves", "aria-hidden": "true" });
  const attributes = { class: classes("count", count.length > 9 && "long") };
  return el("p", attributes, el("b", {}, count), leaves, unit && el("small", {}, ` ${unit}`));
}
