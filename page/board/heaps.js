/** @file Draws the games in which pieces are taken: rows of things, and the track of numbers. */

import { classes, el } from "../dom.js";
import { letter } from "../format.js";
import * as words from "../words.js";
import { drawCount, drawPiece } from "./moves.js";

/** The largest heap whose pieces are drawn. A larger one gets its number and a field. */
const MAX_DRAWN = 60;
/** The longest track that is drawn. A longer one is shown as a heap. */
const MAX_TRACK = 120;
/** The most moves for which a heap that is too large to draw also gets a button each. */
const MAX_BUTTONS = 8;

/**
 * Returns a row for each heap, and tells the style sheet how much room the rows need.
 * @param {Scene} scene
 */
export function drawHeaps(scene) {
  const rows = scene.board.heaps.map((_, heap) => drawHeap(scene, heap));
  const heaps = el("div", { class: classes("heaps", scene.game.lettered && "several") }, ...rows);
  heaps.classList.toggle("partly", heaps.querySelector(".pieces span.piece:not(.gone)") !== null);
  const widest = Math.max(...rows.map((row) => row.querySelectorAll(".piece").length), 1);
  const mostGroups = Math.max(...rows.map((row) => row.querySelectorAll(".group").length));
  heaps.style.setProperty("--widest", String(widest + mostGroups / 2));
  heaps.style.setProperty("--rows", String(rows.length));
  return heaps;
}

/**
 * Returns one heap: its letter, its count, and its pieces or a field for the amount to take.
 * @param {Scene} scene
 * @param {number} heap
 */
function drawHeap(scene, heap) {
  const size = scene.board.heaps[heap];
  const label = scene.game.lettered && el("span", { class: "letter" }, letter(heap));
  const count = drawCount(size, scene.game.lettered ? "" : words.board.left);
  if (Number(size) > MAX_DRAWN) {
    const field = drawField(scene, heap, true);
    return el("div", { class: "heap huge", tabindex: -1 }, label, count, field);
  }
  // The field stays to the end of the game, or somebody who is typing would press a piece.
  const hadField = Number(scene.game.start.heaps[heap]) > MAX_DRAWN && size !== "0";
  const field = hadField && drawField(scene, heap, false);
  return el("div", { class: "heap", tabindex: -1 }, label, drawRow(scene, heap), count, field);
}

/**
 * Returns a heap's pieces, in its bundles if it has any, and otherwise in fives.
 * @param {Scene} scene
 * @param {number} heap
 */
function drawRow(scene, heap) {
  const size = Number(scene.board.heaps[heap]);
  const pieces = Array.from({ length: size }, (_, index) =>
    drawHeapPiece(scene, heap, size - index),
  );
  const row = el("div", { class: "pieces" });
  const groups = groupsOf(scene, heap);
  if (groups.length > 0) {
    for (const group of groups) {
      const attributes = { class: classes("group", group.lit && "lit"), "data-size": group.size };
      row.append(el("span", attributes, ...pieces.splice(0, group.size)));
    }
    return row;
  }

  // Pieces that are gone leave their outlines, so the rest stay where they were.
  const start = Number(scene.game.start.heaps[heap]);
  const outlines = start <= MAX_DRAWN ? start - size : 0;
  const lastMove = scene.rounds?.at(-1)?.play;
  const justTaken = lastMove?.[0] === heap ? Number(lastMove[1]) : 0;
  for (let gone = 0; gone < outlines; gone++) {
    pieces.push(el("span", { class: classes("piece gone", gone < justTaken && "just") }, el("i")));
  }
  while (pieces.length > 0) row.append(el("span", { class: "five" }, ...pieces.splice(0, 5)));
  return row;
}

/**
 * Returns the bundles that a heap is tied into: the coach's, or else the board's own, if any.
 * @param {Scene} scene
 * @param {number} heap
 */
function groupsOf(scene, heap) {
  return (scene.groups ?? scene.board.groups)?.[heap] ?? [];
}

