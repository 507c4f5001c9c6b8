/**
 * @file Keeps the keyboard's focus on something that can be seen, while the page is drawn anew
 * around it.
 */

import { byId } from "./dom.js";
import { reveal } from "./scrolling.js";
import { state } from "./state.js";
import { isKeyboard } from "./taps.js";

/**
 * The element that last had the focus. It may have left the page since.
 * @type {HTMLElement | null}
 */
let lastFocused = null;
/** Where on the board the student last was. */
let lastPlace = { heap: 0, isField: false };

/**
 * Moves the focus to the best place that there is, if the element that had it has gone or cannot be
 * used. A parked focus moves too: one that waits on a heading or a box, which Tab does not reach.
 */
export function keepFocus() {
  const isParked = lastFocused?.tabIndex === -1 && lastFocused === document.activeElement;
  if (!lastFocused || (isUsable(lastFocused) && !isParked)) return;
  if (document.querySelector("dialog[open]")) return;
  const next = candidates().find((element) => element && isUsable(element));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** Scrolls to the focus, which matters more to a keyboard than any news but a game's result. */
export function revealFocus() {
  if (isKeyboard() && !state.result && lastFocused?.matches("#play :focus")) reveal(lastFocused);
}

/**
 * Returns the places where the focus could go, the best first. While nothing can be pressed, the
 * focus waits on a box.
 */
function candidates() {
  if (state.panel !== "play") return [byId(state.panel).querySelector("h1")];
  const heaps = [...byId("board").querySelectorAll(".heap")];

  /** @param {Element} heap */
  function distance(heap) {
    return Math.abs(heaps.indexOf(heap) - lastPlace.heap);
  }

  const nearest = [...heaps].sort((one, other) => distance(one) - distance(other));
  const field = lastPlace.isField ? nearest[0]?.querySelector("input") : null;
  const pressable = [
    ...nearest.map(
      (heap) =>
        heap.querySelector("[data-move][data-rank='1']") ??
        heap.querySelector("[data-move], input"),
    ),
    ...document.querySelectorAll("#traps input, #rule"),
    // After the last move, one Enter too many would take the result away. Tab leads on from here.
    ...(state.result ? [] : byId("answers").querySelectorAll("input, button")),
    state.isOnline ? null : byId("banner").querySelector("button"),
  ];
  return [
    field,
    // After a mouse or a finger, no button gets the focus: Space, meant to scroll, would press it.
    ...(isKeyboard() && state.replay === null ? pressable : []),
    nearest[0],
    byId("felt"),
    byId("headline"),
  ];
}

/**
 * Returns whether an element can be seen, and is not disabled.
 * @param {Element} element
 */
function isUsable(element) {
  return (
    element.getClientRects().length > 0 &&
    !element.matches(":disabled") &&
    getComputedStyle(element).visibility === "visible"
  );
}

addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  lastFocused = target;
  const heap = target.matches("button, input") && target.closest("#board .heap");
  if (!heap) return;
  const heaps = [...byId("board").querySelectorAll(".heap")];
  lastPlace = { heap: heaps.indexOf(heap), isField: target.closest("form") !== null };
});
