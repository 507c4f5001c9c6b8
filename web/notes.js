// The server's words. Advice to type a command arrives as a button.

import { openChooser } from "./chooser.js";
import { button, byId, capitalised, classes, el, field, fill } from "./dom.js";
import { command } from "./session.js";
import { change, state } from "./state.js";

/** Commands that need more than their word lead to the place where the page asks for that. */
const FORMS = new Map([
  ["play", () => openChooser("play")],
  ["games", () => openChooser("play")],
  ["who", () => change({ panel: "classmates" })],
  ["standings", () => change({ panel: "arena" })],
  ["class", () => change({ panel: "class" })],
  ["login", showLogin],
]);
const LABELS = new Map([
  ["login", "Log in"],
  ["logout", "Log out"],
  ["who", "Classmates"],
]);

export function showLogin() {
  change({ panel: "marks" });
  field("code").focus();
}

/** The notes that stand beside the board. */
export function sideNotes() {
  return state.notes.filter((note) => !["screen", "warning"].includes(note.kind));
}

/** Scrolls back up to the start of the panel, if that is out of view. */
export function showTop() {
  if (byId("warnings").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

export function renderNotes() {
  const passing = sideNotes();
  const screens = state.notes.filter((note) => note.kind === "screen");
  const warnings = state.notes.filter((note) => note.kind === "warning");
  const { replies, lasting, judged, panel } = state;
  const hasNewWords = fill("lasting", [lasting, judged], () => drawLasting(lasting));
  const hasNewWarnings = fill("warnings", warnings, () => warnings.map(drawNote));
  if (hasNewWords || (hasNewWarnings && warnings.length > 0)) showTop();
  const facts = passing.length > 0 && [passing, replies, panel];
  if (fill("notes", facts, () => passing.map(drawNote))) bringIntoView(passing);
  if (fill("screen", screens, () => screens.map(drawScreen)) && screens.length > 0) {
    byId("screen").scrollIntoView({ block: "nearest" });
  }
}

/**
 * On a phone the words are below the board, where an answer could go unnoticed.
 * @param {Note[]} notes
 */
function bringIntoView(notes) {
  if (state.why || state.review) {
    requestAnimationFrame(() => isNarrow() && byId("felt").scrollIntoView());
  } else if (!state.winning && notes.some((note) => ["refusal", "coach"].includes(note.kind))) {
    requestAnimationFrame(() => byId("coach").scrollIntoView({ block: "nearest" }));
  }
}

function isNarrow() {
  return byId("coach").getBoundingClientRect().left < byId("felt").getBoundingClientRect().right;
}

/** @param {Note[]} notes */
function plainText(notes) {
  const spans = notes.flatMap((note) =>
    note.paragraphs.flatMap((paragraph) => [...paragraph, " "]),
  );
  return spans
    .map((span) => (typeof span === "string" ? span : span.command))
    .join("")
    .trim();
}

/**
 * A verdict and the reason after it are about the last position, and not the one on the board. So
 * they stand in a box of their own, which names that position.
 * @param {Note[]} notes
 */
function drawLasting(notes) {
  const [verdict, reason, ...rest] = notes;
  if (!state.judged || !reason || !["right", "wrong"].includes(verdict.kind))
    return notes.map(drawNote);
  const about = el("span", { class: "about" }, `The board had ${state.judged.heaps.join(", ")}.`);
  const box = drawNote({ ...reason, kind: verdict.kind });
  box.prepend(el("p", {}, el("b", {}, `${plainText([verdict])} `), about));
  return [box, ...rest.map(drawNote)];
}

/** @param {Note} note */
function drawNote({ kind, paragraphs }) {
  const drawParagraph = (/** @type {Note["paragraphs"][0]} */ spans) => {
    const hasColumns = spans.some((span) => typeof span === "string" && span.includes("  "));
    return el("p", { class: hasColumns && "columns" }, ...spans.map(drawSpan));
  };
  return el("div", { class: classes("note", `${kind}-note`) }, ...paragraphs.map(drawParagraph));
}

/** @param {string | { command: string }} span */
function drawSpan(span) {
  if (typeof span === "string") return span;
  const label = LABELS.get(span.command) ?? capitalised(span.command);
  const tools = [...document.querySelectorAll("#play:not([hidden]) [data-command]")];
  const belowBoard = tools.find((tool) => tool.getAttribute("data-command") === span.command);
  if (belowBoard) return el("b", {}, belowBoard.textContent);
  return button(label, FORMS.get(span.command) ?? (() => command(span.command)), "in-text");
}

/** @param {Note} note */
function drawScreen({ paragraphs }) {
  return el(
    "pre",
    { class: "card", tabindex: 0 },
    paragraphs.map((spans) => spans.join("")).join("\n"),
  );
}
