/**
 * @file Runs the dialog in which a game, its start and its rules are chosen, and writes the choice
 * in the server's notation.
 */

import { drawEmblem } from "./board/board.js";
import { byId, el, field, onSubmit } from "./dom.js";
import { capitalised } from "./format.js";
import { refusalOf } from "./forms.js";
import { showModal } from "./history.js";
import { saveName } from "./name.js";
import { askFirst } from "./question.js";
import { sendLine } from "./session.js";
import { isPlayingClassmate, state } from "./state.js";
import * as words from "./words.js";

/**
 * Choosing a game to play at this screen.
 * @type {Purpose}
 */
const TO_PLAY = {
  labels: words.chooser.play,
  option: "way",
  // Red always begins, and practice has no sides.
  hasSide: () => value("way") === "play",
  mayStart: () => !isPlayingClassmate() || askFirst(words.actions.giveUp(words.actions.newGame)),
  line: (notation) => `${value("way")} ${notation}`,
};

/**
 * Choosing a game for a table, at which a classmate can sit down.
 * @type {Purpose}
 */
const TO_HOST = {
  labels: words.chooser.host,
  option: "guest",
  fault: () => !/^[\p{L}\p{M}\p{N}_-]*$/u.test(value("guest")) && words.chooser.faults.guest,
  hasSide: () => true,
  line: (notation) => `host ${notation}${value("guest") && ` for ${value("guest")}`}`,
};

/** The selector of the fields that keep their values for the next start of the same game. */
const KEPT = "#options :is(input, select):not(#way, #guest)";

const chooser = /** @type {HTMLDialogElement} */ (byId("chooser"));
let purpose = TO_PLAY;
/**
 * The game that is selected.
 * @type {Variant | undefined}
 */
let chosen;
/** @type {Map<string, string>} The options as they were when a game was last started. */
let accepted = new Map();

/** Says in the dialog that the page is offline, for as long as it is. */
export function renderChooser() {
  const error = byId("chooser-error");
  if (!state.isOnline) error.textContent = words.connection.offline;
  else if (error.textContent === words.connection.offline) error.textContent = "";
}

/** Opens the dialog, with the game that is on the board selected. */
export function openChooser(newPurpose = TO_PLAY) {
  const { catalogue, game } = state;
  if (!catalogue) return;
  purpose = newPurpose;
  byId("chooser-title").textContent = purpose.labels.title;
  byId("chooser-start").textContent = purpose.labels.start;
  for (const { id } of chooser.querySelectorAll(".for-purpose > *")) {
    showOption(id, id === purpose.option);
  }

  const name = game?.name ?? catalogue.opening;
  byId("games").replaceChildren(...catalogue.games.map((variant) => drawChoice(variant, name)));
  const variant = catalogue.games.find((other) => other.name === name);
  /** @type {HTMLFormElement} */ (byId("chooser-form")).reset();
  if (purpose === TO_PLAY) field("way").value = currentWay();
  showOptionsForWay();
  if (variant) choose(variant);

  showModal(chooser);
  /** @type {HTMLElement | null} */
  const selected = chooser.querySelector(":checked");
  selected?.focus({ preventScroll: true });
}

/** Returns the way in which the student is playing, as a value of the menu Way to play. */
function currentWay() {
  if (state.status?.together) return "together";
  return state.status?.isPractising ? "practice" : "play";
}

/**
 * Returns the card with a game's radio button.
 * @param {Variant} variant
 * @param {string} current the name of the game to select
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

/**
 * Shows the fields that a game has, filled with its defaults or with how it was last started.
 * @param {Variant} variant
 */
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
    for (const { id } of chooser.querySelectorAll(KEPT))
      field(id).value = accepted.get(id) ?? field(id).value;
  }
  showError("");
  showOption("takes", variant.takes !== null);
  showOption("own-takes", field("takes").value === "own");
  showOption("times", variant.times !== null);
  showOption("ending", variant.misere !== null);
}

/** Shows or hides the fields that depend on the way to play. */
function showOptionsForWay() {
  showOption("side", purpose.hasSide());
  // Practice draws its own positions.
  showOption("start", value("way") !== "practice");
}

/**
 * Shows or hides a field, together with its label.
 * @param {string} id
 * @param {boolean} isShown
 */
function showOption(id, isShown) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !isShown;
}

/**
 * Shows an error, or clears it if the text is empty. The field at fault gets the focus.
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

/**
 * Returns what is in a field, without the spaces around it.
 * @param {string} id
 */
function value(id) {
  return field(id).value.trim();
}

/**
 * Returns the id of the first field that the notation cannot be written from, and what to say about
 * it. The server would answer in terms of the notation, which the student has never seen.
 * @param {Variant} variant
 */
function findFault({ several, takes, times }) {
  const { faults } = words.chooser;
  // Several heaps are like "2 5 7". One heap is like "20" or "1,000". The field may be empty.
  const startForm = several ? /^[\d\s,]*$/ : /^(\d+(,\d{3})*)?$/;
  if (!startForm.test(value("start"))) {
    return { id: "start", text: several ? faults.starts : faults.start };
  }

  // The amounts are a range from 1, such as "1 to 4", or a list, such as "1, 3 or 4".
  const takesForm = /^(1\s*(to|-)\s*\d+|[1-9]\d*((\s|,|or)+[1-9]\d*)*)$/;
  if (takes !== null && value("takes") === "own" && !takesForm.test(value("own-takes"))) {
    return { id: "own-takes", text: faults["own-takes"] };
  }

  if (times !== null && !/^([1-9]|10)$/.test(value("times"))) {
    return { id: "times", text: faults.times };
  }
  const text = purpose.fault?.();
  return text ? { id: purpose.option, text } : null;
}

/**
 * Returns the chosen game in the server's notation, such as "classic 20 take 1-3 normal first".
 * @param {Variant} variant
 */
function notation({ name, takes, times, misere }) {
  // "1 to 4" becomes "1-4", and "1, 3 or 4" becomes "1,3,4".
  const ownTakes = value("own-takes")
    .replace(/\s*(to|-)\s*/, "-")
    .replace(/(\s|,|or)+/g, ",");
  const parts = [
    name,
    value("way") !== "practice" && value("start"),
    takes !== null && `take ${value("takes") === "own" ? ownTakes : value("takes")}`,
    times !== null && `times ${value("times")}`,
    misere !== null && value("ending"),
    purpose.hasSide() && value("side"),
  ];
  return parts.filter(Boolean).join(" ");
}

byId("takes").append(
  ...Object.entries(words.chooser.takes).map(([value, label]) => el("option", { value }, label)),
);
byId("takes").addEventListener("change", () =>
  showOption("own-takes", field("takes").value === "own"),
);
byId("way").addEventListener("change", showOptionsForWay);
byId("choose").addEventListener("click", () => openChooser());
byId("host").addEventListener("click", async () => {
  if (await saveName()) openChooser(TO_HOST);
});
byId("chooser-cancel").addEventListener("click", () => chooser.close());
onSubmit("chooser-form", async () => {
  if (!chosen) return;
  const fault = findFault(chosen);
  if (fault) return showError(fault.text, fault.id);
  if (purpose.mayStart && !(await purpose.mayStart())) return;
  const refusal = await refusalOf(sendLine(purpose.line(notation(chosen))));
  if (refusal) return showError(refusal);
  const kept = [...chooser.querySelectorAll(KEPT)];
  accepted = new Map(kept.map(({ id }) => [id, field(id).value]));
  accepted.set("game", chosen.name);
  chooser.close();
});
