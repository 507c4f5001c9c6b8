/** @file Makes things fit a screen that nobody can scroll. */

const SCALE_STEP = 0.05;

/**
 * Gives an element the largest scale at which its box does not overflow. The style sheet applies
 * the scale.
 * @param {HTMLElement} element
 * @param {HTMLElement} box
 * @param {number} largest
 * @param {number} smallest
 * @param {(element: HTMLElement) => void} [layOut] what else depends on the scale
 */
export function scaleToFit(element, box, largest, smallest, layOut) {
  for (let scale = largest; scale >= smallest; scale -= SCALE_STEP) {
    element.style.setProperty("--scale", String(scale));
    layOut?.(element);
    if (!overflows(box)) return;
  }
}

/**
 * Removes a list's last entries until its box does not overflow.
 * @param {Element | null} list
 * @param {HTMLElement} box
 * @param {() => void} onRemoved
 */
export function trimToFit(list, box, onRemoved = () => {}) {
  while (list?.lastElementChild && overflows(box)) {
    list.lastElementChild.remove();
    onRemoved();
  }
}

/**
 * Returns whether a box's content is too large for it, by more than a pixel of rounding.
 * @param {HTMLElement} box
 */
function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}
