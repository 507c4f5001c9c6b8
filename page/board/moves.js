/** @file Draws pieces, each of which stands for a move. The server says which moves are legal. */

import { classes, el } from "../dom.js";
import * as words from "../words.js";

/**
 * Returns one piece, which is a button if its move is legal.
 * @param {Scene} scene
 * @param {object} piece
 * @param {Move} piece.move the move that pressing it plays
 * @param {number} piece.rank its place in the order in which its row's pieces go, from 1
 * @param {number} [piece.spares] how many pieces at the start of that order its move passes over
 * @param {string} [piece.leaves] what the row's count would be after its move
 * @param {string} [piece.face] what is written on it
 * @param {(move: Move) => boolean} isTakenBy says whether a move takes this piece away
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

  const worth = worthOf(scene, move);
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
 * Returns whether a move is "winning" or "losing", or null if the student has not asked.
 * @param {Scene} scene
 * @param {Move} move
 */
function worthOf(scene, move) {
  if (!scene.winning) return null;
  const wins = scene.winning.some(
    ([heap, amount]) => heap === listedUnder(scene, move) && amount === move[1],
  );
  return wins ? "winning" : "losing";
}

/**
 * Returns whether a move is among those that the server has listed.
 * @param {Scene} scene
 * @param {Move} move
 */
function isLegal(scene, move) {
  const heap = listedUnder(scene, move);
  const amount = BigInt(move[1]);
  return (scene.moves ?? []).some(
    ([from, least, most]) => from === heap && BigInt(least) <= amount && amount <= BigInt(most),
  );
}

/**
 * Returns the heap under which the server lists a move. Equal numbers on a chalkboard are one move,
 * which it lists under the first of them.
 * @param {Scene} scene
 * @param {Move} move
 */
function listedUnder({ game, board }, [heap, amount]) {
  return game.verb === "erase" ? board.heaps.indexOf(amount) : heap;
}

/**
 * Returns a row's number, with room to show what a move would leave.
 * @param {string} count
 */
export function drawCount(count, unit = "") {
  const leaves = el("span", { class: "leaves", "aria-hidden": "true" });
  const attributes = { class: classes("count", count.length > 9 && "long") };
  return el("p", attributes, el("b", {}, count), leaves, unit && el("small", {}, ` ${unit}`));
}
