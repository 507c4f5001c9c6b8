/**
 * @file Runs this tab's session: it keeps the token, sends lines, and notices when the session is
 * over.
 */

import { Connection } from "./connection.js";
import { FRAME_LINES, takeLinkLines } from "./links.js";
import { clearFields, forgetPerson, otherGuests, ownerOf, remember } from "./owner.js";
import { askFirst } from "./question.js";
import { change, forgetPlayer, state } from "./state.js";
import {
  forgetGuest,
  IS_FRAMED,
  isLoggedOutElsewhere,
  keep,
  rememberedGuest,
  stored,
} from "./storage.js";
import { applyUpdates, replayFrom } from "./updates.js";
import * as words from "./words.js";

/**
 * The length at which a line is cut. The server refuses a line of this length in words, but closes
 * the socket at a much longer one.
 */
const MAX_SENT = 1025;
/**
 * How long a typed line may wait for the replies to earlier lines, in milliseconds, and still
 * answer the question that they bring, as it would in a terminal.
 */
const TYPE_AHEAD_TIME = 400;
/** How often a live view is asked for, in milliseconds. */
const LIVE_INTERVAL = 1000;

/** What the link asks for, until a session has been given it. */
let linkLines = takeLinkLines();
/** @type {((notes: Note[] | null) => void)[]} Who waits for the answer to each line. */
let waiting = [];
/** @type {string | null} The token of the guest whom this tab has chosen to go on as. */
let inherited = null;
/** The last message that was sent, as JSON. */
let lastSent = "";
/**
 * The reply to that message.
 * @type {Promise<Note[] | null>}
 */
let lastAnswer = Promise.resolve(null);
/** Whether a move or an answer is on its way, in which case another is dropped. */
let isAnswering = false;
/** The tokens of the browser's guests, as the server was last told. */
let sentGuests = "";

const connection = new Connection({ hello, receive, lose, explain });

/** Returns the first message for a socket: who this tab is, and what its link asks for. */
function hello() {
  const { tokens, ...remembered } = rememberedGuest();
  sentGuests = String(tokens);
  return {
    token: inherited ?? stored.token,
    inherits: inherited !== null,
    lines: [...linkLines, ...(stored.token ? [] : FRAME_LINES)].map(sendable),
    // A question in a frame would take the focus from the course page.
    guests: IS_FRAMED ? [] : tokens,
    framed: IS_FRAMED,
    ends: stored.ends,
    remembered,
  };
}

/**
 * Draws and remembers one message from the server, and answers whoever waits for that message.
 * @param {Update[]} updates
 */
function receive(updates) {
  const { token, catalogue, offer } = updates[0];
  if (offer) {
    askToResumeGuest(offer);
    return;
  }

  // These are read first, as what follows stores the new session's values over them.
  const isAfterRestart = stored.token !== null && catalogue && catalogue.run !== stored.run;
  const { lesson } = stored;
  const status = updates.filter((update) => update.status).at(-1)?.status;
  if (token && catalogue && !acceptSession(token, catalogue, status)) return;
  applyUpdates(updates, stored.rights !== null);

  if (isAfterRestart && state.notice?.reason === "loggedInAgain") {
    // A session that is logged in again begins as a guest's, which is nothing to remember.
    remember({ status });
  } else {
    for (const update of updates) remember(update);
  }
  if (isAfterRestart && lesson) queueMicrotask(() => press({ reopen: lesson }));

  for (const update of updates) {
    if (update.answered) waiting.shift()?.(state.notes);
  }
  const bye = updates.at(-1)?.bye;
  if (bye) handleBye(bye);
}

/** Goes offline when the socket is lost. A page that is offline already keeps its notice. */
function lose() {
  goOffline(!state.isOnline && state.notice ? state.notice : noticeOf("offline"));
}

/**
 * Says why no socket can be opened, unless the server has said that it was shutting down.
 * @param {"offline" | "blocked" | "refused"} cause
 * @param {string} [refusal] the server's words
 */
function explain(cause, refusal) {
  if (state.notice?.reason !== "shutdown") goOffline(noticeOf(cause, refusal));
}

addEventListener("hashchange", () => {
  if (state.isOnline) {
    for (const line of takeLinkLines()) sendLine(line);
  } else {
    linkLines.push(...takeLinkLines());
  }
});

// Another tab has changed what the browser keeps, perhaps while this one was out of sight.
for (const type of ["storage", "pageshow"]) {
  addEventListener(type, () => {
    if (isLoggedOutElsewhere()) leaveSession();
    else sendGuests();
  });
}

