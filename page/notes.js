/** @file Draws the server's words. A command in them is drawn as a button. */

import { logOut, showLogin } from "./account.js";
import { useTool } from "./actions.js";
import { openChooser } from "./chooser.js";
import { button, classes, el, fill } from "./dom.js";
import { commandText, letter, plainText } from "./format.js";
import { command } from "./session.js";
import { change, state, withPairNames } from "./state.js";
import * as words from "./words.js";

/**
 * What the buttons of some commands do in place of sending their word. Most lead to the place where
 * the page asks for the rest, or shows the answer.
 */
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
 * Returns whether a note stands at the top of the page. A warning or an award always does. So does
 * a plain note that comes with a result or with a lesson's words, as a phone cannot show what is
 * above the board and below it at once.
 * @param {Note} note
 */
function standsOnTop({ kind }) {
  if (kind === "plain") {
    return state.panel === "play" && (state.result !== null || state.hasNewLasting);
  }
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
 * Returns the notes that stay above the board. A verdict and the reason after it are about the last
 * position, and not the one on the board. So they stand in a box of their own, which names that
 * position.
 * @param {Note[]} notes
 */
function drawLasting(notes) {
  // The student's own rule stands beside the note after it, which has the lesson's idea.
  const ruleAt = notes.findIndex(({ kind }) => kind === "own");
  if (ruleAt >= 0) {
    const drawn = notes.map(drawNote);
    const pair = el("div", { class: "beside-idea" }, ...drawn.slice(ruleAt, ruleAt + 2));
    drawn.splice(ruleAt, 2, pair);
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
 * Returns the position that a verdict was about, such as "The board had A = 4+1, B = 2." The reason
 * for the verdict names its heaps and bundles, which have gone from the board.
 * @param {Board} board
 */
function drawJudged({ heaps, groups }) {
  const drawn = heaps.map((size, heap) => {
    const label = heaps.length > 1 ? ` ${letter(heap)} = ` : " ";
    const amount = groups?.[heap]?.length ? drawSum(groups[heap]) : [size];
    return el("span", {}, label, ...amount, heap + 1 < heaps.length ? "," : ".");
  });
  return el("span", { class: "judged" }, words.coach.boardHad, ...drawn);
}

/**
 * Returns a heap's bundles as a sum, such as 4+2+1.
 * @param {Group[]} groups
 */
function drawSum(groups) {
  return groups.flatMap(({ size }, index) => [
    index > 0 && "+",
    el("i", { "data-size": size }, String(size)),
  ]);
}

/**
 * Returns a note's box, with a paragraph for each of its own.
 * @param {Note} note
 */
function drawNote({ kind, paragraphs }) {
  const drawn = paragraphs.map((spans) => {
    // Two spaces in a row line up columns, unless the student typed them in their own rule.
    const hasColumns = spans.some((span) => typeof span === "string" && span.includes("  "));
    return el("p", { class: hasColumns && kind !== "own" && "columns" }, ...spans.map(drawSpan));
  });
  return el("div", { class: classes("note", `${kind}-note`) }, ...drawn);
}

/**
 * Returns a span's text, or a button for its command. A command that has a button below the board
 * already is only named, in bold.
 * @param {Span} span
 */
function drawSpan(span) {
  if (typeof span === "string") return span;
  const name = commandText(span);
  const label = words.commandLabel(name);
  const tools = [...document.querySelectorAll("#play:not([hidden]) [data-command]")];
  const belowBoard = tools.find((tool) => tool.getAttribute("data-command") === name);
  if (belowBoard) return el("b", {}, belowBoard.firstChild?.textContent);
  return button(label, FORMS.get(name) ?? (() => command(span.word, span.argument)), "in-text");
}

/**
 * Returns a note as a terminal would show it, in type of a fixed width.
 * @param {Note} note
 */
function drawScreen(note) {
  return el("pre", { class: "card", tabindex: 0 }, plainText(note));
}
