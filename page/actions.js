/**
 * @file Draws the buttons around the board: the answers to the question, the tools, and the level.
 */

import { openChooser } from "./chooser.js";
import { button, byId, el, field, fill } from "./dom.js";
import { capitalised, clockText } from "./format.js";
import { askFirst } from "./question.js";
import { answer, command, isAwaitingReply, typeLine } from "./session.js";
import {
  change,
  hasCoach,
  hasPassedLesson,
  isAgainstComputer,
  isOwnRound,
  isPlayer,
  isPlayingClassmate,
  state,
} from "./state.js";
import { ignoreTapsBriefly } from "./taps.js";
import * as words from "./words.js";

/**
 * The commands that are sent as answers to the view on the screen, since a second press would undo
 * or give up something else.
 */
const VIEW_COMMANDS = ["undo", "resign", "retry"];

/** The questions that can be answered without a look at the board. */
const LEADING_ON = ["again", "continue", "next"];

/** The commands that are hidden while a teacher has turned the coach off. */
const COACHING = ["hint", "why", "moves", "review"];

/** How often the countdown on Claim the win is brought up to date, in milliseconds. */
const TICK_INTERVAL = 250;

/** Draws the answers, the tools and the settings. */
export function renderActions() {
  const { ask, status, catalogue, marksMoves } = state;
  if (!ask || !status || !catalogue) return;
  const hasNewAnswers = renderAnswers(ask, status, catalogue);
  const isPlaying = isPlayer() && !state.result;
  byId("confirm").hidden = !(isPlaying || ask.kind === "move");
  const hasNewTools = renderTools(ask, status);

  // Buttons that stick to the window hide the end of a tall board. So they stick only for a
  // question that can be answered without the board.
  byId("actions").classList.toggle("in-view", LEADING_ON.includes(ask.kind));
  const hasAnswers = byId("answers").hasChildNodes();
  byId("actions").classList.toggle("has-answers", hasAnswers);
  if (hasNewTools || (hasNewAnswers && hasAnswers)) ignoreTapsBriefly();

  byId("tools").querySelector("[data-command=retry]")?.classList.toggle("invisible", !mayRetry());
  document.querySelector("[role=switch]")?.setAttribute("aria-checked", String(marksMoves));
  countDownToClaim();
  renderSettings(status, catalogue);
}

/**
 * Draws the large buttons that answer the question, and returns whether they have changed.
 * @param {Ask} ask
 * @param {Status} status
 * @param {Catalogue} catalogue
 */
function renderAnswers(ask, status, { lessons }) {
  const hasPassed = state.lasting.some((note) => note.kind === "right");
  const hasLessonsLeft = lessons.some((_, index) => !hasPassedLesson(index + 1));
  const nextLesson =
    hasLessonsLeft && (hasPassed ? words.actions.nextLesson : words.actions.firstLesson);
  const facts = [
    ask.kind,
    status.table,
    status.isPaused,
    status.watched !== null && state.staffParts !== null,
    nextLesson,
    hasPassed,
    status.isPractising,
    isOpponentThere(status.opponent),
  ];
  return fill("answers", facts, () => drawAnswers(ask, status, nextLesson, hasPassed));
}

/**
 * Draws the small buttons, such as Hint and Undo, and returns whether they have changed.
 * @param {Ask} ask
 * @param {Status} status
 */
function renderTools(ask, status) {
  const tools = toolsFor(ask, status).filter((word) => hasCoach() || !COACHING.includes(word));
  // An exam and the arena have no Hint or Why anyway, so there is nothing to explain there.
  const isCoachMissed = !hasCoach() && !status.exam && status.table !== "arena";
  fill("no-coach", isCoachMissed, () => [isCoachMissed && words.coach.off]);
  return fill("tools", [tools, status.isWatching], () =>
    tools.map((word) => (word === "moves" ? drawSwitch() : drawTool(word))),
  );
}

/**
 * Shows Change game and the menu of levels, wherever the student may use them.
 * @param {Status} status
 * @param {Catalogue} catalogue
 */
function renderSettings({ table, lesson, exam, together, isPractising, level }, { levels }) {
  const isSolo = !table && !lesson && !exam && !together && !isPractising;
  byId("settings").hidden = Boolean(table || lesson);
  byId("level-label").hidden = !isSolo;
  fill("level", levels, () =>
    levels.map(([value, title]) => el("option", { value, title }, capitalised(value))),
  );
  field("level").value = level;
}

/** Asks the server which moves win in a new position, while the switch that marks them is on. */
export function keepMovesMarked() {
  const { marksMoves, winning, ask, replay, isOnline } = state;
  if (!marksMoves || winning || ask?.kind !== "move" || replay !== null) return;
  if (!isOnline || isAwaitingReply()) return;
  // The switch goes on again with the answer, and stays off after a refusal.
  state.marksMoves = false;
  command("moves");
}

/**
 * Returns the controls that answer this kind of question.
 * @param {Ask} ask
 * @param {Status} status
 * @param {string | false} nextLesson the label of the button for a lesson, if any is left
 * @param {boolean} hasPassed whether a check has been passed just now
 */
