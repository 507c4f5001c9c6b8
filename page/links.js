// Links for a course page, such as ?play=nim+1+2&level=perfect and #login=CODE.

import { IS_FRAMED } from "./storage.js";

/** In the order in which they are acted on. Each is also the word of its command. */
const QUERY_LINKS = ["level", "play", "together", "practice", "lesson", "join", "watch"];
/** Secrets come after the #, which a browser sends to no server. */
const SECRET_LINKS = ["login", "teacher"];

/** A course page gives its frame the same address at each reload, so there the query says only how a new session begins. */
export const FRAME_LINES = IS_FRAMED ? linesOf(QUERY_LINKS, location.search) : [];

/**
 * Returns the commands that the address asks for, and takes them out of it. So a reload does not
 * repeat them, and a code stays neither on the screen nor in the tab's history.
 */
export function takeLinkLines() {
  const [kept, query] = IS_FRAMED ? [location.search, ""] : ["", location.search];
  const lines = [...linesOf(SECRET_LINKS, location.hash), ...linesOf(QUERY_LINKS, query)];
  if (location.hash || query) history.replaceState(history.state, "", location.pathname + kept);
  return lines;
}

/**
 * @param {string[]} words
 * @param {string} text
 */
function linesOf(words, text) {
  const given = new URLSearchParams(text.slice(1));
  return words.filter((word) => given.has(word)).map((word) => `${word} ${given.get(word)}`);
}

/**
 * @param {string | null | undefined} publicUrl
 * @param {string} word
 * @param {string} value
 */
export function linkTo(publicUrl, word, value) {
  return new URL(`?${new URLSearchParams({ [word]: value })}`, publicUrl ?? location.href).href;
}
