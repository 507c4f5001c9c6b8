/** @file Holds the class as the server has sent it. Each part comes again only when it changes. */

/**
 * The latest of each part of the class, and the server's time.
 * @type {Pick<Update, "students" | "absent" | "findings" | "time">}
 */
export const live = {};

/**
 * Takes the parts of the class that an update has.
 * @param {Update} update
 */
export function updateLive(update) {
  live.students = update.students ?? live.students;
  live.absent = update.absent ?? live.absent;
  live.findings = update.findings ?? live.findings;
  live.time = update.time ?? live.time;
}

/** Forgets who has come, who is absent, and the findings. */
export function forgetLive() {
  live.students = undefined;
  live.absent = undefined;
  live.findings = undefined;
}

/**
 * Returns the whole minutes since a time. It goes by the server's clock, as this computer's may be
 * wrong.
 * @param {number} since in seconds
 */
export function minutesSince(since) {
  return Math.floor(Math.max(0, (live.time ?? since) - since) / 60);
}
