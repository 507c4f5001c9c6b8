// Looking back on a game: its moves with the mistakes marked, and the board at each.

import { button, classes, el, fill } from "./dom.js";
import { change, playerName, state } from "./state.js";
import * as words from "./words.js";

export function renderReview() {
  const { review, game, rounds } = state;
  if (!review || !game || state.panel !== "play") return void fill("review", null, () => []);
  const last = rounds.at(-1)?.number ?? -1;
  const entries = rounds.map(({ number, play }) => ({ number, did: words.moves.made(game, play) }));
  if (review.better.has(last + 1)) entries.push({ number: last + 1, did: words.coach.gaveUp });
  const drawEntry = (/** @type {typeof entries[0]} */ { number, did }) => {
    const better = review.better.get(number);
    const show = () => change({ review: { ...review, round: number } });
    const entry = button("", show, classes(better && "mistake"));
    entry.append(
      el("span", { class: "round" }, words.coach.round(number)),
      ` ${playerName(number % 2)} ${did} `,
    );
    if (better) entry.append(el("em", {}, words.coach.mistake(words.moves.name(game, better))));
    entry.setAttribute("aria-current", String(number === review.round));
    return el("li", {}, entry);
  };
  const scrolled = document.querySelector(".review")?.scrollTop ?? 0;
  fill("review", [review.round, entries], () => [
    el("ol", { class: "review" }, ...entries.map(drawEntry)),
  ]);
  document.querySelector(".review")?.scrollTo(0, scrolled);
}

/**
 * The board before the round that is being looked at.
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
    best: state.review?.better.get(number),
    rounds: state.rounds.filter((other) => other.number < number),
  };
}
