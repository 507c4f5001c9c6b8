// Applies the server's updates to the state, and shows new moves one after the other.

import { change, hasCoach, isOwnRound, state } from "./state.js";

/** How long a move takes to be shown. The other side's is slower, since it is news. */
const OWN_MOVE_TIME = 200;
const OTHER_MOVE_TIME = 650;
/** More rounds than this at once are a watcher catching up. */
const MAX_REPLAYED = 2;

let replayTimer = 0;

/**
 * @param {Update[]} updates one message
 * @param {boolean} wasTeacher also before a reload
 */
export function applyUpdates(updates, wasTeacher) {
  if (updates.some((update) => update.ask || update.answered)) {
    clearTimeout(replayTimer);
    Object.assign(state, { notes: [], replay: null, replies: state.replies + 1 });
    state.hasNewLasting = updates.some((update) => update.lasting?.length);
    state.hasNewMarks = updates.some((update) => update.winning);
  }
  const { panel } = state;
  updates.forEach(applyUpdate);
  // A page that connects is sent its game again, which is no reason to leave another tab.
  if (updates[0].catalogue) state.panel = panel;
  if (Boolean(state.status?.isTeacher) !== wasTeacher) {
    const first = state.status?.staff ? "course" : "class";
    state.panel = wasTeacher ? "play" : first;
    // The header says who has logged in, and the same in a note would cover the controls.
    if (state.status?.staff) state.notes = [];
  }
  if (updates.some((update) => update.board)) replayFrom(state.replay);
  else change({});
}

/** @param {Update} update */
function applyUpdate(update) {
  const { catalogue, status, game, rounds, board, ask, mistakes } = update;
  if (update.lasting) {
    state.lasting = update.lasting;
    state.judged =
      state.ask?.kind === "choice" && !catalogue && !state.game?.players ? state.board : null;
  }
  if (game !== undefined) {
    Object.assign(state, { game, rounds: [...(game?.history ?? [])], replay: null, board: null });
    Object.assign(state, { result: null, why: null, review: null, winning: null });
    // Marks are help, so they must be asked for anew in each game.
    state.marksMoves = false;
    // A teacher's overview stays while the game that they watch changes, or the page reconnects.
    const isOverview =
      state.status?.isTeacher && ["class", "course", "arena"].includes(state.panel);
    if (game && !isOverview && !update.isRenamed) state.panel = "play";
  }
  if (rounds) {
    const isCatchingUp = rounds.length > MAX_REPLAYED || (game && status?.isWatching);
    if (!isCatchingUp && !document.hidden) state.replay ??= state.rounds.length;
    state.rounds.push(...rounds);
  }
  if (board) {
    Object.assign(state, { board, result: update.result ?? null });
    Object.assign(state, { why: null, winning: null, review: null });
  }
  if (ask) {
    state.ask = ask;
    state.deadline = ask.clock === undefined ? null : performance.now() + ask.clock;
  }
  if (status) state.claimAt = status.claimIn === null ? null : performance.now() + status.claimIn;
  if (status?.table && status.table !== state.status?.table) state.panel = "play";
  if (game && status?.together) state.panel = "play";
  if (update.winning) Object.assign(state, { winning: update.winning, marksMoves: true });
  if (mistakes) {
    const own = mistakes.find(([round]) => isOwnRound(round)) ?? mistakes[0];
    const byRound = new Map(mistakes.map(([round, better, reason]) => [round, { better, reason }]));
    state.review = { mistakes: byRound, round: own?.[0] ?? state.rounds[0]?.number ?? 0 };
  }
  // The picture goes when its words do.
  if (ask && !update.winning) state.why = update.why ?? null;
  if (update.why || update.winning || mistakes) state.panel = "play";
  // A page that connects is sent the result again, if there is one.
  if (catalogue || update.program !== undefined) state.program = update.program ?? null;
  if (catalogue || update.card !== undefined) state.card = update.card ?? null;
  if (update.wantsProgramTab) state.panel = "program";
  state.notes.push(...(update.notes ?? []));
  state.catalogue = catalogue ?? state.catalogue;
  state.status = status ?? state.status;
  state.tables = update.tables ?? state.tables;
  state.arena = update.arena ?? state.arena;
  if (!hasCoach())
    Object.assign(state, { marksMoves: false, winning: null, why: null, review: null });
  if (update.lasting && (ask?.kind === "traps" || ask?.kind === "write")) state.panel = "play";
  state.staffParts?.receive(update);
}

/**
 * Shows the rounds from this index on, one after the other, and then the board as it is.
 * @param {number | null} index
 */
export function replayFrom(index) {
  clearTimeout(replayTimer);
  const round = index === null ? undefined : state.rounds[index];
  change({ replay: round ? index : null });
  if (round && index !== null) {
    const time = isOwnRound(round.number) ? OWN_MOVE_TIME : OTHER_MOVE_TIME;
    replayTimer = setTimeout(() => replayFrom(index + 1), time);
  }
}
