// The games in which pieces are taken: rows of things, and the track of numbers.

import { classes, el } from "../dom.js";
import { letter } from "../format.js";
import * as words from "../words.js";
import { drawCount, drawPiece } from "./moves.js";

/** A larger heap gets its number and a field. */
const MAX_DRAWN = 60;
const MAX_TRACK = 120;
/** Such a heap also gets a button for each move, if it has no more than this. */
const MAX_BUTTONS = 8;

/** @param {Scene} scene */
export function drawHeaps(scene) {
  const rows = scene.board.heaps.map((size, heap) => {
    const label = scene.game.lettered && el("span", { class: "letter" }, letter(heap));
    const count = drawCount(size, scene.game.lettered ? "" : words.board.left);
    if (Number(size) > MAX_DRAWN) {
      return el(
        "div",
        { class: "heap huge", tabindex: -1 },
        label,
        count,
        drawField(scene, heap, true),
      );
    }
    // The field stays to the end of the game, or somebody who is typing would press a piece.
    const hadField = Number(scene.game.start.heaps[heap]) > MAX_DRAWN && size !== "0";
    const field = hadField && drawField(scene, heap, false);
    return el("div", { class: "heap", tabindex: -1 }, label, drawRow(scene, heap), count, field);
  });
  const heaps = el("div", { class: classes("heaps", scene.game.lettered && "several") }, ...rows);
  heaps.classList.toggle("partly", heaps.querySelector(".pieces span.piece:not(.gone)") !== null);
  const widest = Math.max(...rows.map((row) => row.querySelectorAll(".piece").length), 1);
  const mostGroups = Math.max(...rows.map((row) => row.querySelectorAll(".group").length));
  heaps.style.setProperty("--widest", String(widest + mostGroups / 2));
  heaps.style.setProperty("--rows", String(rows.length));
  return heaps;
}

/**
 * @param {Scene} scene
 * @param {number} heap
 */
function drawRow(scene, heap) {
  const size = Number(scene.board.heaps[heap]);
  const pieces = Array.from({ length: size }, (_, index) => takenPiece(scene, heap, size - index));
  const groups = (scene.groups ?? scene.board.groups)?.[heap];
  if (groups?.length) {
    const tie = (/** @type {Group} */ { size, lit }) =>
      el(
        "span",
        { class: classes("group", lit && "lit"), "data-size": size },
        ...pieces.splice(0, size),
      );
    return el("div", { class: "pieces" }, ...groups.map(tie));
  }
  // Those that are gone leave their outlines, so the rest stay where they were.
  const start = Number(scene.game.start.heaps[heap]);
  const last = scene.rounds?.at(-1)?.play;
  const justTaken = last?.[0] === heap ? Number(last[1]) : 0;
  for (let gone = 0; start <= MAX_DRAWN && gone < start - size; gone++) {
    pieces.push(el("span", { class: classes("piece gone", gone < justTaken && "just") }, el("i")));
  }
  const fives = [];
  while (pieces.length > 0) fives.push(el("span", { class: "five" }, ...pieces.splice(0, 5)));
  return el("div", { class: "pieces" }, ...fives);
}

/**
 * The piece that goes last when `rank` are taken.
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} rank
 * @param {string} [face]
 */
function takenPiece(scene, heap, rank, face) {
  const leaves = String(BigInt(scene.board.heaps[heap]) - BigInt(rank));
  const isTakenBy = (/** @type {Move} */ move) => {
    const [amount, first] = [Number(move[1]), spared(scene, heap, Number(move[1]))];
    return move[0] === heap && first < rank && rank <= first + amount;
  };
  const spares = spared(scene, heap, rank);
  return drawPiece(scene, { move: [heap, String(rank)], rank, spares, leaves, face }, isTakenBy);
}

/**
 * Pieces go from the end of their row. But a move that takes as many as a bundle has takes that
 * bundle, and spares the smaller ones after it. This is how many pieces those have.
 * @param {Scene} scene
 * @param {number} heap
 * @param {number} amount
 */
function spared(scene, heap, amount) {
  let after = 0;
  for (const { size } of [...((scene.groups ?? scene.board.groups)?.[heap] ?? [])].reverse()) {
    if (after + size >= amount) return size === amount && scene.game.verb === "take" ? after : 0;
    after += size;
  }
  return 0;
}

/**
 * @param {Scene} scene
 * @param {number} heap
 * @param {boolean} hasChips
 */
function drawField(scene, heap, hasChips) {
  if (!scene.hasFields) return el("div", { class: "field" });
  const ranges = scene.moves?.filter((range) => hasChips && range[0] === heap) ?? [];
  const amounts = ranges.flatMap(([, least, most]) => {
    const length = Math.min(Number(most) - Number(least) + 1, MAX_BUTTONS + 1);
    return Array.from({ length }, (_, index) => Number(least) + index);
  });
  const buttons = amounts.map((amount) => takenPiece(scene, heap, amount, `−${amount}`));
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
 * The numbers from 1 to the goal, with those that are called coloured by who called them.
 * @param {Scene} scene
 */
export function drawTrack(scene) {
  const goal = Number(scene.game.goal);
  if (goal > MAX_TRACK) return drawHeaps(scene);
  const left = Number(scene.board.heaps[0]);
  const callers = (scene.rounds ?? []).flatMap(({ number, play }) =>
    Array(Number(play[1])).fill(number % 2 === (scene.game.side ?? 0) ? "own" : "other"),
  );
  // Groups count what is left, so they begin at the goal.
  const groups = [...(scene.groups?.[0] ?? [])].reverse();
  const tints = groups.flatMap(({ size, lit }, index) => Array(size).fill(lit ? "lit" : index % 2));
  const cells = Array.from({ length: goal }, (_, index) => {
    const [face, rank] = [String(index + 1), index + 1 - (goal - left)];
    if (rank < 1) {
      return el(
        "span",
        { class: classes("piece called", callers[index]) },
        el("i", { "data-face": face }),
      );
    }
    const cell = takenPiece(scene, 0, rank, face);
    if (tints.length > 0) cell.dataset.tint = tints[rank - 1];
    return cell;
  });
  const track = el("div", { class: "track" }, ...cells);
  const count = drawCount(
    String(left),
    words.board.leftToCall(Math.min(goal - left + 1, goal), goal),
  );
  return el("div", { class: "heaps" }, el("div", { class: "heap", tabindex: -1 }, track, count));
}
