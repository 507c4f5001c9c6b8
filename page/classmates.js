/** @file Draws the live list of tables, and the link that invites a classmate. */

import { drawEmblem } from "./board/board.js";
import { button, buttonFor, byId, caption, classes, el, fill } from "./dom.js";
import { linkTo } from "./links.js";
import { saveName } from "./name.js";
import { command, follow } from "./session.js";
import { change, state } from "./state.js";
import { SteadyList } from "./steady.js";
import * as words from "./words.js";

const followTables = follow("tables");

const openList = new SteadyList(byId("tables"), keyOf);
const playingList = new SteadyList(byId("tables"), keyOf);
/** Whether the last drawing had the tables. If it had none, no entry has a place to keep. */
let wasShown = false;

/**
 * Returns what tells a table from the others, whichever of its two names comes first.
 * @param {Table} table
 */
function keyOf({ name, other }) {
  return [name, other].sort().join();
}

/** Draws the Classmates tab, and keeps it fresh while it is open. */
export function renderClassmates() {
  followTables(state.panel === "classmates");
  // What was listed when the tab was last open is out of date.
  if (state.panel !== "classmates") state.tables = null;
  const { tables, status } = state;
  const open = openList.arrange(tables?.open ?? [], !wasShown);
  const playing = playingList.arrange(tables?.playing ?? [], !wasShown);
  wasShown = tables !== null;

  byId("online").textContent =
    tables && status?.name ? words.classmates.online(tables.online, status.name) : "";
  fill("tables", [tables && [open, playing], tables?.more, status?.name], () => {
    if (!tables) return [];
    return [
      el("h2", {}, words.classmates.join.title),
      drawTables(open, "join"),
      el("h2", {}, words.classmates.watch.title),
      drawTables(playing, "watch"),
      tables.more > 0 && el("p", { class: "small" }, words.classmates.more(tables.more)),
    ];
  });
}

/**
 * Returns the list of the tables to join, or of the games to watch.
 * @param {{ item: Table, isGone: boolean }[]} tables
 * @param {"join" | "watch"} word
 */
function drawTables(tables, word) {
  if (tables.length === 0) return el("p", { class: "none" }, words.classmates[word].none);
  return el("ul", { class: "cards" }, ...tables.map((slot) => drawTable(slot, word)));
}

/**
 * Returns a table's entry, with the button that leads to the table.
 * @param {{ item: Table, isGone: boolean }} slot
 * @param {"join" | "watch"} word
 */
function drawTable({ item, isGone }, word) {
  const { gone, link, button: label } = words.classmates[word];
  const { name, other, game, position } = item;
  const ownName = state.status?.name;
  const isOwn = name === ownName || (word === "watch" && other === ownName);
  const people = other ? `${name} ${link} ${other}` : name;

  async function sitDown() {
    // Nobody sees a watcher's name, so it need not be saved.
    if (word === "watch" || (await saveName())) command(word, name);
  }

  const control = isOwn
    ? button(words.classmates.ownTable, () => change({ panel: "play" }))
    : buttonFor(label, name, sitDown, word === "join" ? "primary" : "");
  return el(
    "li",
    { class: classes("card entry", isGone && "gap"), "data-gap": isGone && gone },
    drawEmblem(game),
    caption(people, position),
    control,
  );
}

/** Returns the invitation that stands in place of the board while a host waits. */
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
