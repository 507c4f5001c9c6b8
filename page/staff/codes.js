/** @file Offers codes that have just been issued to print or download, and issues codes again. */

import { button, el } from "../dom.js";
import { isLocal } from "../joining.js";
import { askFirst } from "../question.js";
import { state } from "../state.js";
import { card, download, fillMenu, labelled, sections } from "./parts.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

/** What the key of a group begins with, if the group is a section. */
const SECTION = "section:";

// The server keeps no code, so these exist only here until they are printed or downloaded.
addEventListener("beforeunload", (event) => {
  if (askAboutUnprintedCodes()) event.preventDefault();
});

/** Returns what to ask before logging out, if the page has the only copy of some codes. */
export function askAboutUnprintedCodes() {
  return document.querySelector("#course .only-copy") ? words.codes.reallyLeave : null;
}

/**
 * Builds two parts of the Roster screen: `issued` holds the codes that `add` is given, and `again`
 * is the card that issues new ones to a group.
 */
export function createCodes() {
  const issued = el("div", { class: "view issued" });
  const whose = el("select");
  const task = new Task();
  const again = card(
    words.codes.again,
    el("p", {}, words.codes.aboutAgain),
    el(
      "div",
      { class: "controls" },
      labelled(words.codes.whose, whose),
      button(words.codes.issue, issueAgain),
    ),
    task.element,
  );
  /** @type {ReturnType<typeof createBatch>[]} */
  let batches = [];
  /** The version of the class for which the batches were last checked. */
  let version = "";

  /**
   * Shows codes that have just been issued, at the top of the page.
   * @param {IssuedCode[]} codes
   * @param {Blob} csv
   */
  function add(codes, csv) {
    // An earlier batch stays only if it has been neither printed nor downloaded.
    batches = batches.filter(({ element }) => element.matches(".only-copy"));
    const earlier = batches.map(({ element }) => element);
    const batch = codes.length > 0 ? createBatch(codes, csv) : null;
    if (batch) batches.push(batch);
    const element = batch?.element ?? el("p", { class: "card", tabindex: -1 }, words.codes.none);
    issued.replaceChildren(element, ...earlier.reverse());
    scrollTo({ top: 0 });
    element.focus({ preventScroll: true });
  }

  /** Takes all the codes off the page. */
  function clear() {
    batches = [];
    issued.replaceChildren();
  }

  /** Asks first, and then issues new codes to the group that is chosen. */
  async function issueAgain() {
    const { label, students } = groups(whose.value).find(({ key }) => key === whose.value) ?? {};
    if (!label || !students?.length) return task.say(words.codes.nobody, true);
    if (!(await askFirst(words.codes.reallyIssue(students.length, label)))) return;
    const logins = students.map(({ login }) => login);
    task.perform(async () => {
      const [codes, csv] = await request("codes", null, logins.join("\n"));
      add(codes, csv);
    });
  }

  /** Fills the menu of groups, and after a change to the class drops the codes that are void. */
  function render() {
    again.hidden = !course.grid?.students.length;
    const offered = groups(whose.value).filter(
      ({ key, students }) => students.length > 0 || key === whose.value,
    );
    fillMenu(
      whose,
      offered.map(({ key, label, students }) => [key, `${label} (${students.length})`]),
    );
    if (course.grid && version !== course.grid.version) {
      version = course.grid.version;
      // If this fails, printing and downloading still ask again.
      for (const batch of batches) batch.keepWorkingCodes().catch(() => {});
    }
  }
  return { issued, again, add, render, clear };
}

/**
 * Lists those who could be given new codes together.
 * @param {string} chosen the key of a group that stays, even if nobody is in it any more
 */
function groups(chosen) {
  const all = course.grid?.students ?? [];
  const names = new Set(sections());
  if (chosen.startsWith(SECTION)) names.add(chosen.slice(SECTION.length));
  return [
    { key: "latest", label: words.codes.latest, students: all.filter((one) => one.isNew) },
    { key: "unseen", label: words.codes.unseen, students: all.filter((one) => !one.hasLoggedIn) },
    { key: "all", label: words.codes.everybody, students: all },
    ...[...names].map((name) => ({
      key: SECTION + name,
      label: name,
      students: all.filter((one) => one.sections.includes(name)),
    })),
  ];
}

/**
 * Returns the card for codes that were issued together. It offers only those that still work, and
 * goes when none does.
 * @param {IssuedCode[]} codes
 * @param {Blob} csv
 */
function createBatch(codes, csv) {
  const task = new Task();
  const url = course.grid?.url ?? location.href;
  const element = card(
    words.codes.title(codes.length),
    el("p", {}, words.codes.onlyCopy),
    el(
      "p",
      { class: isLocal(url) ? "error" : "small" },
      isLocal(url) ? words.start.local : words.codes.address(url),
    ),
    el(
      "div",
      { class: "controls" },
      button(words.codes.print, () => task.perform(print), "primary"),
      el(
        "span",
        { "data-local": true },
        button(words.codes.download, () => task.perform(save)),
      ),
    ),
    task.element,
  );
  element.classList.add("only-copy");
  element.tabIndex = -1;
  /** The codes that are last known to work, and their file. */
  let workingCodes = codes;
  let workingCsv = csv;

  /** Asks the server which of the codes still work, and removes the card if none does. */
  async function keepWorkingCodes() {
    [workingCodes, workingCsv] = await request("working-codes", codes, "");
    const count = workingCodes.length;
    element.children[0].textContent = words.codes.title(count);
    if (count > 0) return;
    element.classList.remove("only-copy");
    element.remove();
  }

  /** Opens the slips in a new tab, and resolves to what to say about that. */
  async function print() {
    // A browser opens a tab only during the press, and the slips may take longer.
    const tab = open();
    if (!tab) return words.codes.blocked;
    tab.document.body.textContent = words.common.working;
    try {
      await keepWorkingCodes();
      const [, html] = await request("slips", workingCodes, "");
      tab.location.replace(URL.createObjectURL(new Blob([html], { type: "text/html" })));
    } catch (error) {
      tab.close();
      throw error;
    }
    element.classList.remove("only-copy");
    return words.codes.opened;
  }

  /** Downloads the codes that still work. */
  async function save() {
    // The only copy must not be lost because the server is out of reach.
    if (state.isOnline) await keepWorkingCodes().catch(() => {});
    if (workingCodes.length > 0) download("codes.csv", [workingCsv]);
    element.classList.remove("only-copy");
    return "";
  }
  return { element, keepWorkingCodes };
}
