/**
 * @file Brings what is new into the window, once the page has been drawn.
 *
 * Where not all of it fits, a message matters more than the board. So each thing is revealed in
 * turn, and the one that matters most comes last.
 */

import { byId } from "./dom.js";
import { reveal, showBoardAndCoach, showQuestion } from "./scrolling.js";
import { state } from "./state.js";
import { ignoreTapsBriefly } from "./taps.js";

/**
 * The ids of the places that hold messages, the least important first. "lasting" has the words that
 * stay above the board, such as a lesson's.
 */
const PLACES = [
  "headline",
  "screen",
  "notes",
  "detail",
  "lasting",
  "offered",
  "login-over",
  "warnings",
  "banner",
];

/**
 * The first child that each place had when it was last looked at. `fill` replaces that child when
 * there is news.
 * @type {Map<string, Node | null>}
 */
const seen = new Map();
/** @type {Game | null} The game that was last scrolled to. */
let shownGame = null;
/** Whether the banner has changed since the student last did anything. */
let isBannerUnread = false;

/** Scrolls to whatever is new, and returns whether there was anything. */
export function showNews() {
  const game = state.panel === "play" ? state.game : null;
  const isNewGame = game !== shownGame;
  shownGame = game;
  const news = PLACES.filter(takeNews).filter(needsReading);
  if (news.includes("banner")) isBannerUnread = true;
  if (!isNewGame && news.length === 0) return false;

  // In full screen it is not the window that scrolls, and every message is at the top.
  if (state.isEnlarged) byId("play").scrollTo({ top: 0 });
  const before = scrollY;
  const hasNewQuestion = isNewGame || news.includes("lasting") || news.includes("headline");
  if (state.panel === "play" && hasNewQuestion) showQuestion();
  for (const id of news) {
    if (id === "notes") showNotes();
    else reveal(byId(id));
  }
  // After a restart, the game comes back in a later message than the banner that says why.
  if (isBannerUnread && byId("banner").hasChildNodes()) reveal(byId("banner"));
  if (scrollY !== before) ignoreTapsBriefly();
  return true;
}

/**
 * Returns whether the place shows something new, which from then on counts as seen.
 * @param {string} id
 */
function takeNews(id) {
  const place = byId(id);
  if (place.getClientRects().length === 0) return false;
  const isNew = place.firstChild !== null && place.firstChild !== seen.get(id);
  seen.set(id, place.firstChild);
  return isNew;
}

/**
 * Returns whether the news in this place is worth scrolling to.
 * @param {string} id
 */
function needsReading(id) {
  // During a game the headline only says whose turn it is, and so does the board.
  if (id === "headline") return state.ask?.kind !== "move" && !state.review && !isGameOn();
  // The words on which moves win come with every move, and the board shows the same.
  return id !== "notes" || !state.hasNewMarks;
}

/** Returns whether a game is on the board, and has not ended. */
function isGameOn() {
  return Boolean(state.game?.players) && state.result === null;
}

/** Scrolls to the coach's card, and in a review to the mistake that is selected. */
function showNotes() {
  if (state.why || state.review) showBoardAndCoach();
  else reveal(byId("coach"));
  const mistake = document.querySelector(".mistake[aria-current=true]");
  reveal(mistake ?? byId("notes"));
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    isBannerUnread = false;
  });
}
