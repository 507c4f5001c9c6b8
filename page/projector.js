/**
 * @file Runs the projector: how to join, who is in, the clock, the standings, one live game and the
 * winners.
 */

import { drawBoard, measureSurface } from "./board/board.js";
import { byId, classes, el, fill } from "./dom.js";
import { fetchJson } from "./fetching.js";
import { scaleToFit, trimToFit } from "./fit.js";
import { drawQr, isLocal, shortAddress } from "./joining.js";
import { arenaClock, drawNames, drawStandings } from "./standings.js";
import * as words from "./words.js";

/** The pause between two requests for the arena, in milliseconds. */
const POLL_INTERVAL = 500;
/**
 * The most rows that are drawn, which is more than any screen has room for. Those that do not fit
 * are removed.
 */
const MAX_ROWS = 24;
/**
 * The last rank on the podium, and how many players it has room for when some share a rank. More
 * names side by side could not be read from the back of a room.
 */
const PODIUM_RANK = 3;
const PODIUM_ROOM = 5;

/** Whether the address on the screen has been fetched since the server was last out of reach. */
let knowsAddress = false;

/** Fetches the arena and draws it, and then does so again after a pause. */
async function poll() {
  const update = await fetchJson("arena.json");
  document.body.classList.toggle("offline", update === null);
  // A server that comes back may have another port for terminals.
  const joining = update && !knowsAddress && (await fetchJson("join.json"));
  if (joining) renderJoining(joining);
  if (update) renderProjector(update.arena);
  knowsAddress = update !== null && (knowsAddress || Boolean(joining));
  setTimeout(poll, POLL_INTERVAL);
}

/**
 * Shows how to get in: the QR code, the address, and the line for a terminal.
 * @param {Joining} joining
 */
function renderJoining({ url, nc, qr }) {
  byId("qr").replaceChildren(drawQr(qr, words.projector.qr));
  byId("address").textContent = shortAddress(url);
  byId("nc").textContent = nc;
  byId("local").hidden = !isLocal(url);
}

/**
 * Draws the arena, and makes each part that has changed fit the screen.
 * @param {Arena} arena
 */
function renderProjector(arena) {
  const { phase, title, rows, players, next, live, answers } = arena;
  // What fits depends on these too.
  const room = [innerWidth, innerHeight, phase, byId("address").textContent, answers.length];
  document.body.dataset.phase = phase;

  // A teacher's choice of answers takes the place of the arena.
  const hasAnswers = answers.length > 0;
  document.body.classList.toggle("has-answers", hasAnswers);
  byId("answers").hidden = !hasAnswers;
  const hasNewAnswers = fill("answers", [answers, room], () =>
    answers.map((text) => el("li", { dir: "auto" }, text)),
  );
  if (hasNewAnswers) scaleToFit(byId("answers"), byId("answers"), 1, 0.25);

  byId("clock").textContent = arenaClock(arena);
  const heading = hasAnswers ? words.projector.written : words.projector.title(title);
  const hasNewTitle = fill("title", [title, room], () => [heading]);
  if (hasNewTitle) scaleToFit(byId("title"), byId("title-box"), 1, 0.3);

  const hasNewEntrants = fill("entrants", [rows, players, room], () => drawEntrants(arena));
  if (hasNewEntrants) {
    fitNames(byId("entrants"), players);
    fitStandings(byId("entrants"), players);
  }

  document.body.classList.toggle("is-shared", Boolean(live) || next.length > 0);
  byId("live").hidden = !live;
  byId("next").hidden = next.length === 0;
  const hasNewLive = fill("live", [live, room], () => [live && drawLiveGame(live)]);
  if (hasNewLive && live) {
    scaleToFit(byId("live-board"), byId("live-surface"), 1.5, 0.3, measureSurface);
  }
  const hasNewNext = fill("next", [next, room], () => [
    el("h2", {}, words.arena.next),
    drawNames(next),
  ]);
  if (hasNewNext) fitNames(byId("next"), next.length);
}

/**
 * Returns the names before the start, and after it the standings, with a podium at the end.
 * @param {Arena} arena
 */
function drawEntrants({ phase, rows, players }) {
  if (phase === "open") {
    const names = drawNames(rows.map((row) => row.name));
    return [el("h2", {}, words.arena.soFar(players)), names];
  }
  const winners = phase === "over" ? rows.filter((row) => isOnPodium(row.rank, rows)) : [];
  const others = rows.filter((row) => !winners.includes(row)).slice(0, MAX_ROWS);
  return [
    winners.length > 0 && el("ol", { class: "podium" }, ...winners.map(drawWinner)),
    others.length > 0 && drawStandings(others, players),
  ];
}

/**
 * Returns whether the players of this rank are on the podium. Those who tie are all on it, or none.
 * @param {number} rank
 * @param {ArenaRow[]} rows
 */
function isOnPodium(rank, rows) {
  const hasWon = rows.some((row) => row.rank === rank && row.wins > 0);
  const asGood = rows.filter((row) => row.rank <= rank).length;
  return rank <= PODIUM_RANK && hasWon && asGood <= PODIUM_ROOM;
}

/**
 * Makes a list of names smaller until it fits, and counts the names that still do not.
 * @param {HTMLElement} box
 * @param {number} total
 */
function fitNames(box, total) {
  const list = box.querySelector("ul");
  if (!list) return;
  const more = box.appendChild(el("p", { class: "more" }));
  scaleToFit(list, box, 1, 0.55);
  trimToFit(list, box, () => {
    more.textContent = words.projector.more(total - list.children.length);
  });
}

/**
 * Removes the rows that do not fit, and says how many more players there are.
 * @param {HTMLElement} box
 * @param {number} total
 */
function fitStandings(box, total) {
  const rows = box.querySelector("tbody");
  if (!rows) return;
  const more = box.appendChild(el("p", { class: "more" }));
  trimToFit(rows, box, () => {
    if (!rows.hasChildNodes()) box.querySelector("table")?.remove();
    const shown = box.querySelectorAll(".podium li, tbody tr").length;
    more.textContent = words.projector.more(total - shown);
  });
}

/**
 * Returns one player's place on the podium.
 * @param {ArenaRow} row
 */
function drawWinner({ rank, name, wins, games, found }) {
  return el(
    "li",
    { class: classes(rank === 1 && "first") },
    el("span", { class: "rank" }, String(rank)),
    el("b", {}, name),
    el(
      "span",
      {},
      words.projector.winnersScore(wins, games),
      found !== null && words.projector.found(found),
    ),
  );
}

/**
 * Returns the live game's board under its players' names. The mover or the winner stands out.
 * @param {NonNullable<Arena["live"]>} live
 */
function drawLiveGame({ game, board, round, winner }) {
  const [first, second] = (game.players ?? []).map((name, side) =>
    el(
      "b",
      { class: classes((winner ?? round % 2) === side && "moving") },
      name,
      winner === side && " ★",
    ),
  );
  return el(
    "div",
    { class: "felt", "data-game": game.name },
    el("p", { class: "pair" }, first, ` ${words.projector.against} `, second),
    el(
      "div",
      { id: "live-surface" },
      el("div", { id: "live-board", class: "surface" }, drawBoard({ game, board })),
    ),
  );
}

poll();
