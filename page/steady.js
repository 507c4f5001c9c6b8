/** @file Keeps the entries of live lists from moving while somebody may be about to tap one. */

import { pauseControls } from "./taps.js";

/** How long an entry that has gone keeps its place, in milliseconds. */
const KEPT_TIME = 5000;
/**
 * How long a list counts as being used after a pointer has moved on it, in milliseconds. It is time
 * to aim and click. A pointer that rests does not count, or the list would never be sorted again.
 */
const TOUCHED_TIME = 3000;

/**
 * A place in a list. `seenAt` is when its item was last listed, by `performance.now`.
 * @template Item
 * @typedef {{ key: string, item: Item, isGone: boolean, seenAt: number }} Slot
 */

/**
 * The order of a live list, in which each entry keeps its place from one drawing to the next.
 * @template Item
 */
export class SteadyList {
  /** @type {Slot<Item>[]} */
  #slots = [];
  #element;
  #keyOf;
  #isPressed = false;
  #touchedUntil = 0;

  /**
   * @param {HTMLElement} element
   * @param {(item: Item) => string} keyOf
   */
  constructor(element, keyOf) {
    this.#element = element;
    this.#keyOf = keyOf;
    element.addEventListener("pointerdown", () => {
      this.#isPressed = true;
    });
    for (const type of ["pointerdown", "pointermove"]) {
      element.addEventListener(type, () => {
        this.#touchedUntil = performance.now() + TOUCHED_TIME;
      });
    }
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#isPressed = false;
      });
    }
  }

  /** Whether a pointer has lately been pressed or moved on the list. */
  get isTouched() {
    return performance.now() < this.#touchedUntil;
  }

  /**
   * Returns what to draw. Unless the list may be rearranged, each entry keeps its place, a new one
   * takes a free place or comes last, and one that has gone leaves a gap.
   * @param {Item[]} items
   * @param {boolean} mayRearrange
   */
  arrange(items, mayRearrange) {
    // A button that is drawn anew between the press and the release gets no click.
    if (!this.#isPressed) {
      const before = this.#slots.map(({ key }) => key).join();
      this.#place(items, mayRearrange ? [] : this.#slots);
      if (before !== this.#slots.map(({ key }) => key).join()) pauseControls(this.#element);
    }
    return this.#slots.map(({ item, isGone }) => ({ item, isGone }));
  }

  /**
   * Gives each item a slot: its own among those that are kept, or else a free or a new one.
   * @param {Item[]} items
   * @param {Slot<Item>[]} kept
   */
  #place(items, kept) {
    const now = performance.now();
    const fresh = new Map(items.map((item) => [this.#keyOf(item), item]));
    const slots = kept.map((slot) => {
      const item = fresh.get(slot.key);
      fresh.delete(slot.key);
      return item ? { ...slot, item, isGone: false, seenAt: now } : { ...slot, isGone: true };
    });

    /** @param {Slot<Item> | undefined} slot */
    function isFree(slot) {
      return slot && now - slot.seenAt > KEPT_TIME;
    }

    for (const [key, item] of fresh) {
      const free = kept.length > 0 ? slots.findIndex(isFree) : -1;
      slots[free < 0 ? slots.length : free] = { key, item, isGone: false, seenAt: now };
    }
    while (isFree(slots.at(-1))) slots.pop();
    this.#slots = slots;
  }
}
