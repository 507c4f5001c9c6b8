/** @file Holds what the page knows. Every part of the page is drawn from it. */

import { stored } from "./storage.js";
import * as words from "./words.js";

/** All that the page knows. Change it through `change`, which draws the page again. */
export const state = {
  /** The id of the tab that is open. */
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
  /** @type {Ask | null} The question that the server is waiting on. */
  ask: null,
  /** @type {number | null} When the move at a table is due, by `performance.now`. */
  deadline: null,
  /** @type {number | null} While the opponent is away, when the win can be claimed. */
  claimAt: null,
  /** @type {Note[]} The server's words in its last reply. */
  notes: [],
  /** Whether the notes came with new words of a lesson. */
  hasNewLasting: false,
  /** Whether the notes came with ticks and crosses for the moves. */
  hasNewMarks: false,
  /** How many replies have come, so that the same refusal twice is announced twice. */
  replies: 0,
  /** @type {Note[]} The words that stay above the board, such as a lesson's. */
  lasting: [],
  /** @type {Board | null} The position that the last yes or no was about. */
  judged: null,
  /** @type {Picture | null} What the coach has drawn for this position. */
  why: null,
  /** Whether the switch that marks moves is on. */
  marksMoves: false,
  /** @type {Move[] | null} The moves that win in this position, if they were asked for. */
  winning: null,
  /** @type {{ mistakes: Map<number, { better: Move, reason: string }>, round: number } | null} */
  review: null,
  /** @type {ProgramResult | null} The latest check of the student's own program. */
  program: null,
  /** @type {ReportCard | null} */
  card: null,
  /** @type {Tables | null} */
  tables: null,
  /** @type {Arena | null} */
  arena: null,
  /** @type {StaffParts | null} What staff/main.js adds, once it has been fetched. */
  staffParts: null,
  /** Whether the page shows only the board. */
  isEnlarged: false,
};

/** @type {(() => void) | undefined} */
let draw;

/**
 * Sets the function that draws the page after each change.
 * @param {() => void} drawPage
 */
export function onChange(drawPage) {
  draw = drawPage;
}

/**
 * Changes the state, and draws the page at once. With no changes, it only draws.
 * @param {Partial<typeof state>} changes
 */
export function change(changes) {
  Object.assign(state, changes);
  draw?.();
}

/** Takes all that is the player's off the page, without waiting for the server. */
export function forgetPlayer() {
  const marks = {
    saved: [],
    unsaved: [],
    passed: [],
    offered: [],
    offeredLessons: [],
    bookmarks: [],
  };
  const activity = {
    lesson: null,
    exam: null,
    table: null,
    watched: null,
    opponent: null,
    isPaused: false,
    isWatching: false,
    together: null,
    skill: null,
    isPractising: false,
  };
  const guest = { name: "", login: null, formerLogin: null, isTeacher: false, staff: null };
  if (state.status) state.status = { ...state.status, ...marks, ...activity, ...guest };
  Object.assign(state, { game: null, rounds: [], board: null, result: null, replay: null });
  Object.assign(state, { review: null, why: null, deadline: null, claimAt: null });
  Object.assign(state, { notes: [], lasting: [], program: null, card: null });
}

/**
 * Returns what the player on this side is called on the page.
 * @param {number} side
 */
export function playerName(side) {
  if (state.status?.together) return stored.pair[side] || words.together.colours[side];
  const name = state.game?.players?.[side] ?? "";
  if (side === state.game?.side) return words.players.you;
  return name === "computer" ? computerWords().name : name;
}

/**
 * Returns the server's words about a game with the names of the two who share the screen. Those
 * stay in the tab, so the server knows the two only as red and blue.
 * @param {string} text
 */
export function withPairNames(text) {
  if (!state.status?.together) return text;
  return text.replace(/\b(red|blue)\b/g, (colour) => playerName(colour === "red" ? 0 : 1));
}

/** Returns the name and the label of the computer, which is a monkey in the game with muffins. */
export function computerWords() {
  return words.players[state.game?.name === "muffins" ? "monkey" : "computer"];
}

/**
 * Returns whether the student would lose to a classmate by leaving now. In the arena that can be so
 * after a result too, as a second game may be due.
 */
export function isPlayingClassmate() {
  const { status, result } = state;
  if (status?.table === "arena") return status.opponent !== null;
  return Boolean(status?.opponent) && !result;
}

/** Returns whether the coach may be asked. A teacher keeps it while it is off for the class. */
export function hasCoach() {
  return !state.status?.isCoachOff || state.status.isTeacher;
}

/** Returns whether the game is the student's own against the computer, and not a watched one. */
export function isAgainstComputer() {
  return !state.status?.table && Boolean(state.game?.players?.includes("computer"));
}

/** Returns whether the game was lost to the computer, though it could have been won. */
export function hasGivenWinAway() {
  const { game, result } = state;
  return isAgainstComputer() && Boolean(result?.hasMistake) && result?.winner !== game?.side;
}

/** Returns whether moves of the game on the board are made at this screen. */
export function isPlayer() {
  return typeof state.game?.side === "number" || Boolean(state.status?.together);
}

/**
 * Returns whether the move of this round is made at this screen.
 * @param {number} round
 */
export function isOwnRound(round) {
  return round % 2 === state.game?.side || Boolean(state.status?.together);
}

/**
 * Returns whether the student has passed the lesson with this number, which counts from 1.
 * @param {number} number
 */
export function hasPassedLesson(number) {
  return state.status?.passed.includes(`lesson${number}`) ?? false;
}
