// The server's words. A command in them is drawn as a button.

import { logOut, showLogin } from "./account.js";
import { useTool } from "./actions.js";
import { openChooser } from "./chooser.js";
import { button, byId, classes, el, fill } from "./dom.js";
import { commandText, letter, plainText } from "./format.js";
import { reveal, showBoardAndCoach, showQuestion, showTop } from "./scrolling.js";
import { command } from "./session.js";
import { change, state } from "./state.js";
import * as words from "./words.js";

/** Commands that need more than their word lead to the place where the page asks for that. */
const FORMS = new Map([
  ["games", () => openChooser()],
  ["who", () => change({ panel: "classmates" })],
  ["standings", () => change({ panel: "arena" })],
  ["class", () => change({ panel: "class" })],
  ["login", showLogin],
  ["logout", logOut],
  ["leave", () => useTool("leave")],
  ["resign", () => useTool("resign")],
]);

/** @type {Game | null} The one that was last scrolled to. */
let shownGame = null;

/** The notes that stand beside the board. */
export function sideNotes() {
  return state.notes.filter((note) => !["screen", "warning", "award"].includes(note.kind));
}

/** Returns whether anything is new, for which it may have scrolled. */
export function renderNotes() {
  const passing = sideNotes();
  const screens = state.notes.filter((note) => note.kind === "screen");
  const warnings = state.notes.filter((note) => ["warning", "award"].includes(note.kind));
  const { replies, judged, panel } = state;
  const game = panel === "play" ? state.game : null;
  const lasting = state.lasting.filter((note) => note.kind !== "headline");
  const hasNewWarnings = fill("warnings", warnings, () => warnings.map(drawNote));
  const isNewGame = game !== shownGame;
  shownGame = game;
  const hasNewWords = fill("lasting", [lasting, judged], () => drawLasting(lasting));
  if ((hasNewWords || isNewGame) && panel === "play") showQuestion();
  else if (hasNewWarnings && warnings.length > 0) showTop();
  const facts = passing.length > 0 && [passing, replies, panel];
  const hasNewNotes = fill("notes", facts, () => passing.map(drawNote));
  if (hasNewNotes && panel === "play") bringIntoView(passing);
  if (fill("screen", screens, () => screens.map(drawScreen)) && screens.length > 0) {
    reveal(byId("screen"));
  }
  return hasNewWords || isNewGame || hasNewNotes;
}

/** @param {Note[]} notes */
function bringIntoView(notes) {
  const needsReading = notes.some((note) => ["refusal", "coach"].includes(note.kind));
  if (state.why || state.review) showBoardAndCoach();
  else if (needsReading && !state.winning) reveal(byId("coach"));
}

/**
 * A verdict and the reason after it are about the last position, and not the one on the board. So
 * they stand in a box of their own, which names that position.
 * @param {Note[]} notes
 */
function drawLasting(notes) {
  const own = notes.findIndex(({ kind }) => kind === "own");
  if (own >= 0) {
    const drawn = notes.map(drawNote);
    drawn.splice(own, 2, el("div", { class: "beside-idea" }, ...drawn.slice(own, own + 2)));
    return drawn;
  }
  const [verdict, reason, ...rest] = notes;
  const hasVerdict = reason && ["right", "wrong"].includes(verdict.kind);
  if (!hasVerdict || !state.judged || state.status?.isPractising) return notes.map(drawNote);
  const box = drawNote({ ...reason, kind: verdict.kind });
  box.prepend(el("p", {}, el("b", {}, plainText(verdict)), " ", drawJudged(state.judged)));
  return [box, ...rest.map(drawNote)];
}

/**
 * The reason names heaps and bundles, so they are shown again in small.
 * @param {Board} board
 */
function drawJudged({ heaps, groups }) {
  const drawBundle = (/** @type {Group} */ { size }) => [
    "+",
    el("i", { "data-size": size }, String(size)),
  ];
  const drawHeap = (/** @type {Exact} */ size, /** @type {number} */ heap) =>
    el(
      "span",
      {},
      heaps.length > 1 ? ` ${letter(heap)} = ` : " ",
      ...(groups?.[heap]?.length ? groups[heap].flatMap(drawBundle).slice(1) : [size]),
      heap + 1 < heaps.length ? "," : ".",
    );
  return el("span", { class: "judged" }, words.coach.boardHad, ...heaps.map(drawHeap));
}

/** @param {Note} note */
function drawNote({ kind, paragraphs }) {
  const drawParagraph = (/** @type {Span[]} */ spans) => {
    const hasColumns = spans.some((span) => typeof span === "string" && span.includes("  "));
    return el("p", { class: hasColumns && kind !== "own" && "columns" }, ...spans.map(drawSpan));
  };
  return el("div", { class: classes("note", `${kind}-note`) }, ...paragraphs.map(drawParagraph));
}

/** @param {Span} span */
function drawSpan(span) {
  if (typeof span === "string") return span;
  const name = commandText(span);
  const label = words.commandLabel(name);
  const tools = [...document.querySelectorAll("#play:not([hidden]) [data-command]")];
  const belowBoard = tools.find((tool) => tool.getAttribute("data-command") === name);
  if (belowBoard) return el("b", {}, belowBoard.firstChild?.textContent);
  return button(label, FORMS.get(name) ?? (() => command(span.word, span.argument)), "in-text");
}

/** @param {Note} note */
function drawScreen(note) {
  return el("pre", { class: "card", tabindex: 0 }, plainText(note));
}
