/** @file Builds the Start screen: how the room gets in, and what to check if it cannot. */

import { button, el, fill } from "../dom.js";
import { fetchJson } from "../fetching.js";
import { drawQr, isLocal, shortAddress } from "../joining.js";
import { change, state } from "../state.js";
import * as mainWords from "../words.js";
import { card, goTo, heading, projectorLink } from "./parts.js";
import { course } from "./requests.js";
import * as words from "./words.js";

/** The pause before the address is asked for again, in milliseconds. */
const RETRY_TIME = 1000;

/**
 * Builds the Start screen.
 * @returns {import("./parts.js").View}
 */
export function createStart() {
  const join = el("div", { class: "card join" });
  const next = el("div", { class: "controls" });
  const checks = el("ol", { class: "checks" });
  const element = el(
    "div",
    { class: "view" },
    heading(words.start.title),
    el("div", { class: "halves" }, join, card(words.start.stuck, checks)),
    next,
  );

  /** Fetches the address and shows it. It keeps trying while the screen is in the page. */
  async function readJoining() {
    /** @type {Joining | null} */
    const joining = await fetchJson("join.json");
    if (!joining) {
      if (element.isConnected) setTimeout(readJoining, RETRY_TIME);
      return;
    }

    const { url, nc, qr } = joining;
    const address = el("p", { class: "address" }, shortAddress(url));
    const local = isLocal(url) ? [el("p", { class: "error" }, words.start.local)] : [];
    const terminal = el("p", { class: "small" }, words.start.terminal, el("code", {}, nc));
    join.replaceChildren(drawQr(qr, mainWords.projector.qr), address, terminal, ...local);
    checks.replaceChildren(...words.start.checks(url).map((text) => el("li", {}, text)));
  }
  readJoining();

  /** Draws the buttons for what to do next. */
  function render() {
    const isEmpty =
      course.grid?.students.length === 0 && state.status?.staff?.role === "instructor";
    fill(next, isEmpty, () => [
      projectorLink(words.start.project, "primary"),
      button(words.start.follow, () => change({ panel: "class" })),
      isEmpty && button(words.start.enrol, () => goTo("roster")),
      isEmpty && el("p", { class: "small" }, words.start.guests),
    ]);
  }
  return { element, render };
}
