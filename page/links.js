// Links for a course page, such as ?play=nim+1+2&level=perfect and #login=CODE.

/** In the order in which they are acted on. Each is also the word of its command. */
const QUERY_LINKS = ["level", "play", "lesson", "join", "watch"];
/** Secrets come after the #, which a browser sends to no server. */
const SECRET_LINKS = ["login", "teacher"];

/**
 * Returns the commands that the address asks for, and takes them out of it. So a reload does not
 * repeat them, and a code stays neither on the screen nor in the tab's history.
 */
export function takeLinkLines() {
  /**
   * @param {string[]} words
   * @param {string} text
   */
  const linesOf = (words, text) => {
    const given = new URLSearchParams(text.slice(1));
    return words.filter((word) => given.has(word)).map((word) => `${word} ${given.get(word)}`);
  };
  const lines = [...linesOf(SECRET_LINKS, location.hash), ...linesOf(QUERY_LINKS, location.search)];
  if (location.hash || location.search) history.replaceState(null, "", location.pathname);
  return lines;
}

/**
 * @param {string | null | undefined} publicUrl
 * @param {string} word
 * @param {string} value
 */
export function linkTo(publicUrl, word, value) {
  return new URL(`?${new URLSearchParams({ [word]: value })}`, publicUrl ?? location.href).href;
}
