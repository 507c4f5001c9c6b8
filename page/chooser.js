// The dialog in which a game, its start and its rules are chosen. It writes the notation.

import { drawEmblem } from "./board/board.js";
import { byId, el, field, onSubmit } from "./dom.js";
import { capitalised, plainText } from "./format.js";
import { sendLine } from "./session.js";
import { state } from "./state.js";
import * as words from "./words.js";

const COMMANDS = { play: "play", host: "host", arena: "arena start" };

const chooser = /** @type {HTMLDialogElement} */ (byId("chooser"));
/** @type {keyof typeof COMMANDS} */
let purpose = "play";
/** @type {Variant | undefined} */
let chosen;

/** @param {typeof purpose} newPurpose */
export function openChooser(newPurpose) {
  const { catalogue, game } = state;
  if (!catalogue) return;
  purpose = newPurpose;
  byId("chooser-title").textContent = words.chooser[purpose].title;
  byId("chooser-start").textContent = words.chooser[purpose].start;
  showOption("guest", purpose === "host");
  showOption("side", purpose !== "arena");
  showOption("minutes", purpose === "arena");
  const name = game?.name ?? catalogue.opening;
  byId("games").replaceChildren(...catalogue.games.map((variant) => drawChoice(variant, name)));
  const variant = catalogue.games.find((other) => other.name === name);
  if (variant && variant.name !== chosen?.name) choose(variant);
  byId("chooser-error").textContent = "";
  chooser.showModal();
  /** @type {HTMLElement | null} */ (chooser.querySelector(":checked"))?.focus();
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
  field("takes").value = variant.takes ?? "";
  field("times").value = variant.times ?? "";
  field("ending").value = variant.misere ? "misere" : "normal";
  showOption("takes", variant.takes !== null);
  showOption("own-takes", false);
  showOption("times", variant.times !== null);
  showOption("ending", variant.misere !== null);
}

/**
 * @param {string} id
 * @param {boolean} isShown
 */
function showOption(id, isShown) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !isShown;
}

/** @param {Variant} variant */
function notation({ name, takes, times, misere }) {
  const value = (/** @type {string} */ id) => field(id).value.trim();
  const ownTakes = value("own-takes")
    .replace(/\s*(to|-)\s*/, "-")
    .replace(/(\s|,|or)+/g, ",");
  const parts = [
    name,
    value("start"),
    takes !== null && `take ${value("takes") === "own" ? ownTakes : value("takes")}`,
    times !== null && `times ${value("times")}`,
    misere !== null && value("ending"),
    value("side"),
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
byId("choose").addEventListener("click", () => openChooser("play"));
byId("host").addEventListener("click", () => openChooser("host"));
byId("chooser-cancel").addEventListener("click", () => chooser.close());
onSubmit("chooser-form", async () => {
  const notes = chosen && (await sendLine(`${COMMANDS[purpose]} ${notation(chosen)}`));
  const refusal = notes?.find((note) => note.kind === "refusal");
  if (!refusal) return chooser.close();
  byId("chooser-error").textContent = plainText(refusal);
});
