// Keeps what is new in view. It scrolls this window alone: scrollIntoView would also scroll a course
// page that has us in a frame.

import { byId } from "./dom.js";

/** Room to leave around what is revealed, in pixels. */
const MARGIN = 8;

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

/** Shows the question, the board and the buttons together, and as much as fits of what is above. */
export function showQuestion() {
  const [prose, felt] = [byId("lasting"), byId("felt")];
  const bars = ["actions", "answers", "confirm"].map((id) => byId(id).offsetHeight);
  const excess = () =>
    felt.getBoundingClientRect().bottom + Math.max(...bars) + 3 * MARGIN - innerHeight;
  scrollTo({ top: 0 });
  // A lesson's words say more than the rules do.
  byId("rules").hidden = false;
  byId("rules").hidden = prose.hasChildNodes() && excess() > prose.getBoundingClientRect().top;
  if (!felt.hidden)
    scrollBy(0, Math.min(excess(), byId("headline").getBoundingClientRect().top - MARGIN));
}

/** Where the coach's picture is below the board, this brings the two into view. */
export function showBoardAndCoach() {
  const [coach, felt] = [byId("coach"), byId("felt")].map((box) => box.getBoundingClientRect());
  if (coach.left < felt.right) scrollBy(0, felt.top - MARGIN);
  const mistake = document.querySelector(".review [aria-current=true]");
  if (mistake) reveal(mistake);
}
