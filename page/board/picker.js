// Lets a mouse, a finger or the keyboard pick a move on a board.

import { capitalised } from "../format.js";

/**
 * Hover and focus show what would go, and a click or Enter plays it. A finger cannot hover, so its
 * first tap only shows the move. A second tap plays it, and so does `confirm`.
 * @param {HTMLElement} surface holds the board
 * @param {HTMLElement} confirm
 * @param {(move: Move) => void} play
 * @param {(heap: number, amount: string) => void} takeTyped for a heap that has a field
 * @returns {() => void} what to call when the board has been drawn anew
 */
export function pickMoves(surface, confirm, play, takeTyped) {
  /** @type {HTMLElement | null} */
  let tapped = null;
  let isFinger = false;

  /** @param {HTMLElement | null} piece */
  function tap(piece) {
    tapped = piece;
    confirm.hidden = !piece;
    confirm.textContent = capitalised(piece?.getAttribute("aria-label") ?? "");
    showAim(surface, piece);
  }

  /** @param {HTMLElement | null} piece */
  function playPiece(piece) {
    tap(null);
    if (piece?.dataset.move) play(JSON.parse(piece.dataset.move));
  }

  const aimAtFocus = () =>
    showAim(surface, tapped ?? surface.querySelector("[data-move]:focus-visible"));
  surface.addEventListener("pointerdown", (event) => {
    isFinger = event.pointerType === "touch";
  });
  surface.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    if (pieceAt(event)) showAim(surface, pieceAt(event));
    else aimAtFocus();
  });
  surface.addEventListener("pointerleave", aimAtFocus);
  surface.addEventListener("focusin", aimAtFocus);
  surface.addEventListener("focusout", () => showAim(surface, tapped));
  surface.addEventListener("click", (event) => {
    // The detail is 0 from the keyboard, and 2 for the second half of a double click.
    if (isFinger && event.detail > 0 && pieceAt(event) !== tapped) tap(pieceAt(event));
    else if (isFinger || event.detail < 2) playPiece(pieceAt(event));
  });
  surface.addEventListener("keydown", (event) => stepWithArrows(surface, event));
  surface.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    takeTyped(Number(form.dataset.heap), form.querySelector("input")?.value.trim() ?? "");
  });
  confirm.addEventListener("click", () => playPiece(tapped));
  return () => tap(null);
}

/**
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
function pieceAt(event) {
  return /** @type {HTMLElement} */ (event.target).closest("[data-move]");
}

/**
 * @param {HTMLElement} surface
 * @param {HTMLElement | null} piece
 */
function showAim(surface, piece) {
  for (const aimed of surface.querySelectorAll(".aimed")) aimed.classList.remove("aimed");
  for (const leaves of surface.querySelectorAll(".leaves")) leaves.textContent = "";
  if (!piece) return;
  const row = piece.closest(".chips") ? null : piece.closest(".row, .heap");
  for (const other of row?.querySelectorAll("[data-rank]") ?? [piece]) {
    const goes = Number(other.getAttribute("data-rank")) <= Number(piece.dataset.rank);
    other.classList.toggle("aimed", goes);
  }
  const leaves = piece.closest(".heap")?.querySelector(".leaves");
  if (leaves) leaves.textContent = ` → ${piece.dataset.leaves}`;
}

/**
 * Left and right go from move to move, and up and down from heap to heap.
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
  (isVertical ? inOtherHeap : ahead[0])?.focus();
}