function drawAnswers(ask, status, nextLesson, hasPassed) {
  switch (ask.kind) {
    case "choice":
      return [drawAnswer(words.actions.yes, true), drawAnswer(words.actions.no, false)];
    case "again": {
      const again = drawAnswer(
        status.table ? words.actions.rematch : words.actions.playAgain,
        true,
      );
      again.disabled = Boolean(status.table) && !isOpponentThere(status.opponent);
      return [again];
    }
    case "continue":
      return [drawAnswer(words.actions.goOn, true)];
    case "move":
      return [
        status.isPractising && button(words.practice.trap, () => answer("trap"), "primary large"),
      ];
    case "number":
      return [drawNumberForm()];
    case "next":
      return [
        nextLesson && drawTool("lesson", nextLesson, "primary large"),
        hasPassed && drawTool("practice", words.practice.title, "large"),
        button(words.actions.newGame, () => openChooser(), nextLesson ? "large" : "primary large"),
      ];
    default:
      return [
        status.isPaused && drawTool("arena", words.actions.resume, "primary large"),
        status.watched && state.staffParts?.drawBackToClass(),
      ];
  }
}

/**
 * Returns a large button that answers yes or no.
 * @param {string} label
 * @param {boolean} isYes
 */
function drawAnswer(label, isYes) {
  return button(label, () => answer({ answer: isYes }), "primary large");
}

/**
 * Returns whether the opponent is at the table, and not away.
 * @param {Status["opponent"]} opponent
 */
function isOpponentThere(opponent) {
  return opponent === "here" || opponent === "wantsRematch";
}

/**
 * Returns whether Retry can be used. In a review, one of the student's own mistakes must be
 * selected.
 */
function mayRetry() {
  const { review } = state;
  return !review || (review.mistakes.has(review.round) && isOwnRound(review.round));
}

/** Returns the form for a question whose answer is a number. */
function drawNumberForm() {
  const input = el("input", {
    "aria-labelledby": "headline",
    inputmode: "numeric",
    pattern: " *[0-9,]+ *",
    title: words.board.wholeNumber,
    required: true,
  });
  const form = el(
    "form",
    { class: "field-row" },
    input,
    el("button", { class: "primary" }, words.actions.start),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    typeLine(input.value);
  });
  return form;
}

/**
 * Returns the commands that are worth a button now. The server has the last word on each.
 * @param {Ask} ask
 * @param {Status} status
 */
function toolsFor(ask, { table, lesson, exam, watched, together, isPractising, isWatching }) {
  const { game, result } = state;
  const leave = table || lesson ? ["leave"] : [];
  if (watched) return result ? ["review"] : [];
  if (exam) return ["resign"];
  if (together) return result ? ["review", "undo"] : ["hint", "why", "undo", "resign", "moves"];
  if (isPractising) return ask.kind === "move" ? ["hint", "why", "leave"] : ["why", "leave"];
  const isOwnGameOn = game && !result && !isWatching;
  if (table === "arena") return isOwnGameOn ? ["resign", ...leave] : leave;
  if (result) {
    const retry = isAgainstComputer() && result.hasMistake ? ["retry"] : [];
    return ["review", ...retry, ...leave];
  }
  const claim = state.claimAt === null ? [] : ["claim"];
  if (table) return table !== "watching" && game ? ["resign", ...claim] : leave;
  if (ask.kind === "move") return ["hint", "why", "undo", lesson ? "leave" : "resign", "moves"];
  return ask.kind === "choice" ? ["hint", "why", ...leave] : leave;
}

/**
 * Returns the label of the button for a command.
 * @param {string} word
 */
function labelOf(word) {
  const stopsWatching =
    word === "leave" && state.status?.isWatching && state.status.table === "arena";
  return stopsWatching ? words.actions.stopWatching : words.commandLabel(word);
}

/**
 * Returns the button for a command.
 * @param {string} word
 */
function drawTool(word, label = labelOf(word), className = "") {
  const tool = button(label, () => useTool(word), className);
  tool.dataset.command = word;
  return tool;
}

/**
 * Sends a tool's command, but asks first if that would give up a game against a classmate.
 * @param {string} word
 */
export async function useTool(word) {
  // The opponent may move while the student thinks it over. So the command is not tied to the view
  // on the screen, as one that is sent with `answer` would be.
  if (["resign", "leave"].includes(word) && isPlayingClassmate()) {
    const { game } = state;
    const isSure = await askFirst(
      words.actions.giveUp(words.commandLabel(word)),
      () => isPlayingClassmate() && (word === "leave" || game === state.game),
    );
    if (isSure) command(word);
    return;
  }
  const argument = word === "retry" && state.review ? String(state.review.round) : "";
  if (VIEW_COMMANDS.includes(word)) answer({ command: { word, argument } });
  else command(word);
}

/**
 * Shows on Claim the win how long it is until the win can be claimed, and disables it until then.
 */
function countDownToClaim() {
  /** @type {HTMLButtonElement | null} */
  const claim = document.querySelector("[data-command=claim]");
  if (!claim || state.claimAt === null) return;
  const left = state.claimAt - performance.now();
  claim.disabled = left > 0 || !state.isOnline;
  claim.replaceChildren(
    words.commands.claim,
    left > 0 ? words.actions.inTime(clockText(left)) : "",
  );
}

/** Returns the switch that marks the winning moves. */
function drawSwitch() {
  const tool = button(words.actions.markMoves, toggleMarking, "switch");
  tool.setAttribute("role", "switch");
  return tool;
}

/** Takes the marks off the moves, or asks the server for them. */
function toggleMarking() {
  if (state.marksMoves) change({ marksMoves: false, winning: null, notes: [] });
  else command("moves");
}

byId("level").addEventListener("change", () => command("level", field("level").value));
setInterval(countDownToClaim, TICK_INTERVAL);
