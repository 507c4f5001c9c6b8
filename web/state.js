// What the page knows. The server's updates change it, and every part of the page is drawn from it.

/** How long a move takes to be shown. The other side's is slower, since it is news. */
const OWN_MOVE_TIME = 200;
const OTHER_MOVE_TIME = 650;
/** More rounds than this at once are a watcher catching up. */
const MAX_REPLAYED = 2;

export const state = {
  panel: "play",
  isOnline: false,
  /** @type {{ reason: string, text: string } | null} Something about the connection. */
  notice: null,
  /** @type {Catalogue | null} */
  catalogue: null,
  /** @type {Status | null} */
  status: null,
  /** @type {Game | null} */
  game: null,
  /** @type {Round[]} */
  rounds: [],
  /** @type {number | null} The index of the round that is being shown as it happens. */
  replay: null,
  /** @type {Board | null} */
  board: null,
  /** @type {GameResult | null} */
  result: null,
  /** @type {Ask | null} */
  ask: null,
  /** @type {number | null} When the move at a table is due, by `performance.now`. */
  deadline: null,
  /** @type {Note[]} */
  notes: [],
  /** It counts the replies, so that the same refusal twice is announced twice. */
  replies: 0,
  /** @type {Note[]} */
  lasting: [],
  /** @type {Board | null} The position that the last yes or no was about. */
  judged: null,
  /** @type {Picture | null} */
  why: null,
  /** Whether the switch that marks moves is on. */
  marksMoves: false,
  /** @type {Move[] | null} */
  winning: null,
  /** @type {{ better: Map<number, Move>, round: number } | null} */
  review: null,
  /** @type {Tables | null} */
  tables: null,
  /** @type {Arena | null} */
  arena: null,
  /** @type {Student[] | null} */
  students: null,
  hidesNames: false,
};

let draw = () => {};
let replayTimer = 0;

/** @param {() => void} drawPage */
export function onChange(drawPage) {
  draw = drawPage;
}

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  draw();
}

/** @param {Update[]} updates one message */
export function applyUpdates(updates) {
  if (updates.some((update) => update.ask || update.answered)) {
    clearTimeout(replayTimer);
    Object.assign(state, { notes: [], replay: null, replies: state.replies + 1 });
  }
  const wasTeacher = Boolean(state.status?.isTeacher);
  updates.forEach(applyUpdate);
  if (Boolean(state.status?.isTeacher) !== wasTeacher) {
    Object.assign(state, { panel: wasTeacher ? "play" : "class", students: null });
  }
  if (updates.some((update) => update.board)) replayFrom(state.replay);
  else draw();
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
    const isOverview = state.status?.isTeacher && ["class", "arena"].includes(state.panel);
    if (game && !isOverview) state.panel = "play";
  }
  if (rounds) {
    if (rounds.length <= MAX_REPLAYED && !document.hidden) state.replay ??= state.rounds.length;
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
  if (status?.table && status.table !== state.status?.table) state.panel = "play";
  if (update.winning) Object.assign(state, { winning: update.winning, marksMoves: true });
  if (mistakes) {
    const own = mistakes.find(([round]) => round % 2 === state.game?.side) ?? mistakes[0];
    state.review = { better: new Map(mistakes), round: own?.[0] ?? state.rounds[0]?.number ?? 0 };
  }
  // The picture goes when its words do.
  if (ask && !update.winning) state.why = update.why ?? null;
  if (update.why || update.winning || mistakes) state.panel = "play";
  state.notes.push(...(update.notes ?? []));
  state.catalogue = catalogue ?? state.catalogue;
  state.status = status ?? state.status;
  state.tables = update.tables ?? state.tables;
  state.arena = update.arena ?? state.arena;
  state.students = update.students ?? state.students;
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
    const time = round.number % 2 === state.game?.side ? OWN_MOVE_TIME : OTHER_MOVE_TIME;
    replayTimer = setTimeout(() => replayFrom(index + 1), time);
  }
}

/**
 * What a player is called on the page.
 * @param {number} side
 */
export function playerName(side) {
  const name = state.game?.players?.[side] ?? "";
  if (side === state.game?.side) return "You";
  return name !== "computer"
    ? name
    : state.game?.name === "muffins"
      ? "The monkey"
      : "The computer";
}
