// The class as the server last sent it.

export const live = {
  /** @type {Student[] | null} */
  students: null,
  /** @type {Findings | null} */
  findings: null,
};

/** @param {Update} update */
export function updateLive({ students, findings }) {
  live.students = students ?? live.students;
  live.findings = findings ?? live.findings;
}

export function forgetLive() {
  Object.assign(live, { students: null, findings: null });
}
