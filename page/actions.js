// The buttons around the board: the answers to the question, the coach's tools, and the level.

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
import { settle } from "./taps.js";
import * as words from "./words.js";

/** These are sent as answers to the view, since a second one would undo or give up something else. */
const VIEW_COMMANDS = ["undo", "resign", "retry"];

/** The questions that can be answered without a look at the board. */
const LEADING_ON = ["again", "continue", "next"];

const COACHING = ["hint", "why", "moves", "review"];

export function renderActions() {
  const { ask, status, catalogue, marksMoves } = state;
  if (!ask || !status || !catalogue) return;
  const hasPassed = state.lasting.some((note) => note.kind === "right");
  const lessonsLeft = catalogue.lessons.some((_, index) => !hasPassedLesson(index + 1));
  const nextLesson =
    lessonsLeft && (hasPassed ? words.actions.nextLesson : words.actions.firstLesson);
  const { table, isPaused, watched, opponent } = status;
  const facts = [
    ask.kind,
    table,
    isPaused,
    watched !== null && state.staffParts !== null,
    nextLesson,
    hasPassed,
    status.isPractising,
    isOpponentThere(opponent),
  ];
  const hasNewAnswers = fill("answers", facts, () =>
    drawAnswers(ask, status, nextLesson, hasPassed),
  );
  const isPlaying = isPlayer() && !state.result;
  byId("confirm").hidden = !(isPlaying || ask.kind === "move");
  const tools = toolsFor(ask, status).filter((word) => hasCoach() || !COACHING.includes(word));
  const isCoachMissed = !hasCoach() && !status.exam && status.table !== "arena";
  fill("no-coach", isCoachMissed, () => [isCoachMissed && words.coach.off]);
  const hasNewTools = fill("tools", [tools, status.isWatching], () =>
    tools.map((word) => (word === "moves" ? drawSwitch() : drawTool(word))),
  );
  // Buttons that stay in view hide the end of a tall board, so only those do that just lead on.
  byId("actions").classList.toggle("in-view", LEADING_ON.includes(ask.kind));
  byId("actions").classList.toggle("has-answers", byId("answers").hasChildNodes());
  if (hasNewTools || (hasNewAnswers && byId("answers").hasChildNodes())) settle();
  byId("tools").querySelector("[data-command=retry]")?.classList.toggle("invisible", !mayRetry());
  document.querySelector("[role=switch]")?.setAttribute("aria-checked", String(marksMoves));
  countDownToClaim();

  const isSolo =
    !status.table && !status.lesson && !status.exam && !status.together && !status.isPractising;
  byId("settings").hidden = Boolean(status.table) || Boolean(status.lesson);
  byId("level-label").hidden = !isSolo;
  fill("level", catalogue.levels, () =>
    catalogue.levels.map(([value, title]) => el("option", { value, title }, capitalised(value))),
  );
  field("level").value = status.level;
}

/** While the switch is on, each new position has to be asked about. */
export function keepMovesMarked() {
  const { marksMoves, winning, ask, replay, isOnline } = state;
  if (!marksMoves || winning || ask?.kind !== "move" || replay !== null) return;
  if (!isOnline || isAwaitingReply()) return;
  state.marksMoves = false; // It goes on again with the answer, and stays off after a refusal.
  command("moves");
}

/**
 * @param {Ask} ask
 * @param {Status} status
 * @param {string | false} nextLesson
 * @param {boolean} hasPassed just now
 */
function drawAnswers(ask, status, nextLesson, hasPassed) {
  const yes = (/** @type {string} */ label) =>
    button(label, () => answer({ answer: true }), "primary large");
  switch (ask.kind) {
    case "choice":
      return [
        yes(words.actions.yes),
        button(words.actions.no, () => answer({ answer: false }), "primary large"),
      ];
    case "again": {
      const again = yes(status.table ? words.actions.rematch : words.actions.playAgain);
      again.disabled = Boolean(status.table) && !isOpponentThere(status.opponent);
      return [again];
    }
    case "continue":
      return [yes(words.actions.goOn)];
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

/** @param {Status["opponent"]} opponent */
function isOpponentThere(opponent) {
  return opponent === "here" || opponent === "wantsRematch";
}

/** In a review, it is for the mistake that is selected. */
function mayRetry() {
  const { review } = state;
  return !review || (review.mistakes.has(review.round) && isOwnRound(review.round));
}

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
 * The commands that are worth a button now. The server has the last word on each.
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
  if (table === "arena") return game && !result && !isWatching ? ["resign", ...leave] : leave;
  if (result) {
    const retry = isAgainstComputer() && result.hasMistake ? ["retry"] : [];
    return ["review", ...retry, ...leave];
  }
  const claim = state.claimAt === null ? [] : ["claim"];
  if (table) return table !== "watching" && game ? ["resign", ...claim] : leave;
  if (ask.kind === "move") return ["hint", "why", "undo", lesson ? "leave" : "resign", "moves"];
  return ask.kind === "choice" ? ["hint", "why", ...leave] : leave;
}

/** @param {string} word */
function labelOf(word) {
  const stopsWatching =
    word === "leave" && state.status?.isWatching && state.status.table === "arena";
  return stopsWatching ? words.actions.stopWatching : words.commandLabel(word);
}

/** @param {string} word */
function drawTool(word, label = labelOf(word), className = "") {
  const tool = button(label, () => useTool(word), className);
  tool.dataset.command = word;
  return tool;
}

/** @param {string} word */
export async function useTool(word) {
  // The opponent may move while the student thinks it over, so then it is no answer to the view.
  if (["resign", "leave"].includes(word) && isPlayingClassmate()) {
    const { game } = state;
    const applies = () => isPlayingClassmate() && (word === "leave" || game === state.game);
    if (await askFirst(words.actions.giveUp(words.commandLabel(word)), applies)) command(word);
    return;
  }
  const argument = word === "retry" && state.review ? String(state.review.round) : "";
  if (VIEW_COMMANDS.includes(word)) answer({ command: { word, argument } });
  else command(word);
}

function countDownToClaim() {
  const claim = /** @type {HTMLButtonElement | null} */ (
    document.querySelector("[data-command=claim]")
  );
  if (!claim || state.claimAt === null) return;
  const left = state.claimAt - performance.now();
  claim.disabled = left > 0 || !state.isOnline;
  claim.replaceChildren(
    words.commands.claim,
    left > 0 ? words.actions.inTime(clockText(left)) : "",
  );
}

function drawSwitch() {
  const toggle = () =>
    state.marksMoves ? change({ marksMoves: false, winning: null, notes: [] }) : command("moves");
  const tool = button(words.actions.markMoves, toggle, "switch");
  tool.setAttribute("role", "switch");
  return tool;
}

byId("level").addEventListener("change", () => command("level", field("level").value));
setInterval(countDownToClaim, 250);