/** Connects to the server. If this tab's owner has logged out in another, it gets a new session. */
export function connect() {
  if (isLoggedOutElsewhere()) leaveSession();
  else connection.connect();
}

/** Logs out of this tab and of its owner's others, or forgets its guest. It works offline too. */
export function endSession() {
  // A guest's other tabs would only make the browser remember them again.
  const others = stored.owner === null ? otherGuests() : [];
  forgetPerson();
  leaveSession(others);
}

/**
 * Gives this tab a new session. The server is told with the next hello that the old one is over.
 * @param {string[]} others the tokens of more sessions to end
 */
function leaveSession(others = []) {
  if (stored.token) keep({ token: null, ends: [stored.token, ...others] });
  keep({ owner: null, rights: null, lesson: null });
  forgetPlayer();
  clearFields();
  goOffline({ reason: "loggedOut", text: words.connection.loggedOut });
  connection.open();
}

/** Tells the server of new guests in other tabs, so that a login here asks about their marks. */
function sendGuests() {
  const { tokens } = rememberedGuest();
  if (IS_FRAMED || !state.isOnline || String(tokens) === sentGuests) return;
  sentGuests = String(tokens);
  connection.send({ guests: tokens });
}

/**
 * Sends a button that means the same whatever is on the board. Resolves to the reply's notes, or to
 * null if no reply came.
 * @param {Button} button
 */
export function press(button) {
  return send({ press: { button } });
}

/**
 * Sends a command that means the same whatever is on the board. It resolves to the reply's notes,
 * or to null if no reply came.
 * @param {string} word
 */
export function command(word, argument = "") {
  return press({ command: { word, argument } });
}

/**
 * Sends a line with the student's own words in it, from a form or a link. Resolves to the reply's
 * notes, or to null if no reply came.
 * @param {string} text
 */
export function sendLine(text) {
  return send({ line: { text: sendable(text) } });
}

/**
 * Resolves to whether a command was carried out.
 * @param {Promise<Note[] | null>} reply
 */
export async function succeeds(reply) {
  return (await reply)?.every((note) => note.kind !== "refusal") ?? false;
}

/**
 * Sends a move or an answer, which the server plays only on the view that is on the screen.
 * @param {Button} button
 */
export async function answer(button) {
  if (isAnswering) return;
  isAnswering = true;
  await send({ press: { button, view: state.ask?.view } });
  isAnswering = false;
}

/**
 * Sends a typed line once the earlier ones are answered, and resolves as `sendLine` does. The line
 * is for the view that the student saw, or for a newer view that came within `TYPE_AHEAD_TIME`.
 * @param {string} text from the Command box, or a field on the board
 */
export async function typeLine(text) {
  const seen = state.ask?.view;
  const typedAt = performance.now();
  while (waiting.length > 0) await lastAnswer;
  const view = performance.now() - typedAt < TYPE_AHEAD_TIME ? state.ask?.view : seen;
  return send({ line: { text: sendable(text), view, typed: true } });
}

/**
 * Asks the server for a live view, or for the standings as CSV. The answer comes as an update.
 * @param {LiveView | "csv"} what
 */
export function requestView(what) {
  if (state.isOnline) connection.send(what);
}

/**
 * Keeps a live view fresh while it is on the screen. Returns the function to call at each drawing,
 * with whether it is.
 * @param {LiveView} view
 */
export function follow(view) {
  let isFollowed = false;
  setInterval(() => {
    if (isFollowed && !document.hidden) requestView(view);
  }, LIVE_INTERVAL);
  return (/** @type {boolean} */ isShown) => {
    if (isShown && !isFollowed) requestView(view);
    isFollowed = isShown && state.isOnline;
  };
}

/** Returns whether a line or a button has been sent, and not yet answered. */
export function isAwaitingReply() {
  return waiting.length > 0;
}

/**
 * Sends a message, and skips what is left of any replay. Resolves to the reply's notes, or to null
 * if the page is offline or goes offline first.
 * @param {ToServer} message
 * @returns {Promise<Note[] | null>}
 */
function send(message) {
  if (!state.isOnline) return Promise.resolve(null);
  // On a slow network, the same button is often pressed again before the reply has come.
  if (isAwaitingReply() && JSON.stringify(message) === lastSent) return lastAnswer;
  lastSent = JSON.stringify(message);
  connection.send(message);
  const answered = new Promise((resolve) => waiting.push(resolve));
  lastAnswer = answered;
  showWaiting();
  answered.then(showWaiting);
  if (state.replay !== null) replayFrom(null);
  return answered;
}

/** Tells the style sheet whether a reply is due, so that it can dim the board. */
function showWaiting() {
  document.body.classList.toggle("waiting", isAwaitingReply());
}

