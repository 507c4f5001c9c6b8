/** @file Builds the Staff screen: the TAs and instructors, and who has changed them. */

import { buttonFor, caption, el, fill } from "../dom.js";
import { askFirst } from "../question.js";
import { change, state } from "../state.js";
import * as mainWords from "../words.js";
import { card, drawHistory, fillMenu, heading, labelled, showCode } from "./parts.js";
import { course, request, Task } from "./requests.js";
import * as words from "./words.js";

/**
 * Builds the Staff screen.
 * @returns {import("./parts.js").View}
 */
export function createStaff() {
  const adding = new Task();
  const listing = new Task();
  const name = el("input", { maxlength: 60, autocomplete: "off", required: true });
  const role = fillMenu(el("select"), [
    ["ta", mainWords.account.ta],
    ["instructor", mainWords.account.instructor],
  ]);
  const form = el(
    "form",
    { class: "controls" },
    labelled(words.staff.name, name),
    labelled(words.staff.role, role),
    el("button", { class: "primary" }, words.staff.add),
  );
  const members = el("ul", { class: "entries" });
  const past = el("div");
  const people = el(
    "div",
    { class: "view" },
    card(words.staff.addTitle, el("p", {}, words.staff.roles), form, adding.element),
    card(words.staff.members, members, listing.element),
  );
  const element = el(
    "div",
    { class: "view" },
    heading(words.views.staff),
    el("div", { class: "halves" }, people, card(words.staff.changes, past)),
  );
  /** The version of the class at which the staff were last read. */
  let version = "";

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    adding.perform(async () => {
      const [shown] = await request("add-staff", {
        name: name.value,
        isInstructor: role.value === "instructor",
      });
      form.reset();
      showCode(element, shown);
    });
  });

  /**
   * Returns a member's entry. Nobody gets a button to remove themselves.
   * @param {StaffMember} member
   */
  function drawMember({ name, role }) {
    const isSelf = name === state.status?.staff?.name;
    return el(
      "li",
      { class: "entry" },
      caption(name, mainWords.account[role] + (isSelf ? words.staff.you : "")),
      !isSelf && buttonFor(words.staff.remove, name, () => removeMember(name), "danger"),
    );
  }

  /**
   * Asks first, and then takes somebody off the staff.
   * @param {string} name
   */
  async function removeMember(name) {
    if (!(await askFirst(words.staff.reallyRemove(name)))) return;
    listing.perform(async () => {
      await request("remove-staff", { name });
    });
  }

  /** Fetches the staff and their history, and lists both. */
  async function read() {
    try {
      const [staff] = await request("staff");
      fill(members, staff.members, () => staff.members.map(drawMember));
      fill(past, staff.history, () => [drawHistory(staff.history)]);
    } catch (error) {
      listing.fail(error);
    }
    change({});
  }

  /** Reads the staff again if the records have changed. */
  function render() {
    if (!course.grid || version === course.grid.version) return;
    version = course.grid.version;
    read();
  }
  return { element, render };
}
