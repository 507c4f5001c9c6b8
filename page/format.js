// Words and numbers as the page writes them.

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * `lesson2` is Lesson 2, and `exam:nim` is Exam: nim.
 * @param {string} mark
 */
export function markTitle(mark) {
  return mark.replace(/^lesson/, "Lesson ").replace(/^exam:/, "Exam: ");
}

/** @param {Note} note */
export function plainText({ paragraphs }) {
  const words = (/** @type {Span} */ span) => (typeof span === "string" ? span : span.command);
  return paragraphs.map((spans) => spans.map(words).join("")).join("\n");
}
