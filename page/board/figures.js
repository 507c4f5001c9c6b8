// The games that are played on written numbers: prime factors, and the chalkboard.

import { classes, el } from "../dom.js";
import * as words from "../words.js";
import { drawCount, drawPiece } from "./moves.js";

/** @param {Scene} scene */
export function drawFactors(scene) {
  const number = BigInt(scene.board.heaps[0]);
  const rows = (scene.board.factors ?? []).map(([prime, exponent]) => {
    const tiles = Array.from({ length: exponent }, (_, index) => {
      const rank = exponent - index;
      const divisor = BigInt(prime) ** BigInt(rank);
      const piece = { rank, leaves: String(number / divisor), face: prime };
      const isTakenBy = (/** @type {Move} */ move) => BigInt(move[1]) % divisor === 0n;
      return drawPiece(scene, { move: [0, String(divisor)], ...piece }, isTakenBy);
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

/** @param {Scene} scene */
export function drawChalkboard(scene) {
  const numbers = scene.board.heaps;
  const written = numbers.map((face, index) => {
    const isTakenBy = (/** @type {Move} */ move) => move[0] === index;
    const piece = drawPiece(scene, { move: [index, face], rank: 1, face }, isTakenBy);
    return el("span", { class: "row" }, piece);
  });
  return el(
    "div",
    { class: "heap", tabindex: -1 },
    el(
      "div",
      {
        class: classes("chalk", numbers.join(" ").length > 24 && "crowded"),
        role: "group",
        "aria-label": words.board.numbers(numbers),
      },
      ...written,
    ),
    el("p", { class: "sum" }, words.board.xor(scene.board.xor)),
  );
}
