// The server's words. A command in them is drawn as a button.

import { logOut, showLogin } from "./account.js";
import { useTool } from "./actions.js";
import { openChooser } from "./chooser.js";
import { button, classes, el, fill } from "./dom.js";
import { commandText, letter, plainText } from "./format.js";
import { command } from "./session.js";
import { change, state, withPairNames } from "./state.js";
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

/** Returns the notes that stand beside the board, or under it on a phone. */
export function sideNotes() {
  return state.notes.filter((note) => note.kind !== "screen" && !standsOnTop(note));
}

/**
 * Whether a note stands at the top of the page. One that comes with a result or a lesson's words
 * does, as a phone cannot show what is above the board and below it at once.
 * @param {Note} note
 */
function standsOnTop({ kind }) {
  if (kind === "plain")
    return state.panel === "play" && (state.result !== null || state.hasNewLasting);
  return kind === "warning" || kind === "award";
}

/** Draws the server's words, each kind in its place. */
export function renderNotes() {
  const { notes, replies, judged, panel } = state;
  const onTop = notes.filter(standsOnTop);
  fill("warnings", onTop, () => onTop.map(drawNote));
  const lasting = state.lasting.filter((note) => note.kind !== "headline");
  fill("lasting", [lasting, judged], () => drawLasting(lasting));
  const passing = sideNotes().map(nameThePair);
  fill("notes", passing.length > 0 && [passing, replies, panel], () => passing.map(drawNote));
  const screens = notes.filter((note) => note.kind === "screen");
  fill("screen", screens, () => screens.map(drawScreen));
}

/**
 * Puts the names of two who share the screen into what the coach says of them.
 * @param {Note} note
 * @returns {Note}
 */
function nameThePair(note) {
  if (note.kind !== "coach") return note;
  const paragraphs = note.paragraphs.map((spans) =>
    spans.map((span) => (typeof span === "string" ? withPairNames(span) : span)),
  );
  return { ...note, paragraphs };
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
