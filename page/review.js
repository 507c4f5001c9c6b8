/** @file Looks back on a game: its moves with the mistakes marked, and the board at each. */

import { button, byId, classes, el, fill } from "./dom.js";
import { change, playerName, state } from "./state.js";
import * as words from "./words.js";

/** Draws the list of rounds in a review, and keeps the selected one in view within the list. */
export function renderReview() {
  const { review, game, rounds } = state;
  if (!review || !game || state.panel !== "play") {
    fill("review", null, () => []);
    return;
  }

  const entries = rounds.map(({ number, before, play }) => ({
    number,
    before,
    did: words.moves.made(game, before, play),
  }));
  // A mistake after the last move is a resignation.
  const nextRound = (rounds.at(-1)?.number ?? -1) + 1;
  if (state.board && review.mistakes.has(nextRound)) {
    entries.push({ number: nextRound, before: state.board, did: words.coach.gaveUp });
  }

  const scrolled = document.querySelector(".review")?.scrollTop ?? 0;
  const isNew = fill("review", [review.round, entries], () => [
    el("ol", { class: "review" }, ...entries.map((entry) => drawEntry(entry, game, review))),
  ]);
  if (!isNew) return;

  const list = /** @type {HTMLElement} */ (byId("review").firstChild);
  /** @type {HTMLElement | null} */
  const current = list.querySelector("[aria-current=true]");
  const top = current?.offsetTop ?? 0;
  const bottom = top + (current?.offsetHeight ?? 0);
  // The list stays where it was, unless it must move to show the selected round.
  list.scrollTop = Math.min(Math.max(scrolled, bottom - list.clientHeight), top);
}

/**
 * Returns the entry for one round, whose button puts that round on the board.
 * @param {{ number: number, before: Board, did: string }} round
 * @param {Game} game
 * @param {NonNullable<typeof state.review>} review
 */
function drawEntry({ number, before, did }, game, review) {
  const { better, reason } = review.mistakes.get(number) ?? {};
  const entry = button(
    "",
    () => change({ review: { ...review, round: number } }),
    classes(better && "mistake"),
  );
  entry.append(
    el("span", { class: "round" }, words.coach.round(number)),
    ` ${playerName(number % 2)} ${did} `,
  );
  if (better) {
    entry.append(el("em", {}, words.coach.mistake(words.moves.name(game, before, better))));
  }
  if (reason && number === review.round) entry.append(el("small", {}, ` ${reason}`));
  // The button's text changes with the reason, so `fill` needs a key to keep the focus on it.
  entry.dataset.key = String(number);
  entry.setAttribute("aria-current", String(number === review.round));
  return el("li", {}, entry);
}

/**
 * Returns the board before the round that is being looked at, with its move and any better one.
 * @param {Game} game
 * @param {Board} end
 * @returns {Scene}
 */
export function reviewScene(game, end) {
  const number = state.review?.round ?? 0;
  const round = state.rounds.find((other) => other.number === number);
  return {
    game,
    board: round?.before ?? end,
    played: round?.play,
    best: state.review?.mistakes.get(number)?.better,
    rounds: state.rounds.filter((other) => other.number < number),
  };
}
