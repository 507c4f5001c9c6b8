// The live list of tables, and the link that invites a classmate.

import { drawEmblem } from "./board/board.js";
import { button, buttonFor, byId, caption, classes, el, fill } from "./dom.js";
import { linkTo } from "./links.js";
import { saveName } from "./name.js";
import { command, follow } from "./session.js";
import { change, state } from "./state.js";
import { SteadyList } from "./steady.js";
import * as words from "./words.js";

const followTables = follow("tables");

const [open, playing] = [0, 1].map(
  () =>
    new SteadyList(byId("tables"), (/** @type {Table} */ { name, other }) =>
      [name, other].sort().join(),
    ),
);
let wasShown = false;

export function renderClassmates() {
  followTables(state.panel === "classmates");
  // What was listed when the tab was last open is out of date.
  if (state.panel !== "classmates") state.tables = null;
  const { tables, status } = state;
  const lists = [
    open.arrange(tables?.open ?? [], !wasShown),
    playing.arrange(tables?.playing ?? [], !wasShown),
  ];
  wasShown = tables !== null;
  byId("online").textContent =
    tables && status?.name ? words.classmates.online(tables.online, status.name) : "";
  fill("tables", [tables && lists, tables?.more, status?.name], () =>
    !tables
      ? []
      : [
          el("h2", {}, words.classmates.join.title),
          drawTables(lists[0], "join"),
          el("h2", {}, words.classmates.watch.title),
          drawTables(lists[1], "watch"),
          tables.more > 0 && el("p", { class: "small" }, words.classmates.more(tables.more)),
        ],
  );
}

/**
 * @param {{ item: Table, isGone: boolean }[]} tables
 * @param {"join" | "watch"} word
 */
function drawTables(tables, word) {
  const { none, gone, link, button: label } = words.classmates[word];
  if (tables.length === 0) return el("p", { class: "none" }, none);
  const drawTable = (/** @type {typeof tables[0]} */ { item, isGone }) => {
    const { name, other, game, position } = item;
    const own = state.status?.name;
    const isOwn = name === own || (word === "watch" && other === own);
    const people = other ? `${name} ${link} ${other}` : name;
    // Nobody sees a watcher's name.
    const sitDown = async () => (word === "watch" || (await saveName())) && command(word, name);
    const go = isOwn
      ? button(words.classmates.ownTable, () => change({ panel: "play" }))
      : buttonFor(label, name, sitDown, word === "join" ? "primary" : "");
    return el(
      "li",
      { class: classes("card entry", isGone && "gap"), "data-gap": isGone && gone },
      drawEmblem(game),
      caption(people, position),
      go,
    );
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
