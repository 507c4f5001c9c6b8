/** @file Lets a mouse, a finger or the keyboard pick a move on a board. */

import { capitalised } from "../format.js";
import { reveal } from "../scrolling.js";
import { isFinger } from "../taps.js";
import * as words from "../words.js";

/**
 * Listens for moves on a board. Hover and focus show what would go, and a click or Enter plays it.
 * A finger cannot hover, so its first tap only shows the move. A second tap plays it, and so does
 * `confirm`.
 * @param {HTMLElement} surface holds the board
 * @param {HTMLElement & { disabled: boolean }} confirm
 * @param {(move: Move) => void} play
 * @param {(heap: number, amount: string) => Promise<boolean>} takeTyped for a heap that has a field
 * @returns {() => void} what to call when the board has been drawn anew
 */
export function pickMoves(surface, confirm, play, takeTyped) {
  /**
   * The piece that a finger has tapped once.
   * @type {HTMLElement | null}
   */
  let tapped = null;

  /**
   * Shows a piece's move and offers it on `confirm`, or takes both back for null.
   * @param {HTMLElement | null} piece
   */
  function select(piece) {
    tapped = piece;
    confirm.disabled = !piece;
    confirm.textContent = capitalised(piece?.getAttribute("aria-label") ?? words.board.pick);
    surface.classList.remove("pointing");
    showAim(surface, piece);
  }

  /**
   * Plays a piece's move.
   * @param {HTMLElement | null} piece
   */
  function playPiece(piece) {
    select(null);
    if (piece?.dataset.move) play(JSON.parse(piece.dataset.move));
  }

  /** Shows the move of the tapped piece, or else of the one that has the keyboard's focus. */
  function aimAtFocus() {
    showAim(surface, tapped ?? surface.querySelector("[data-move]:focus-visible"));
  }

  surface.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    if (pieceAt(event)) showAim(surface, pieceAt(event));
    else aimAtFocus();
  });
  surface.addEventListener("pointerleave", aimAtFocus);
  surface.addEventListener("focusin", aimAtFocus);
  surface.addEventListener("focusout", () => showAim(surface, tapped));
  surface.addEventListener("click", (event) => {
    const piece = pieceAt(event);
    if (!piece) {
      if (document.body.classList.contains("settling")) return;
      select(null);
      // A press on a piece that cannot be played points out those that can.
      const isMissed = /** @type {Element} */ (event.target).closest("span.piece:not(.gone)");
      surface.classList.toggle(
        "pointing",
        Boolean(isMissed && surface.querySelector("[data-move]")),
      );
    } else if (isFinger() && piece !== tapped) {
      // Nothing has moved, so the second tap need not wait.
      event.stopPropagation();
      select(piece);
    } else {
      playPiece(piece);
    }
  });
  surface.addEventListener("keydown", (event) => stepWithArrows(surface, event));
  surface.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
    const amount = input.value.trim();
    input.value = "";
    if (!(await takeTyped(Number(form.dataset.heap), amount))) input.value ||= amount;
  });
  confirm.addEventListener("click", () => playPiece(tapped));
  return () => select(null);
}

/**
 * Returns the playable piece on which an event happened, if any.
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
function pieceAt(event) {
  return /** @type {HTMLElement} */ (event.target).closest("[data-move]");
}

/**
 * Marks the pieces that this piece's move would take, and shows the count that it would leave. Null
 * only clears the marks.
 * @param {HTMLElement} surface
 * @param {HTMLElement | null} piece
 */
function showAim(surface, piece) {
  for (const aimed of surface.querySelectorAll(".aimed")) aimed.classList.remove("aimed");
  for (const leaves of surface.querySelectorAll(".leaves")) leaves.textContent = "";
  if (!piece) return;
  const row = piece.closest(".chips") ? null : piece.closest(".row, .heap");
  for (const other of row?.querySelectorAll("[data-rank]") ?? [piece]) {
    const place = Number(other.getAttribute("data-rank")) - Number(piece.dataset.spares ?? 0);
    const goes = place > 0 && place <= Number(piece.dataset.rank);
    other.classList.toggle("aimed", goes);
  }
  const leaves = piece.closest(".heap")?.querySelector(".leaves");
  if (leaves) leaves.textContent = ` → ${piece.dataset.leaves}`;
}

/**
 * Moves the focus for an arrow key. Left and right go from move to move, and up and down from heap
 * to heap.
 * @param {HTMLElement} surface
 * @param {KeyboardEvent} event
 */
function stepWithArrows(surface, event) {
  const piece = pieceAt(event);
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!piece || !step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const all = /** @type {HTMLElement[]} */ ([...surface.querySelectorAll("[data-move]")]);
  const ahead =
    step > 0 ? all.slice(all.indexOf(piece) + 1) : all.slice(0, all.indexOf(piece)).reverse();
  const isVertical = ["ArrowUp", "ArrowDown"].includes(event.key);
  const inOtherHeap = ahead.find((other) => other.closest(".heap") !== piece.closest(".heap"));
  const next = isVertical ? inOtherHeap : ahead[0];
  if (!next) return;
  next.focus({ preventScroll: true });
  reveal(next);
}
