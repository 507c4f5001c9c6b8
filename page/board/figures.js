/** @file Draws the games that are played on written numbers: prime factors, and the chalkboard. */

import { classes, el } from "../dom.js";
import * as words from "../words.js";
import { drawCount, drawPiece } from "./moves.js";

/** A chalkboard with more characters than this is written smaller. */
const CROWDED = 24;

/**
 * Returns a number with its prime factors as tiles, in a row for each prime.
 * @param {Scene} scene
 */
export function drawFactors(scene) {
  const number = BigInt(scene.board.heaps[0]);
  const rows = (scene.board.factors ?? []).map(([prime, exponent]) => {
    const tiles = Array.from({ length: exponent }, (_, index) => {
      const rank = exponent - index;
      const divisor = BigInt(prime) ** BigInt(rank);
      return drawPiece(
        scene,
        { move: [0, String(divisor)], rank, leaves: String(number / divisor), face: prime },
        ([, amount]) => BigInt(amount) % divisor === 0n,
      );
    });
    return el("span", { class: "row" }, ...tiles);
  });
  const product = words.board.product(scene.board.factors ?? []);
  return el(
    "div",
    { class: "heap", tabindex: -1 },
    drawCount(String(number)),
    el("div", { class: "factors", role: "group", "aria-label": product }, ...rows),
  );
}

/**
 * Returns the numbers on the chalkboard, with their XOR.
 * @param {Scene} scene
 */
export function drawChalkboard(scene) {
  const numbers = scene.board.heaps;
  const written = numbers.map((face, index) => {
    const piece = drawPiece(
      scene,
      { move: [index, face], rank: 1, face },
      ([heap]) => heap === index,
    );
    return el("span", { class: "row" }, piece);
  });
  return el(
    "div",
    { class: "heap", tabindex: -1 },
    el(
      "div",
      {
        class: classes("chalk", numbers.join(" ").length > CROWDED && "crowded"),
        role: "group",
        "aria-label": words.board.numbers(numbers),
      },
      ...written,
    ),
    el("p", { class: "sum" }, words.board.xor(scene.board.xor)),
  );
}
