// Keeps what is new in view. On a phone, the words and the board do not always fit together.

import { byId } from "./dom.js";

/** Scrolls back up to the start of the panel, if that is out of view. */
export function showTop() {
  if (byId("warnings").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

/** Shows a lesson's words from their start, and gives up the tabs if the board needs the room. */
export function showLesson() {
  showTop();
  const last = byId("answers").hasChildNodes() ? byId("answers") : byId("felt");
  if (last.getBoundingClientRect().bottom > innerHeight) byId("warnings").scrollIntoView();
}

/** Where the coach's picture is below the board, this brings the two into view. */
export function showBoardAndCoach() {
  requestAnimationFrame(() => {
    const [coach, felt] = [byId("coach"), byId("felt")];
    const isBelow = coach.getBoundingClientRect().left < felt.getBoundingClientRect().right;
    if (isBelow) felt.scrollIntoView();
  });
}

export function showCoach() {
  requestAnimationFrame(() => byId("coach").scrollIntoView({ block: "nearest" }));
}
