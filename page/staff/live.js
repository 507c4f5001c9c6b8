// The class as the server has sent it. Each part comes again only when it changes.

/** @type {Pick<Update, "students" | "absent" | "findings" | "time">} */
export const live = {};

/** @param {Update} update */
export function updateLive(update) {
  live.students = update.students ?? live.students;
  live.absent = update.absent ?? live.absent;
  live.findings = update.findings ?? live.findings;
  live.time = update.time ?? live.time;
}

export function forgetLive() {
  live.students = live.absent = live.findings = undefined;
}

/** @param {number} since by the server's clock, as this computer's may be wrong */
export function minutesSince(since) {
  return Math.floor(Math.max(0, (live.time ?? since) - since) / 60);
}
