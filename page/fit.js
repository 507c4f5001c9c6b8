// Makes things fit a screen that nobody can scroll.

const ZOOM_STEP = 0.05;

/**
 * Gives an element the largest size at which its box does not overflow.
 * @param {HTMLElement} element
 * @param {HTMLElement} box
 * @param {number} largest
 * @param {number} smallest
 */
export function zoomToFit(element, box, largest, smallest) {
  for (let zoom = largest; zoom >= smallest; zoom -= ZOOM_STEP) {
    element.style.zoom = String(zoom);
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

/** @param {HTMLElement} box */
function overflows(box) {
  return box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
}
