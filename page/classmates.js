// The live list of tables, and the link that invites a classmate.

import { drawEmblem } from "./board/board.js";
import { button, buttonFor, byId, el, fill } from "./dom.js";
import { linkTo } from "./links.js";
import { command, follow } from "./session.js";
import { change, state } from "./state.js";
import * as words from "./words.js";

const followTables = follow("tables");

export function renderClassmates() {
  const { tables, status, panel } = state;
  followTables(panel === "classmates");
  if (!tables || !status) return;
  byId("online").textContent = words.classmates.online(tables.online, status.name);
  fill("tables", [tables.open, tables.playing, tables.more, status.name], () => [
    el("h2", {}, words.classmates.join.title),
    drawTables(tables.open, "join"),
    el("h2", {}, words.classmates.watch.title),
    drawTables(tables.playing, "watch"),
    tables.more > 0 && el("p", { class: "small" }, words.classmates.more(tables.more)),
  ]);
}

/**
 * @param {Table[]} tables
 * @param {"join" | "watch"} word
 */
function drawTables(tables, word) {
  const { none, link, button: label } = words.classmates[word];
  if (tables.length === 0) return el("p", { class: "none" }, none);
  const drawTable = (/** @type {Table} */ { name, other, game, position }) => {
    const own = state.status?.name;
    const isOwn = name === own || (word === "watch" && other === own);
    const people = other ? `${name} ${link} ${other}` : name;
    const sitDown = () => command(word, name);
    const go = isOwn
      ? button(words.classmates.ownTable, () => change({ panel: "play" }))
      : buttonFor(label, name, sitDown, word === "join" ? "primary" : "");
    const caption = el("p", {}, el("b", {}, people), " ", el("small", {}, position));
    return el("li", { class: "card entry" }, drawEmblem(game), caption, go);
  };
  return el("ul", { class: "cards" }, ...tables.map(drawTable));
}

/** What stands on the table while its host waits. */
export function drawInvitation() {
  const name = state.status?.name ?? "";
  const value = linkTo(state.catalogue?.url, "join", name);
  const link = el("input", { value, readonly: true, "aria-label": words.classmates.linkLabel });
  // The clipboard API does not exist on a lab's plain HTTP.
  const copy = button(words.classmates.copy, () => {
    link.select();
    if (document.execCommand("copy")) copy.textContent = words.classmates.copied;
  });
  return el(
    "div",
    { class: "invitation" },
    el("h2", {}, words.classmates.opened),
    el("p", {}, words.classmates.howToInvite),
    el("div", { class: "field-row" }, link, copy),
    el("p", {}, words.classmates.inTerminal, el("code", {}, `join ${name}`)),
  );
}
