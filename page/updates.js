/** @file Applies the server's updates to the state, and shows new moves one after the other. */

import { change, hasCoach, isOwnRound, state } from "./state.js";

/**
 * How long a move takes to be shown, in milliseconds. The other side's is slower, as it is news.
 */
const OWN_MOVE_TIME = 200;
const OTHER_MOVE_TIME = 650;
/** The most rounds that are shown one by one. More at once mean that a watcher is catching up. */
const MAX_REPLAYED = 2;

let replayTimer = 0;

/**
 * Applies one message to the state, and draws the page.
 * @param {Update[]} updates one message
 * @param {boolean} wasTeacher whether the tab had a teacher's rights, even before a reload
 */
export function applyUpdates(updates, wasTeacher) {
  if (updates.some((update) => update.ask || update.answered)) {
    clearTimeout(replayTimer);
    Object.assign(state, { notes: [], replay: null, replies: state.replies + 1 });
    state.hasNewLasting = updates.some((update) => update.lasting?.length);
    state.hasNewMarks = updates.some((update) => update.winning);
  }

  const { panel } = state;
  for (const update of updates) applyUpdate(update);
  // A page that connects is sent its game again, which is no reason to leave another tab.
  if (updates[0].catalogue) state.panel = panel;
  if (Boolean(state.status?.isTeacher) !== wasTeacher) {
    const teachersTab = state.status?.staff ? "course" : "class";
    state.panel = wasTeacher ? "play" : teachersTab;
    // The header says who has logged in, and the same in a note would cover the controls.
    if (state.status?.staff) state.notes = [];
  }

  if (updates.some((update) => update.board)) replayFrom(state.replay);
  else change({});
}

/**
 * Applies one update to the state. The order matters: the first steps compare the update with the
 * question, the board and the status that it replaces.
 * @param {Update} update
 */
function applyUpdate(update) {
  const { catalogue, status, ask } = update;
  if (update.lasting) {
    state.lasting = update.lasting;
    // A lesson's words after a yes or no about a lone position are the verdict on that position.
    const wasChoice = state.ask?.kind === "choice" && !catalogue && !state.game?.players;
    state.judged = wasChoice ? state.board : null;
  }
  applyGame(update);
  if (ask) {
    state.ask = ask;
    state.deadline = ask.clock === undefined ? null : performance.now() + ask.clock;
  }
  if (status) state.claimAt = status.claimIn === null ? null : performance.now() + status.claimIn;
  applyCoaching(update);
  state.panel = panelAfter(update);

  // A page that connects is sent the result again, if there is one.
  if (catalogue || update.program !== undefined) state.program = update.program ?? null;
  if (catalogue || update.card !== undefined) state.card = update.card ?? null;
  state.notes.push(...(update.notes ?? []));
  state.catalogue = catalogue ?? state.catalogue;
  state.status = status ?? state.status;
  state.tables = update.tables ?? state.tables;
  state.arena = update.arena ?? state.arena;
  if (!hasCoach()) {
    Object.assign(state, { marksMoves: false, winning: null, why: null, review: null });
  }
  state.staffParts?.receive(update);
}

/**
 * Applies an update's game, rounds and board, and drops what the coach said of the old position.
 * @param {Update} update
 */
function applyGame({ game, rounds, board, result, status }) {
  if (game !== undefined) {
    Object.assign(state, { game, rounds: [...(game?.history ?? [])], replay: null, board: null });
    Object.assign(state, { result: null, why: null, review: null, winning: null });
    // Marks are help, so they must be asked for anew in each game.
    state.marksMoves = false;
  }
  if (rounds) {
    const isCatchingUp = rounds.length > MAX_REPLAYED || (game && status?.isWatching);
    if (!isCatchingUp && !document.hidden) state.replay ??= state.rounds.length;
    state.rounds.push(...rounds);
  }
  if (board) {
    Object.assign(state, { board, result: result ?? null, why: null, winning: null, review: null });
  }
}

/**
 * Applies an update's winning moves, review and picture. A review opens at the student's first
 * mistake, or else at anybody's, or else at the first round.
 * @param {Update} update
 */
function applyCoaching({ winning, mistakes, why, ask }) {
  if (winning) Object.assign(state, { winning, marksMoves: true });
  if (mistakes) {
    const first = mistakes.find(([round]) => isOwnRound(round)) ?? mistakes[0];
    const byRound = new Map(mistakes.map(([round, better, reason]) => [round, { better, reason }]));
    state.review = { mistakes: byRound, round: first?.[0] ?? state.rounds[0]?.number ?? 0 };
  }
  // The coach's picture goes with the coach's words, which the next question clears.
  if (ask && !winning) state.why = why ?? null;
}

/**
 * Returns the tab to show after an update. Call it while the state still has the old status.
 * @param {Update} update
 */
function panelAfter(update) {
  const { game, status, ask } = update;
  if (update.lasting && (ask?.kind === "traps" || ask?.kind === "write")) return "play";
  if (update.wantsProgramTab) return "program";
  if (update.why || update.winning || update.mistakes) return "play";
  if (status?.table && status.table !== state.status?.table) return "play";
  if (game && status?.together) return "play";
  // A teacher's overview stays while the game that they watch changes, or the page reconnects.
  const isOverview = state.status?.isTeacher && ["class", "course", "arena"].includes(state.panel);
  return game && !isOverview && !update.isRenamed ? "play" : state.panel;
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
