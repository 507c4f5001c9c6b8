// The live list of tables, and the link that invites a classmate.

import { drawEmblem } from "./board/board.js";
import { button, buttonFor, byId, el, fill } from "./dom.js";
import { capitalised } from "./format.js";
import { linkTo } from "./links.js";
import { command, follow } from "./session.js";
import { change, state } from "./state.js";

const followTables = follow("tables");

export function renderClassmates() {
  const { tables, status, panel } = state;
  followTables(panel === "classmates");
  if (!tables || !status) return;
  const people = tables.online === 1 ? "1 person is" : `${tables.online} people are`;
  byId("online").textContent = `${people} online. Classmates see you as ${status.name}.`;
  fill("tables", [tables.open, tables.playing, tables.more, status.name], () => [
    el("h2", {}, "Open tables"),
    drawTables(tables.open, "join", "No table is open. Host one, and it will be listed here."),
    el("h2", {}, "Games in play"),
    drawTables(tables.playing, "watch", "Nobody is playing a classmate just now."),
    tables.more > 0 && el("p", { class: "small" }, `And ${tables.more} more.`),
  ]);
}

/**
 * @param {Table[]} tables
 * @param {"join" | "watch"} word
 * @param {string} ifNone
 */
function drawTables(tables, word, ifNone) {
  if (tables.length === 0) return el("p", { class: "none" }, ifNone);
  const drawTable = (/** @type {Table} */ { name, other, game, position }) => {
    const own = state.status?.name;
    const isOwn = name === own || (word === "watch" && other === own);
    const people = other ? `${name} ${word === "join" ? "for" : "against"} ${other}` : name;
    const sitDown = () => command(`${word} ${name}`);
    const go = isOwn
      ? button("Your table", () => change({ panel: "play" }))
      : buttonFor(capitalised(word), name, sitDown, word === "join" ? "primary" : "");
    const words = el("p", {}, el("b", {}, people), " ", el("small", {}, position));
    return el("li", { class: "card entry" }, drawEmblem(game), words, go);
  };
  return el("ul", { class: "cards" }, ...tables.map(drawTable));
}

/** What stands on the table while its host waits. */
export function drawInvitation() {
  const name = state.status?.name ?? "";
  const value = linkTo(state.catalogue?.url, "join", name);
  const link = el("input", { value, readonly: true, "aria-label": "Link to your table" });
  // The clipboard API does not exist on a lab's plain HTTP.
  const copy = button("Copy link", () => {
    link.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return el(
    "div",
    { class: "invitation" },
    el("h2", {}, "Your table is open"),
    el("p", {}, "Classmates can find it in their list of tables, or you can send one this link."),
    el("div", { class: "field-row" }, link, copy),
    el("p", {}, "In a terminal, they type ", el("code", {}, `join ${name}`)),
  );
}