/**
 * Returns the piece that stands for taking `rank` pieces from a heap.
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} rank
 * @param {string} [face]
 */
function drawHeapPiece(scene, heap, rank, face) {
  /** @param {Move} move */
  function isTakenBy([from, amount]) {
    const spared = countSpared(scene, heap, Number(amount));
    return from === heap && spared < rank && rank <= spared + Number(amount);
  }

  const leaves = String(BigInt(scene.board.heaps[heap]) - BigInt(rank));
  const spares = countSpared(scene, heap, rank);
  return drawPiece(scene, { move: [heap, String(rank)], rank, spares, leaves, face }, isTakenBy);
}

/**
 * Returns how many pieces at the end of a row a move passes over. Pieces go from the end of their
 * row. But a move that takes as many as a bundle has takes that bundle, and spares the smaller ones
 * after it.
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} amount
 */
function countSpared(scene, heap, amount) {
  let after = 0;
  for (const { size } of [...groupsOf(scene, heap)].reverse()) {
    if (after + size >= amount) return size === amount && scene.game.verb === "take" ? after : 0;
    after += size;
  }
  return 0;
}

/**
 * Returns the field in which the amount to take from a large heap is typed.
 * @param {Scene} scene
 * @param {number} heap
 * @param {boolean} hasChips whether to add a button for each move, if there are few
 */
function drawField(scene, heap, hasChips) {
  if (!scene.hasFields) return el("div", { class: "field" });
  const ranges = scene.moves?.filter(([from]) => hasChips && from === heap) ?? [];
  const amounts = ranges.flatMap(([, least, most]) => {
    const length = Math.min(Number(most) - Number(least) + 1, MAX_BUTTONS + 1);
    return Array.from({ length }, (_, index) => Number(least) + index);
  });
  const buttons = amounts.map((amount) => drawHeapPiece(scene, heap, amount, `−${amount}`));
  const input = el("input", {
    id: `amount-${heap}`,
    "aria-label": words.board.amountLabel(scene.game, heap),
    placeholder: words.board.howMany,
    inputmode: "numeric",
    pattern: " *[0-9,]+ *",
    title: words.board.wholeNumber,
    autocomplete: "off",
    required: true,
  });
  return el(
    "div",
    { class: "field" },
    el(
      "form",
      { "data-heap": heap },
      input,
      el("button", { type: "submit" }, words.board.take(scene.game, heap)),
    ),
    amounts.length > 0 &&
      amounts.length <= MAX_BUTTONS &&
      el("span", { class: "chips" }, ...buttons),
  );
}

/**
 * Returns the numbers from 1 to the goal, with each that is called coloured by who called it.
 * @param {Scene} scene
 */
export function drawTrack(scene) {
  const goal = Number(scene.game.goal);
  if (goal > MAX_TRACK) return drawHeaps(scene);
  const left = Number(scene.board.heaps[0]);
  const called = goal - left;
  const callers = (scene.rounds ?? []).flatMap(({ number, play }) =>
    Array(Number(play[1])).fill(number % 2 === (scene.game.side ?? 0) ? "own" : "other"),
  );
  // Groups count what is left, so they begin at the goal.
  const groups = [...(scene.groups?.[0] ?? [])].reverse();
  const tints = groups.flatMap(({ size, lit }, index) => Array(size).fill(lit ? "lit" : index % 2));
  const cells = Array.from({ length: goal }, (_, index) => {
    const face = String(index + 1);
    const rank = index + 1 - called;
    if (rank < 1) {
      return el(
        "span",
        { class: classes("piece called", callers[index]) },
        el("i", { "data-face": face }),
      );
    }
    const cell = drawHeapPiece(scene, 0, rank, face);
    if (tints.length > 0) cell.dataset.tint = tints[rank - 1];
    return cell;
  });
  const track = el("div", { class: "track" }, ...cells);
  const count = drawCount(String(left), words.board.leftToCall(Math.min(called + 1, goal), goal));
  return el("div", { class: "heaps" }, el("div", { class: "heap", tabindex: -1 }, track, count));
}
