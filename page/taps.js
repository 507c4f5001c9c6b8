// Makes a double tap, a double click, a double Enter or a held key do one thing.

/** Longer than the gap within a double tap, in milliseconds. */
const SETTLE_TIME = 450;

/** @type {"mouse" | "finger" | "keyboard"} What the student last used. */
let input = "mouse";
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
/** When the keyboard last pressed a control, unless another key has been typed since. */
let pressedAt = -Infinity;

/**
 * For a moment no control in this area takes a tap, since another may just have come under the finger.
 * @param {Element} area
 */
export function settle(area = document.body) {
  if (isFinger()) pauseControls(area);
}

/**
 * Makes the controls in an area ignore a finger and a mouse for a moment.
 * @param {Element} area
 */
export function pauseControls(area) {
  area.classList.add("settling");
  clearTimeout(timers.get(area));
  timers.set(
    area,
    setTimeout(() => area.classList.remove("settling"), SETTLE_TIME),
  );
}

export function isFinger() {
  return input === "finger";
}

export function isKeyboard() {
  return input === "keyboard";
}

/** @param {Event} event */
function isOnControl({ target }) {
  return target instanceof Element && target.closest("button, a, select, .games input") !== null;
}

/** @param {Event} event */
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
    (event) => !isFinger() && event.detail > 1 && isOnControl(event) && ignore(event),
    true,
  );
}
addEventListener("click", (event) => event.detail > 0 && isOnControl(event) && settle());
addEventListener(
  "keydown",
  (event) => {
    input = "keyboard";
    if (event.key !== "Enter" && event.key !== " ") pressedAt = -Infinity;
    if (event.repeat && event.key === "Enter") ignore(event);
  },
  true,
);
// The focus goes on to the answer of the next question, which nobody has read so soon.
addEventListener(
  "click",
  (event) => {
    if (!isKeyboard() || !(event.target instanceof HTMLButtonElement)) return;
    const isTooSoon = performance.now() < pressedAt + SETTLE_TIME;
    if (isTooSoon && event.target.matches("#answers > button")) ignore(event);
    else pressedAt = performance.now();
  },
  true,
);
