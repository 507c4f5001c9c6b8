/** @file Makes a double tap, a double click, a double Enter or a held key do one thing. */

/** How long controls are paused, in milliseconds. It is longer than the gap within a double tap. */
const PAUSE_TIME = 450;

/** @type {"mouse" | "finger" | "keyboard"} What the student last used. */
let input = "mouse";
/**
 * The timer that ends each area's pause.
 * @type {WeakMap<Element, number>}
 */
const timers = new WeakMap();
/** When the keyboard last pressed a control, unless another key has been typed since. */
let pressedAt = -Infinity;

/**
 * Pauses the controls in an area if the student uses a finger, since another control may just have
 * come under it.
 * @param {Element} area
 */
export function ignoreTapsBriefly(area = document.body) {
  if (isFinger()) pauseControls(area);
}

/**
 * Makes the controls in an area ignore a finger and a mouse for a moment.
 * @param {Element} area
 */
export function pauseControls(area) {
  area.classList.add("settling");
  clearTimeout(timers.get(area));
  const timer = setTimeout(() => area.classList.remove("settling"), PAUSE_TIME);
  timers.set(area, timer);
}

/** Returns whether the student last used a finger or a pen. */
export function isFinger() {
  return input === "finger";
}

/** Returns whether the student last used the keyboard. */
export function isKeyboard() {
  return input === "keyboard";
}

/**
 * Returns whether an event happened on something that a press acts on.
 * @param {Event} event
 */
function isOnControl({ target }) {
  return target instanceof Element && target.closest("button, a, select, .games input") !== null;
}

/**
 * Stops an event, so that neither the browser nor the page acts on it.
 * @param {Event} event
 */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener(
  "pointerdown",
  (event) => {
    input = event.pointerType === "mouse" ? "mouse" : "finger";
  },
  true,
);
// A mouse counts its clicks. Safari does not count taps, so for a finger it takes a pause.
for (const type of /** @type {const} */ (["mousedown", "click"])) {
  addEventListener(
    type,
    (event) => {
      if (!isFinger() && event.detail > 1 && isOnControl(event)) ignore(event);
    },
    true,
  );
}
addEventListener("click", (event) => {
  // A click from the keyboard has a `detail` of 0.
  if (event.detail > 0 && isOnControl(event)) ignoreTapsBriefly();
});
addEventListener(
  "keydown",
  (event) => {
    input = "keyboard";
    if (event.key !== "Enter" && event.key !== " ") pressedAt = -Infinity;
    if (event.repeat && event.key === "Enter") ignore(event);
  },
  true,
);
// A second Enter is dropped if it comes too soon. The focus has gone on to the answer of the next
// question, which nobody has read yet.
addEventListener(
  "click",
  (event) => {
    if (!isKeyboard() || !(event.target instanceof HTMLButtonElement)) return;
    const isTooSoon = performance.now() < pressedAt + PAUSE_TIME;
    if (isTooSoon && event.target.matches("#answers > button")) ignore(event);
    else pressedAt = performance.now();
  },
  true,
);
