// The projector: how to join, who is in, the clock, the standings, one live game and the winners.

import { drawBoard } from "./board/board.js";
import { byId, classes, el, fill } from "./dom.js";
import { arenaClock, countOfPlayers, drawNames, drawStandings } from "./standings.js";

const POLL_INTERVAL = 500;
const POLL_TIMEOUT = 4000;
/** What fits the screen at a size that the back row can read. */
const ROWS_SHOWN = 8;
const NAMES_SHOWN = 60;
const LARGE_NAMES = 16;
const PODIUM = 3;

let knowsAddress = false;

async function poll() {
  const update = await fetchJson("arena.json");
  document.body.classList.toggle("offline", update === null);
  if (update) renderProjector(update.arena);
  // A server that comes back may have another port for terminals.
  const joining = update && !knowsAddress && (await fetchJson("join.json"));
  if (joining) renderJoining(joining);
  knowsAddress = update !== null && (knowsAddress || Boolean(joining));
  setTimeout(poll, POLL_INTERVAL);
}

/** @param {string} path */
async function fetchJson(path) {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(POLL_TIMEOUT) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/** @param {Joining} joining */
function renderJoining({ url, nc, qr }) {
  byId("qr").setAttribute("viewBox", `0 0 ${qr.size} ${qr.size}`);
  byId("qr-modules").setAttribute("d", qr.path);
  byId("address").textContent = url.replace(/^http:\/\/|\/$/g, "");
  byId("nc").textContent = nc;
  byId("local").hidden = !/^(localhost|127\.|\[::1\])/.test(new URL(url).hostname);
}

/** @param {Arena} arena */
function renderProjector(arena) {
  const { phase, title, rows, players, next, live } = arena;
  document.body.dataset.phase = phase;
  byId("title").textContent = title ? `${title} arena` : "Nim arena";
  byId("clock").textContent = arenaClock(arena);
  fill("field", [phase, rows, players], () => {
    if (phase === "open")
      return drawWaiting(
        rows.map((row) => row.name),
        players,
      );
    if (phase !== "over") return [drawStandings(rows.slice(0, ROWS_SHOWN), players)];
    const winners = rows.slice(0, PODIUM);
    const others = rows.slice(PODIUM, ROWS_SHOWN - 1);
    return [
      el("ol", { class: "podium" }, ...winners.map(drawWinner)),
      others.length > 0 && drawStandings(others, players),
    ];
  });
  byId("live").hidden = !live;
  fill("live", live, () => (live ? drawLiveGame(live) : []));
  fill("next", next, () =>
    next.length > 0
      ? [el("h2", {}, "In the next arena"), drawNames(next.slice(0, ROWS_SHOWN))]
      : [],
  );
}

/**
 * @param {string[]} names
 * @param {number} players
 */
function drawWaiting(names, players) {
  const more = players > NAMES_SHOWN ? [`and ${players - NAMES_SHOWN} more`] : [];
  const list = drawNames([...names.slice(0, NAMES_SHOWN), ...more]);
  list.classList.toggle("many", players > LARGE_NAMES);
  return [
    el(
      "p",
      { class: "how" },
      "To join, press ",
      el("b", {}, "Arena"),
      ", or type ",
      el("b", {}, "arena"),
      ".",
    ),
    el("h2", {}, `${countOfPlayers(players)} so far`),
    list,
  ];
}

/** @param {ArenaRow} row */
function drawWinner({ rank, name, wins, games, found }) {
  return el(
    "li",
    { class: classes(rank === 1 && "first") },
    el("span", { class: "rank" }, String(rank)),
    el("b", {}, name),
    el("span", {}, `won ${wins} of ${games}`, found !== null && `, ${found}%`),
  );
}

/** @param {NonNullable<Arena["live"]>} live */
function drawLiveGame({ game, board, round, winner }) {
  const [first, second] = (game.players ?? []).map((name, side) =>
    el(
      "b",
      { class: classes((winner ?? round % 2) === side && "moving") },
      name,
      winner === side && " ★",
    ),
  );
  const felt = el(
    "div",
    { class: "felt", "data-game": game.name },
    el("p", { class: "pair" }, first, " against ", second),
    el("div", { class: "surface" }, drawBoard({ game, board })),
  );
  return [felt];
}

poll();
