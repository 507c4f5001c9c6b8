/** @file Sends the Course tab's requests to the server, and holds its copy of the class. */

import { el } from "../dom.js";
import { fetchFromServer } from "../fetching.js";
import { reveal } from "../scrolling.js";
import { press } from "../session.js";
import { change } from "../state.js";
import { stored } from "../storage.js";
import * as words from "./words.js";

/** How long a request may take, in milliseconds. */
const TIMEOUT = 15_000;
/** How long a request with a file may take, as it may send or draw a whole class. */
const LONG_TIMEOUT = 600_000;

/** An error whose message is meant to be shown on the page. */
export class Refusal extends Error {}

/** The class as it was last read. `grid` is null until then. */
export const course = {
  /** @type {Grid | null} */
  grid: null,
};

/**
 * Sends a request, and resolves to the answer and its file. It throws a `Refusal`, so call it
 * through `Task`.
 * @template {keyof CourseAnswers} Route
 * @param {Route} route
 * @param {unknown} json
 * @param {BlobPart} [file]
 * @returns {Promise<[CourseAnswers[Route], Blob]>}
 */
export async function request(route, json = null, file = undefined) {
  const body = new Blob([`${JSON.stringify(json)}\n`, file ?? ""]);
  const headers = { "x-nimlab-token": stored.token ?? "" };
  const timeout = file === undefined ? TIMEOUT : LONG_TIMEOUT;
  const response = await fetchFromServer(`course/${route}`, timeout, "POST", { body, headers });
  const bytes = await response?.arrayBuffer().catch(() => null);
  if (!response || !bytes) throw new Refusal(words.common.noAnswer);

  // The answer is one line of JSON, and whatever follows is the file.
  const end = new Uint8Array(bytes).indexOf("\n".charCodeAt(0));
  const answer = JSON.parse(new TextDecoder().decode(bytes.slice(0, end)));
  // This member of staff may have been removed, which the session then finds out too.
  if (response.status === 403) press("refresh");
  if (!response.ok) throw new Refusal(words.sentence(answer));
  return [answer, new Blob([bytes.slice(end + 1)])];
}

/** The number of the latest request for the class. Only the answer to that one counts. */
let latestRead = 0;

/**
 * Fetches the class, and draws the page. The server answers null if the page's version is still
 * current. That answer leaves the old copy, and so does a failure.
 */
export async function readClass() {
  latestRead++;
  const thisRead = latestRead;
  const [grid] = await request("marks", course.grid?.version ?? null).catch(() => [null]);
  if (grid && thisRead === latestRead) {
    course.grid = grid;
    change({});
  }
}

/**
 * Returns a student's mark as the class was last read, if they have it.
 * @param {string} login
 * @param {string} mark
 */
export function heldMark(login, mark) {
  const student = course.grid?.students.find((one) => one.login === login);
  return student?.marks.find((held) => held.mark === mark);
}

/** Forgets the class, and any answer about it that is still on its way. */
export function forgetClass() {
  latestRead++;
  course.grid = null;
}

/** Work that a control starts, and the place beside the control that says how it went. */
export class Task {
  element = el("p", { class: "outcome", role: "status" });
  /** @type {Set<string>} The controls whose work is not done yet. */
  #busy = new Set();
  /** @type {Promise<unknown> | null} The latest request of a preview. */
  #latest = null;
  /**
   * Returns what to say now, for a message that can become untrue.
   * @type {(() => string) | null}
   */
  #describe = null;

  /**
   * Does the work, reads the class again, and says how it went. A second press is ignored until the
   * first is done.
   * @param {() => Promise<string | (() => string) | undefined>} work resolves to what to say, or
   *   to a function that `render` asks again
   * @param {string} control tells apart several that share this place
   */
  async perform(work, control = "") {
    if (this.#busy.has(control)) return;
    this.#busy.add(control);
    this.say(words.common.working);
    try {
      const outcome = await work();
      await readClass();
      this.say(typeof outcome === "string" ? outcome : "");
      if (typeof outcome === "function") this.#describe = outcome;
    } catch (error) {
      this.fail(error);
      readClass();
    } finally {
      this.#busy.delete(control);
      change({});
    }
  }

  /**
   * Waits for the answer for a preview, which follows the controls. Only the answer to the latest
   * request is used.
   * @template Answer
   * @param {Promise<Answer>} asked
   * @param {(answer: Answer | null) => void} use gets null until there is one, and for a refusal
   */
  follow(asked, use) {
    this.say(words.common.working);
    use(null);
    this.followQuietly(asked, use);
    change({});
  }

  /**
   * Waits as `follow` does, but leaves what is shown meanwhile. It is for a change that the user
   * did not make.
   * @template Answer
   * @param {Promise<Answer>} asked
   * @param {(answer: Answer | null) => void} use gets null for a refusal
   */
  async followQuietly(asked, use) {
    this.#latest = asked;
    try {
      const answer = await asked;
      if (this.#latest !== asked) return;
      this.say("");
      use(answer);
    } catch (error) {
      if (this.#latest !== asked) return;
      use(null);
      this.fail(error);
    }
    change({});
  }

  /** Asks `#describe` for the message again, as a change to the class may have made it untrue. */
  render() {
    const text = this.#describe?.() ?? this.element.textContent;
    if (text === this.element.textContent) return;
    this.element.textContent = text;
    // An empty message stays empty, or a colleague's later change could bring it back.
    if (!text) this.#describe = null;
  }

  /**
   * Shows a message in place of the last one, and scrolls to it if it is a failure.
   * @param {string} text
   */
  say(text, isFailure = false) {
    this.#describe = null;
    this.element.textContent = text;
    this.element.classList.toggle("error", isFailure);
    if (isFailure && this.element.offsetParent) reveal(this.element);
  }

  /**
   * Shows a `Refusal`. Any other error is a bug, and is thrown again.
   * @param {unknown} error
   */
  fail(error) {
    if (!(error instanceof Refusal)) throw error;
    this.say(error.message, true);
  }
}
