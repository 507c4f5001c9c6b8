// Codes that have just been issued, to print or download, and issuing them again.

import { button, el } from "../dom.js";
import { isLocal } from "../joining.js";
import { askFirst } from "../question.js";
import { card, download, fillMenu, labelled, sections } from "./parts.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

// The server keeps no code, so these exist only here until they are printed or downloaded.
addEventListener("beforeunload", (event) => {
  if (document.querySelector("#course .only-copy")) event.preventDefault();
});

export function createCodes() {
  const [issued, whose, task] = [el("div", { class: "view issued" }), el("select"), new Task()];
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

  /**
   * @param {IssuedCode[]} codes
   * @param {Blob} csv
   */
  function add(codes, csv) {
    const batch =
      codes.length > 0
        ? drawBatch(codes, csv)
        : el("p", { class: "card", tabindex: -1 }, words.codes.none);
    // An earlier batch stays only while it is the only copy.
    issued.replaceChildren(batch, ...issued.querySelectorAll(".only-copy"));
    scrollTo({ top: 0 });
    batch.focus({ preventScroll: true });
  }

  async function issueAgain() {
    const logins = groups()[Number(whose.value)].students.map(({ login }) => login);
    if (!(await askFirst(words.codes.reallyIssue(logins.length)))) return;
    task.perform(async () => void add(...(await request("codes", null, logins.join("\n")))));
  }

  function render() {
    again.hidden = !course.grid?.students.length;
    const options = groups().flatMap(({ label, students }, at) =>
      students.length > 0 ? [[String(at), `${label} (${students.length})`]] : [],
    );
    fillMenu(whose, options);
  }
  return { issued, again, add, render, clear: () => issued.replaceChildren() };
}

/** Those who could be given new codes together. */
function groups() {
  const all = course.grid?.students ?? [];
  return [
    { label: words.codes.latest, students: all.filter(({ isNew }) => isNew) },
    { label: words.codes.unseen, students: all.filter(({ hasLoggedIn }) => !hasLoggedIn) },
    { label: words.codes.everybody, students: all },
    ...sections().map((label) => ({
      label,
      students: all.filter((one) => one.sections.includes(label)),
    })),
  ];
}

/**
 * @param {IssuedCode[]} codes
 * @param {Blob} csv
 */
function drawBatch(codes, csv) {
  const [task, url] = [new Task(), course.grid?.url ?? location.href];
  const print = () =>
    task.perform(async () => {
      // A browser opens a tab only during the press, and the slips may take longer.
      const tab = open();
      if (!tab) return words.codes.blocked;
      tab.document.body.textContent = words.common.working;
      const [, html] = await request("slips", codes, "").catch((error) => {
        tab.close();
        throw error;
      });
      tab.location.replace(URL.createObjectURL(new Blob([html], { type: "text/html" })));
      batch.classList.remove("only-copy");
      return words.codes.opened;
    });
  const save = () => {
    download("codes.csv", [csv]);
    batch.classList.remove("only-copy");
  };
  const batch = card(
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
      button(words.codes.print, print, "primary"),
      el("span", { "data-local": true }, button(words.codes.download, save)),
    ),
    task.element,
  );
  batch.classList.add("only-copy");
  batch.tabIndex = -1;
  return batch;
}