/**
 * Returns the text cut to length, with a space in place of each control character and each half of
 * a surrogate pair, which is not text.
 * @param {string} text
 */
function sendable(text) {
  return text.slice(0, MAX_SENT).replace(/[\p{Cc}\p{Cs}]/gu, " ");
}

/**
 * Takes the first message on a socket, and says so if the session is not the one that the tab had.
 * @param {string} token
 * @param {Catalogue} catalogue
 * @param {Status | undefined} status
 * @returns {boolean} false if the page is being loaded again, or has left the session
 */
function acceptSession(token, catalogue, status) {
  const isOutdated = catalogue.version !== document.documentElement.dataset.version;
  // Only once for each version, in case a cache on the way keeps serving the old page.
  if (isOutdated && history.state?.version !== catalogue.version) {
    history.replaceState({ ...history.state, version: catalogue.version }, "");
    connection.close();
    location.reload();
    return false;
  }

  const hasRestarted = stored.run !== catalogue.run;
  const isLoggedInAgain = hasRestarted && stored.token === token && ownerOf(status) !== null;
  // The server stopped before it could store that this login had ended.
  if (isLoggedInAgain && ownerOf(status) !== stored.owner) {
    leaveSession();
    return false;
  }

  const isNewSession = hasRestarted || stored.token !== token;
  const isLost = stored.token !== null && isNewSession && inherited === null;
  // A logout opens a new socket at once, and its notice must stay until it has been read.
  const logoutNotice = state.notice?.reason === "loggedOut" ? state.notice : null;
  const notice = isLost ? lossNotice(hasRestarted, isLoggedInAgain) : logoutNotice;
  Object.assign(state, { isOnline: true, notice, ask: null });
  keep({
    token,
    run: catalogue.run,
    ends: [],
    lostRights: stored.lostRights ?? (isLost && !isLoggedInAgain ? stored.rights : null),
  });
  // The hello had a token, so it left out the commands with which a frame's session begins.
  if (isLost) queueMicrotask(() => FRAME_LINES.forEach(sendLine));
  linkLines = [];
  inherited = null;
  return true;
}

/**
 * Returns the notice which says why the tab's session is a new one.
 * @param {boolean} hasRestarted
 * @param {boolean} isLoggedInAgain
 */
function lossNotice(hasRestarted, isLoggedInAgain) {
  if (!hasRestarted) return { reason: "expired", text: words.connection.expired };
  const reason = isLoggedInAgain ? "loggedInAgain" : "restarted";
  return { reason, text: words.connection.restarted };
}

/**
 * Asks whether to go on as the browser's guest, whose session the server holds while this tab has
 * none, and then connects again.
 * @param {NonNullable<Update["offer"]>} offer
 */
async function askToResumeGuest({ token, name }) {
  connection.close();
  const goesOn = await askFirst(words.account.goOnAs(name));
  if (goesOn === null) return goOffline({ reason: "undecided", text: words.connection.undecided });
  if (goesOn) {
    inherited = token;
  } else {
    keep({ token: null, ends: [token] });
    forgetGuest();
  }
  connection.open();
}

/**
 * Returns the notice for a connection that has failed.
 * @param {"offline" | "blocked" | "refused"} cause
 * @param {string} [refusal] the server's words
 */
function noticeOf(cause, refusal) {
  const isPlaying = state.deadline !== null && state.game?.side !== null;
  if (cause !== "offline") return { reason: cause, text: refusal ?? words.connection.blocked };
  return { reason: isPlaying ? "offlineInGame" : cause, text: words.connection.offline };
}

/**
 * Goes offline after the server's last message, and forgets whatever has ended with it.
 * @param {{ reason: string, text: string }} bye
 */
function handleBye(bye) {
  // After a shutdown the page keeps trying, so that it is back when the server is.
  if (bye.reason !== "shutdown") connection.close();
  // The token may still work after a restart, after another tab has taken the session, or once a
  // full server has room.
  const keepsToken = ["shutdown", "taken", "full"].includes(bye.reason);
  if (!keepsToken) keep({ token: null, owner: null, rights: null, lesson: null });
  // A login outlives a restart, so it stays in view meanwhile, and its owner can still log out.
  if (bye.reason !== "shutdown" || stored.owner === null) {
    forgetPlayer();
    clearFields();
  }
  goOffline(bye);
}

/**
 * Shows the page as offline with this notice, and gives null to all who wait for a reply.
 * @param {{ reason: string, text: string }} notice
 */
function goOffline(notice) {
  const unanswered = waiting;
  waiting = [];
  change({ isOnline: false, notice });
  for (const resolve of unanswered) resolve(null);
}
