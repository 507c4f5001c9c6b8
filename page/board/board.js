/** @file Draws any game's position. It knows nothing of the page around it. */

import { el } from "../dom.js";
import { drawChalkboard, drawFactors } from "./figures.js";
import { drawHeaps, drawTrack } from "./heaps.js";

/** The width below which a board is laid out as narrow, in rem. */
const NARROW = 30;

/**
 * Returns the board for a scene. The style sheet gives each game its look, by `data-game`, and a
 * game that it does not know gets sticks.
 * @param {Scene} scene
 */
export function drawBoard(scene) {
  const { name, verb } = scene.game;
  const draw = {
    take: drawHeaps,
    call: drawTrack,
    divide: drawFactors,
    erase: drawChalkboard,
  }[verb];
  return el("div", { class: "board", "data-game": name }, draw(scene));
}

/**
 * Tells the style sheet how wide the board may be, as older browsers have no container queries.
 * @param {HTMLElement} surface
 */
export function measureSurface(surface) {
  const width = surface.clientWidth;
  if (width === 0) return;
  surface.style.setProperty("--unit", `${width / 100}px`);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  surface.classList.toggle("narrow", width < NARROW * rem);
}

/**
 * Returns a small picture that stands for a game in a list.
 * @param {string} name
 */
export function drawEmblem(name) {
  const faces = { baskin: ["29", "30", "31"], primes: ["2", "3", "5"], xor: ["5", "3", "6"] }[name];
  const pieces = [0, 1, 2].map((index) =>
    el("span", { class: "piece" }, el("i", { "data-face": faces?.[index] })),
  );
  return el("span", { class: "emblem", "data-game": name, "aria-hidden": "true" }, ...pieces);
}
