// Keeps what is new in view. It scrolls this window alone: scrollIntoView would also scroll a course
// page that has us in a frame.

import { byId } from "./dom.js";

/** Room to leave around what is revealed, in pixels. */
const MARGIN = 8;
/** A lesson's words get at least this height before they are given a scroll bar of their own. */
const LEAST_PROSE = 88;

/**
 * Scrolls as little as shows the element. If it is too tall for that, its top is shown.
 * @param {Element} element
 */
export function reveal(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const bars = [byId("actions"), byId("confirm"), byId("answers")].filter(
    (bar) => byId("felt").contains(element) && getComputedStyle(bar).position === "sticky",
  );
  const covered = Math.max(0, ...bars.map((bar) => bar.offsetHeight + MARGIN));
  const ceiling = byId("banner").contains(element) ? 0 : byId("banner").offsetHeight;
  const below = Math.max(0, bottom + MARGIN + covered - innerHeight);
  scrollBy(0, Math.min(below, top - MARGIN - ceiling));
}

/** Scrolls back up to the start of the panel, if that is out of view. */
export function showTop() {
  if (byId("warnings").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

/** Shows the question, the board and the buttons together, with as much of a lesson's words as fits. */
export function showLesson() {
  const [prose, felt] = [byId("lasting"), byId("felt")];
  prose.style.maxHeight = "";
  prose.removeAttribute("tabindex");
  scrollTo({ top: 0 });
  const buttons = Math.max(byId("answers").offsetHeight, byId("confirm").offsetHeight);
  const last = felt.hidden ? byId("rules") : felt;
  const bottom = () => last.getBoundingClientRect().bottom + buttons + 3 * MARGIN;
  const excess = bottom() - prose.getBoundingClientRect().top + MARGIN - innerHeight;
  if (excess > 0 && !felt.hidden)
    prose.style.maxHeight = `${Math.max(prose.offsetHeight - excess, LEAST_PROSE)}px`;
  prose.scrollTop = 0;
  if (prose.scrollHeight > prose.clientHeight + 1) prose.tabIndex = 0;
  const ceiling = byId(felt.hidden ? "lasting" : "headline").getBoundingClientRect().top - MARGIN;
  scrollBy(0, Math.min(bottom() - innerHeight, ceiling));
}

/** Where the coach's picture is below the board, this brings the two into view. */
export function showBoardAndCoach() {
  const [coach, felt] = [byId("coach"), byId("felt")].map((box) => box.getBoundingClientRect());
  if (coach.left < felt.right) scrollBy(0, felt.top - MARGIN);
  const mistake = document.querySelector(".review [aria-current=true]");
  if (mistake) reveal(mistake);
}
