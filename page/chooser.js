// The dialog in which a game, its start and its rules are chosen. It writes the notation.

import { drawEmblem } from "./board/board.js";
import { byId, el, field, onSubmit } from "./dom.js";
import { capitalised } from "./format.js";
import { refusalOf } from "./forms.js";
import { saveName } from "./name.js";
import { ask } from "./question.js";
import { sendLine } from "./session.js";
import { isPlayingClassmate, state } from "./state.js";
import * as words from "./words.js";

const COMMANDS = { play: "play", host: "host", arena: "arena start" };

const OPTIONS = ["start", "takes", "own-takes", "times", "ending", "side", "minutes"];

const chooser = /** @type {HTMLDialogElement} */ (byId("chooser"));
/** @type {keyof typeof COMMANDS} */
let purpose = "play";
/** @type {Variant | undefined} */
let chosen;
/** @type {Map<string, string>} The options as they were when a game was last started. */
let accepted = new Map();

export function renderChooser() {
  const error = byId("chooser-error");
  if (!state.isOnline) error.textContent = words.connection.offline;
  else if (error.textContent === words.connection.offline) error.textContent = "";
}

/** @param {typeof purpose} newPurpose */
export function openChooser(newPurpose) {
  const { catalogue, game, status } = state;
  if (!catalogue) return;
  purpose = newPurpose;
  byId("chooser-title").textContent = words.chooser[purpose].title;
  byId("chooser-start").textContent = words.chooser[purpose].start;
  showOption("guest", purpose === "host");
  showOption("way", purpose === "play");
  showOption("minutes", purpose === "arena");
  const name = game?.name ?? catalogue.opening;
  byId("games").replaceChildren(...catalogue.games.map((variant) => drawChoice(variant, name)));
  const variant = catalogue.games.find((other) => other.name === name);
  /** @type {HTMLFormElement} */ (byId("chooser-form")).reset();
  if (purpose === "play")
    field("way").value = status?.together ? "together" : status?.isPractising ? "practice" : "play";
  showWay();
  if (variant) choose(variant);
  chooser.showModal();
  /** @type {HTMLElement | null} */ (chooser.querySelector(":checked"))?.focus({
    preventScroll: true,
  });
}

/**
 * @param {Variant} variant
 * @param {string} current
 */
function drawChoice(variant, current) {
  const { name, title, summary } = variant;
  const radio = el("input", {
    type: "radio",
    name: "game",
    value: name,
    checked: name === current,
  });
  radio.addEventListener("change", () => choose(variant));
  const caption = el(
    "span",
    {},
    el("b", {}, title.toLowerCase() === name ? title : capitalised(name)),
    " ",
    el("small", {}, capitalised(summary)),
  );
  return el("label", {}, radio, drawEmblem(name), caption);
}

/** @param {Variant} variant */
function choose(variant) {
  chosen = variant;
  byId("game-summary").textContent = `${capitalised(variant.summary)}.`;
  byId("start-label").textContent = variant.several
    ? words.chooser.startWithSeveral
    : words.chooser.startWith;
  field("start").value = variant.start;
  field("start").placeholder = variant.start || words.chooser.drawn;
  field("takes").value = variant.takes ?? "";
  field("times").value = variant.times ?? "";
  field("ending").value = variant.misere ? "misere" : "normal";
  if (accepted.get("game") === variant.name) {
    for (const id of OPTIONS) field(id).value = accepted.get(id) ?? "";
  }
  showError("");
  showOption("takes", variant.takes !== null);
  showOption("own-takes", field("takes").value === "own");
  showOption("times", variant.times !== null);
  showOption("ending", variant.misere !== null);
}

/** Red always begins, and practice draws its own positions. */
function showWay() {
  showOption("side", purpose !== "arena" && value("way") === "play");
  showOption("start", value("way") !== "practice");
}

/**
 * @param {string} id
 * @param {boolean} isShown
 */
function showOption(id, isShown) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !isShown;
}

/**
 * @param {string} text
 * @param {string} [id] of the field that it is about
 */
function showError(text, id) {
  for (const input of chooser.querySelectorAll("[aria-invalid]"))
    input.removeAttribute("aria-invalid");
  byId("chooser-error").textContent = text;
  if (!id) return;
  field(id).setAttribute("aria-invalid", "true");
  field(id).focus();
}

/** @param {string} id */
function value(id) {
  return field(id).value.trim();
}

/**
 * The first field that the notation could not be written from. The server would answer in terms of
 * the notation, which the student has never seen.
 * @param {Variant} variant
 */
function findFault({ several, takes, times }) {
  /** @type {[id: keyof typeof words.chooser.faults, isAsked: boolean, form: RegExp][]} */
  const fields = [
    ["start", !several, /^(\d+(,\d{3})*)?$/],
    ["starts", several, /^[\d\s,]*$/],
    [
      "own-takes",
      takes !== null && value("takes") === "own",
      /^(1\s*(to|-)\s*\d+|[1-9]\d*((\s|,|or)+[1-9]\d*)*)$/,
    ],
    ["times", times !== null, /^([1-9]|10)$/],
    ["minutes", purpose === "arena", /^\d*\.?\d+$/],
    ["guest", purpose === "host", /^[\w-]*$/],
  ];
  const idOf = (/** @type {string} */ name) => (name === "starts" ? "start" : name);
  const [name] =
    fields.find(([name, isAsked, form]) => isAsked && !form.test(value(idOf(name)))) ?? [];
  return name && { id: idOf(name), text: words.chooser.faults[name] };
}

/** Resolves to false if starting would lose something, and the student thinks better of it. */
async function mayStart() {
  if (purpose === "arena" && state.arena?.phase === "over" && state.arena.players > 0) {
    return ask(words.arena.reallyReplace);
  }
  return (
    purpose !== "play" || !isPlayingClassmate() || ask(words.actions.giveUp(words.actions.newGame))
  );
}

/** @param {Variant} variant */
function notation({ name, takes, times, misere }) {
  const ownTakes = value("own-takes")
    .replace(/\s*(to|-)\s*/, "-")
    .replace(/(\s|,|or)+/g, ",");
  const parts = [
    name,
    value("way") !== "practice" && value("start"),
    takes !== null && `take ${value("takes") === "own" ? ownTakes : value("takes")}`,
    times !== null && `times ${value("times")}`,
    misere !== null && value("ending"),
    purpose !== "arena" && value("way") === "play" && value("side"),
    purpose === "host" && value("guest") && `for ${value("guest")}`,
    purpose === "arena" && `for ${Math.round(Number(value("minutes")) * 60)}`,
  ];
  return parts.filter(Boolean).join(" ");
}

byId("takes").append(
  ...Object.entries(words.chooser.takes).map(([value, label]) => el("option", { value }, label)),
);
byId("takes").addEventListener("change", () =>
  showOption("own-takes", field("takes").value === "own"),
);
byId("way").addEventListener("change", showWay);
byId("choose").addEventListener("click", () => openChooser("play"));
byId("host").addEventListener("click", async () => (await saveName()) && openChooser("host"));
byId("chooser-cancel").addEventListener("click", () => chooser.close());
onSubmit("chooser-form", async () => {
  if (!chosen) return;
  const fault = findFault(chosen);
  if (fault) return showError(fault.text, fault.id);
  if (!(await mayStart())) return;
  const word = purpose === "play" ? value("way") : COMMANDS[purpose];
  const refusal = await refusalOf(sendLine(`${word} ${notation(chosen)}`));
  if (refusal) return showError(refusal);
  accepted = new Map(OPTIONS.map((id) => [id, field(id).value])).set("game", chosen.name);
  chooser.close();
});
