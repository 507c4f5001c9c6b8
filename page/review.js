// Looking back on a game: its moves with the mistakes marked, and the board at each.

import { button, byId, classes, el, fill } from "./dom.js";
import { change, playerName, state } from "./state.js";
import * as words from "./words.js";

export function renderReview() {
  const { review, game, rounds } = state;
  if (!review || !game || state.panel !== "play") return void fill("review", null, () => []);
  const last = rounds.at(-1)?.number ?? -1;
  const entries = rounds.map(({ number, before, play }) => ({
    number,
    before,
    did: words.moves.made(game, before, play),
  }));
  if (state.board && review.mistakes.has(last + 1))
    entries.push({ number: last + 1, before: state.board, did: words.coach.gaveUp });
  const drawEntry = (/** @type {typeof entries[0]} */ { number, before, did }) => {
    const { better, reason } = review.mistakes.get(number) ?? {};
    const show = () => change({ review: { ...review, round: number } });
    const entry = button("", show, classes(better && "mistake"));
    entry.append(
      el("span", { class: "round" }, words.coach.round(number)),
      ` ${playerName(number % 2)} ${did} `,
    );
    if (better)
      entry.append(el("em", {}, words.coach.mistake(words.moves.name(game, before, better))));
    if (reason && number === review.round) entry.append(el("small", {}, ` ${reason}`));
    // Its name changes with the reason, and the focus is to stay on it.
    entry.dataset.key = String(number);
    entry.setAttribute("aria-current", String(number === review.round));
    return el("li", {}, entry);
  };
  const scrolled = document.querySelector(".review")?.scrollTop ?? 0;
  const draw = () => [el("ol", { class: "review" }, ...entries.map(drawEntry))];
  if (!fill("review", [review.round, entries], draw)) return;
  const list = /** @type {HTMLElement} */ (byId("review").firstChild);
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
  const [top, height] = [current?.offsetTop ?? 0, current?.offsetHeight ?? 0];
  list.scrollTop = Math.min(Math.max(scrolled, top + height - list.clientHeight), top);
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
    best: state.review?.mistakes.get(number)?.better,
    rounds: state.rounds.filter((other) => other.number < number),
  };
}
