/** @file Writes letters, times and the server's words as the page shows them. */

/**
 * Returns the text with its first letter in upper case.
 * @param {string} text
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Returns a time that is left, such as "1:05". It rounds up, and never goes below "0:00".
 * @param {number} milliseconds
 */
export function clockText(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Returns a time such as "14:02", with its date if that is not today.
 * @param {number} seconds since 1970
 */
export function timeOfDay(seconds) {
  const time = new Date(seconds * 1000);
  const clock = time.toTimeString().slice(0, 5);
  if (time.toDateString() === new Date().toDateString()) return clock;
  return `${time.toLocaleDateString("en-GB", { day: "numeric", month: "short" })} ${clock}`;
}

/**
 * Returns a time with its zone, such as "15 Jan 2027, 23:59 GMT-5".
 * @param {number} seconds since 1970
 */
export function timeWithZone(seconds) {
  return new Date(seconds * 1000).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/**
 * Returns the letter of a heap, which is A for heap 0.
 * @param {number} heap
 */
export function letter(heap) {
  return String.fromCharCode("A".charCodeAt(0) + heap);
}

/**
 * Returns a command as it would be typed.
 * @param {Command} command
 */
export function commandText({ word, argument }) {
  return `${word} ${argument}`.trimEnd();
}

/**
 * Returns a note as text, with a line for each paragraph.
 * @param {Note} note
 */
export function plainText({ paragraphs }) {
  return paragraphs.map((spans) => spans.map(spanText).join("")).join("\n");
}

/**
 * Returns a span's text, or its command as it would be typed.
 * @param {Span} span
 */
function spanText(span) {
  return typeof span === "string" ? span : commandText(span);
}
