/**
 * @file Scrolls this window alone. `scrollIntoView` would also scroll a course page that has this
 * one in a frame.
 */

import { byId } from "./dom.js";

/** Room to leave around what is revealed, in pixels. */
const MARGIN = 8;

/**
 * Scrolls as little as shows the element. If it is too tall for that, its top is shown.
 * @param {Element} element
 */
export function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const banner = byId("banner");
  // The ceiling and the floor bound the part of the window that no sticky bar covers.
  const ceiling = banner.contains(element) ? 0 : heightIfStuck(banner);
  const bars = [byId("actions"), byId("large-buttons")].filter(
    (bar) => byId("play").contains(element) && !bar.contains(element),
  );
  const floor = innerHeight - Math.max(0, ...bars.map(heightIfStuck));
  const below = Math.max(0, bottom + MARGIN - floor);
  scrollBy(0, Math.min(below, top - MARGIN - ceiling));
}

/**
 * Returns how much of the window a bar takes, if it stays there while the page scrolls.
 * @param {HTMLElement} bar
 */
function heightIfStuck(bar) {
  return getComputedStyle(bar).position === "sticky" ? heightAcross(bar) + MARGIN : 0;
}

/**
 * Returns a bar's height, or 0 if it stands beside the board, as on a phone that lies on its side.
 * @param {HTMLElement} bar
 */
function heightAcross(bar) {
  return bar.offsetWidth < byId("play").offsetWidth / 2 ? 0 : bar.offsetHeight;
}

/** Shows the question, the board and the buttons together, and as much as fits of what is above. */
export function showQuestion() {
  const prose = byId("lasting");
  const rules = byId("rules");
  scrollTo({ top: 0 });
  // A lesson's words say more than the rules do, so the rules go if both do not fit. They are shown
  // first, so that the overhang is measured with them.
  rules.hidden = false;
  rules.hidden = prose.hasChildNodes() && overhang() > prose.getBoundingClientRect().top;
  scrollBy(0, Math.min(overhang(), byId("headline").getBoundingClientRect().top - MARGIN));
}

/** Returns how far the board, or a lesson's form, and their buttons reach below the window. */
function overhang() {
  const board = ["traps", "write", "felt"].map(byId).find((box) => !box.hidden);
  if (!board) return 0;
  const buttons = Math.max(heightAcross(byId("actions")), heightAcross(byId("large-buttons")));
  return board.getBoundingClientRect().bottom + buttons + 3 * MARGIN - innerHeight;
}

/** Brings the board and the coach's picture into view, where the picture is below the board. */
export function showBoardAndCoach() {
  const coach = byId("coach").getBoundingClientRect();
  const felt = byId("felt").getBoundingClientRect();
  if (coach.left < felt.right) scrollBy(0, felt.top - MARGIN);
}
