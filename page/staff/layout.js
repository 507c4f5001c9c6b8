/**
 * @file Builds the menus that say how a roster is read. They show what the server suggests, until
 * one is chosen.
 */

import { el } from "../dom.js";
import { encodingMenu, fillMenu, labelled } from "./parts.js";
import * as words from "./words.js";

/** How many cells of a column, or of a line, stand for it in a menu. */
const SAMPLE = 3;
/** How many rows of a refused file are shown. */
const ROWS_SHOWN = 5;

/**
 * Makes the menus with which a person says how a roster is to be read.
 * @param {() => void} onChange
 */
export function createLayoutMenus(onChange) {
  const menus = {
    header: el("select"),
    login: el("select"),
    names: el("select"),
    firstNames: el("select"),
    section: el("select"),
    encoding: encodingMenu(),
  };
  const onlyNames = el("input", { type: "checkbox" });
  const element = el(
    "div",
    { class: "controls" },
    labelled(words.roster.header, menus.header),
    labelled(words.roster.logins, menus.login),
    labelled(words.roster.names, menus.names),
    labelled(words.roster.firstNames, menus.firstNames),
    labelled(words.roster.sections, menus.section),
    labelled(words.common.encoding, menus.encoding),
    labelled(words.roster.onlyNames, onlyNames),
  );
  /** @type {Partial<Record<"header" | "login" | "names" | "section" | "encoding", string>>} */
  let chosen = {};
  /** @type {RosterLayout | null} */
  let layout = null;

  /** Returns what the person has chosen, as the options of the command would say it. */
  function choices() {
    if (!onlyNames.checked || !layout) return chosen;
    // In a list of only names, the logins are made from the columns of the names.
    const names = chosen.names ?? likelyNames(layout).join();
    return { ...chosen, names, login: names };
  }

  /** Returns the choices with the encoding that is shown, which pressing Enrol confirms. */
  function confirmedChoices() {
    return { ...choices(), encoding: menus.encoding.value || undefined };
  }

  /**
   * Fills the menus with a roster's lines and columns, and selects those that the server used.
   * @param {RosterLayout} next
   */
  function show(next) {
    layout = next;
    const { top, header, login, names, section, guessedEncoding } = next;
    const lines = top.map(([line, cells]) => [
      String(line),
      words.roster.line(line, sample(cells)),
    ]);
    const columns = describeColumns(next);
    const none = ["", words.roster.none];
    select(menus.header, [none, ...lines], header);
    select(menus.login, [["", words.grades.choose], ...columns], login[0]);
    select(menus.names, [none, ...columns], names[0]);
    select(menus.firstNames, [none, ...columns], names[1]);
    select(menus.section, [none, ...columns], section);
    const encoding = chosen.encoding ?? guessedEncoding ?? "";
    const encodings = [["", words.common.automatic], ...words.encodings];
    if (!encodings.some(([name]) => name === encoding)) encodings.push([encoding, encoding]);
    select(menus.encoding, encodings, encoding);
    menus.login.disabled = onlyNames.checked;
  }

  /** Forgets the choices, as those for one list mean nothing for the next. */
  function clear() {
    chosen = {};
    layout = null;
    onlyNames.checked = false;
    menus.encoding.value = "";
  }

  element.addEventListener("change", ({ target }) => {
    const names = [menus.names.value, menus.firstNames.value].filter(Boolean).join();
    if (target === menus.header) chosen.header = menus.header.value || "none";
    if (target === menus.login) chosen.login = menus.login.value || undefined;
    if (target === menus.names || target === menus.firstNames) chosen.names = names || "none";
    if (target === menus.section) chosen.section = menus.section.value || "none";
    if (target === menus.encoding) chosen.encoding = menus.encoding.value || undefined;
    onChange();
  });
  return { element, choices, confirmedChoices, show, clear, hasOnlyNames: () => onlyNames.checked };
}

/**
 * Draws the start of the file, with the numbers that the menus use.
 * @param {RosterLayout} layout
 */
export function drawTop(layout) {
  const rows = fromHeader(layout).slice(0, ROWS_SHOWN);
  const numbers = Array.from({ length: widthOf(layout) }, (_, index) => String(index + 1));
  const head = el("tr", {}, ...["", ...numbers].map((text) => el(text ? "th" : "td", {}, text)));
  const body = rows.map(([line, cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, words.roster.line(line, "")),
      ...cells.map((cell) => el("td", {}, cell)),
    ),
  );
  return el(
    "div",
    { class: "file-top", tabindex: 0, role: "group", "aria-label": words.roster.top },
    el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)),
  );
}

/**
 * Fills a menu, and selects the option with this value, or the empty one for none.
 * @param {HTMLSelectElement} menu
 * @param {string[][]} options
 * @param {string | number | null | undefined} value
 */
function select(menu, options, value) {
  fillMenu(menu, options).value = String(value ?? "");
}

/**
 * Returns the numbers of the columns that hold the names, in a list that has nothing else. They are
 * those that the server took for names, or else the first two.
 * @param {RosterLayout} layout
 */
function likelyNames(layout) {
  return layout.names.length > 0 ? layout.names : [1, 2].slice(0, widthOf(layout));
}

/**
 * Returns a menu's option for each column, with its first cells.
 * @param {RosterLayout} layout
 */
function describeColumns(layout) {
  return Array.from({ length: widthOf(layout) }, (_, index) => {
    const cells = fromHeader(layout).map(([, cells]) => cells[index]);
    return [String(index + 1), `${index + 1}: ${sample(cells)}`];
  });
}

/**
 * Returns the first lines of the file, from its header on if it has one.
 * @param {RosterLayout} layout
 */
function fromHeader({ top, header }) {
  return top.filter(([line]) => line >= (header ?? 0));
}

/**
 * Returns how many columns those lines have.
 * @param {RosterLayout} layout
 */
function widthOf(layout) {
  return Math.max(0, ...fromHeader(layout).map(([, cells]) => cells.length));
}

/**
 * Returns the first few cells that are not empty, as text for a menu.
 * @param {string[]} cells
 */
function sample(cells) {
  return cells.filter(Boolean).slice(0, SAMPLE).join(" | ");
}
