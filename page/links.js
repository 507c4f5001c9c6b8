/**
 * @file Reads and makes links for a course page, such as ?play=nim+1+2&level=perfect and
 * #login=CODE.
 */

import { IS_FRAMED } from "./storage.js";

/**
 * The keys of the query, in the order in which they are acted on. Each is also a command's word.
 */
const QUERY_LINKS = ["level", "play", "together", "practice", "lesson", "join", "watch"];
/** The keys of secrets, which come after the #, as a browser sends that part to no server. */
const SECRET_LINKS = ["login", "teacher"];

/**
 * The commands with which a new session begins in a frame. A course page gives its frame the same
 * address at each reload, so there the query is not acted on at every load.
 */
export const FRAME_LINES = IS_FRAMED ? linesOf(QUERY_LINKS, location.search) : [];

/**
 * Returns the commands that the address asks for, and takes them out of it. So a reload does not
 * repeat them, and a code stays neither on the screen nor in the tab's history.
 */
export function takeLinkLines() {
  const kept = IS_FRAMED ? location.search : "";
  const query = IS_FRAMED ? "" : location.search;
  const lines = [...linesOf(SECRET_LINKS, location.hash), ...linesOf(QUERY_LINKS, query)];
  if (location.hash || query) history.replaceState(history.state, "", location.pathname + kept);
  return lines;
}

/**
 * Returns a command line for each of these words that is a key in the text. With the word "play",
 * "?play=nim+1+2" gives ["play nim 1 2"].
 * @param {string[]} words
 * @param {string} text a query or a fragment, with its ? or #
 */
function linesOf(words, text) {
  const given = new URLSearchParams(text.slice(1));
  return words.filter((word) => given.has(word)).map((word) => `${word} ${given.get(word)}`);
}

/**
 * Returns a link to this page that runs a command, at the server's public address if it has one.
 * @param {string | null | undefined} publicUrl
 * @param {string} word
 * @param {string} value
 */
export function linkTo(publicUrl, word, value) {
  return new URL(`?${new URLSearchParams({ [word]: value })}`, publicUrl ?? location.href).href;
}
