/**
 * @file Holds every word that only staff read. What is said of a file, and why something is
 * refused, come from the server.
 */

import { capitalised } from "../format.js";

/**
 * Returns the server's words, which begin in lower case, as a sentence. Words of several lines end
 * in a list, and get no full stop.
 * @param {string} text
 */
export function sentence(text) {
  return capitalised(text) + (text.includes("\n") ? "" : ".");
}

/**
 * Returns a count with its noun, such as "1 student" or "2 students".
 * @param {number} count
 */
function students(count) {
  return count === 1 ? "1 student" : `${count} students`;
}

/**
 * The names of the Course tab's screens.
 * @type {Record<string, string>}
 */
export const views = {
  start: "Start",
  roster: "Roster",
  marks: "Marks",
  grades: "Grades",
  staff: "Staff",
};

/** The words that several screens have. */
export const common = {
  insecure:
    "This connection is not encrypted: others on this network could read your code and the marks.",
  projector: "Projector",
  parts: "Parts of the course",
  working: "Working…",
  noAnswer:
    "The server did not answer. Check your connection, and whether it was done, before you try again.",
  automatic: "Automatic",
  student: "Student",
  section: "Section",
  allSections: "All sections",
  encoding: "Encoding",
  more: "Show more",
  done: "Done",
  /** @param {string} name */
  unreadable: (name) => `${name} cannot be read. Choose a file, and not a folder.`,
  /** @param {string} name */
  codeOf: (name) => `The code of ${name}`,
  loginSquare: "QR code that logs them in",
  shownOnce: "Have them scan the square, and write the code down. It is shown only now.",
};

/** The words in the Class tab. */
export const teacher = {
  title: "Your class",
  coachOff: "Coach off",
  hideNames: "Hide names",
  headings: ["Student", "Section", "Doing", "For", "Needs help"],
  actions: "Actions",
  nobody: "No student has come yet.",
  /** @param {number} count */
  hiddenGuests: (count) =>
    `Guests have no section, so they are listed here only if they need help. Other guests: ${count}.`,
  backToClass: "Back to the class",
  /** @param {number} count */
  absent: (count) => (count > 0 ? `Not come: ${count}` : "Everybody has come"),
  /** @param {number} total */
  ofPassed: (total) => ` of ${total} passed, `,
  /** @param {number} count */
  working: (count) => `${count} on it`,
  /** @param {number} count */
  minutes: (count) => `${count} min`,
  /** @type {(doing: string, minutes: number) => string} */
  doingFor: (doing, minutes) => `${doing}, for ${minutes} min `,
  guest: "guest",
  watch: "Watch",
  kick: "Kick",
  unnamed: "A student",
  removeName: "Remove name",
  /** @param {string} name */
  remove: (name) => `Remove ${name}`,
  /** @type {(name: string) => Question} */
  reallyRemove: (name) => ({
    title: `Remove the name ${name}?`,
    detail:
      "It is replaced everywhere, and nobody can choose it again. Its owner keeps their score.",
    yes: "Remove the name",
    no: "Cancel",
  }),
  /** @type {(name: string) => Question} */
  reallyKick: (name) => ({
    title: `Kick ${name}?`,
    detail:
      "This closes all their sessions, erases their score in the arena, and bars the name. Their marks stay.",
    yes: "Kick, and erase the score",
    no: "Cancel",
  }),
};

/** The words for what the class made of the lessons' steps. */
export const findings = {
  /** @type {(lesson: number, written: number) => string} */
  title: (lesson, written) =>
    `Lesson ${lesson}: wrong answers${written > 0 ? `, and written rules (${written})` : ""}`,
  /** @type {(step: number, wrong: number, answered: number) => string} */
  step: (step, wrong, answered) => `Step ${step}: ${wrong} of ${answered} wrong`,
  /** @type {(text: string, count: number) => string} */
  commonest: (text, count) => `Commonest, by ${count}: ${text}`,
  board: "Put on my board",
  /** @type {(lesson: number, step: number) => string} */
  entry: (lesson, step) => `lesson ${lesson}, step ${step}`,
  show: "Show on the projector",
  shown: "On the projector",
  takeOff: "Take off",
  clear: "Take all off the projector",
};

/** The words of a teacher's controls for the arena. */
export const arena = {
  chooser: { title: "Choose a game for the arena", start: "Start the arena" },
  minutes: "Minutes",
  badMinutes: "Give the minutes as a number above 0 and up to 1440, like 10.",
  start: "Start an arena",
  stop: "Stop",
  cancel: "Cancel the last games",
  /** @type {Question} */
  reallyCancel: {
    title: "Cancel the games that are still on?",
    detail: "They will not count. If you wait, the arena ends when they do.",
    yes: "Cancel the games",
    no: "Let them finish",
  },
  /** @type {Question} */
  reallyReplace: {
    title: "Replace the last arena's standings?",
    detail: "To keep them, go back and press Download CSV first.",
    yes: "Replace them",
    no: "Go back",
  },
  download: "Download CSV",
};

/** The encodings in which a file can be read, each as its name for the server and its label. */
export const encodings = [
  ["windows-1252", "Western European"],
  ["macintosh", "Western, from an old Mac"],
  ["windows-1250", "Central European"],
  ["windows-1257", "Baltic"],
  ["windows-1254", "Turkish"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1258", "Vietnamese"],
  ["windows-874", "Thai"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["gbk", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
];

/** The words on the Start screen. */
export const start = {
  title: "Students scan this, and are playing",
  terminal: "Or in a terminal: ",
  local:
    "This address works only on this computer. Join the room's network, and start nimlab again with teach.",
  stuck: "If a phone cannot get in",
  /** @param {string} url */
  checks: (url) => [
    "The phone must be on the same Wi-Fi as the computer that runs nimlab, and not on mobile data.",
    `If the address is typed, it must be all of ${url}`,
    "If that computer asked whether to allow nimlab on the network, it needs a yes. Otherwise allow nimlab in its firewall's settings, for public networks too.",
    "Turn off any VPN on it. After that, or after it has joined another Wi-Fi, close nimlab and start it again: its address has changed.",
    "A school's or a guest Wi-Fi may keep devices apart. Ask whoever runs it, or use a hotspot or a router of your own.",
  ],
  project: "Show it on the projector",
  follow: "See who is playing",
  enrol: "Add your class",
  guests: "Everybody can play without that. To have their marks saved, add your class.",
};

/** The words on the Marks screen. */
export const marks = {
  search: "Find a student",
  demo: "Record demo",
  /** @type {(name: string, isLate: boolean) => string} */
  recorded: (name, isLate) =>
    `Recorded the demo of ${name}.${isLate ? " It is late, so it counts only if you open them and press Extend." : ""}`,
  /** @param {HeldMark} held */
  inBrief({ score, isLate }) {
    if (isLate) return score ? `${score.join("/")} late` : "late";
    return score?.join("/") ?? "✓";
  },
  /** @type {(shown: number, found: number, all: number) => string} */
  count(shown, found, all) {
    if (all === 0) return "Nobody is enrolled yet. An instructor does that under Roster.";
    if (found === 0) return "No student matches.";
    return shown < found ? `The first ${shown} of ${students(found)}` : students(found);
  },
};

/** The words for the checks that students have run on their own programs. */
export const programs = {
  heading: "Their own check",
  none: "No check yet",
  /** @param {string} name */
  of: (name) => `The program of ${name}`,
  ownComputer: "It ran on their own computer, so it earns no mark.",
  /** @type {(exam: string, hasPassed: boolean) => string} */
  exam: (exam, hasPassed) => `${exam} ${hasPassed ? "passed" : "not passed"}`,
  title: "Programs",
  /** @type {(count: number, isAnyFailing: boolean) => string} */
  checked: (count, isAnyFailing) =>
    `${students(count)} ran the check. ${isAnyFailing ? "Still wrong:" : "Nobody fails a check."}`,
  /** @type {(fault: string, count: number) => string} */
  failing: (fault, count) => `${fault}: ${students(count)}`,
};

/** The words on the screen of one student. */
export const student = {
  back: "All students",
  gone: "They are not in the class. Enrolling them again brings their marks back, unless a new term has begun.",
  earned: "Earned",
  given: "Awarded",
  extend: "Extend",
  undoExtension: "Undo extension",
  score: "Score…",
  handIn: "The program that they handed in",
  lacks: "Not yet",
  award: "Award",
  revoke: "Revoke",
  exam: "Any exam",
  awardExam: "Award the exam",
  /** @param {string} mark */
  awarded: (mark) => `Awarded: ${mark}.`,
  /** @param {string} mark */
  revoked: (mark) => `Revoked: ${mark}.`,
  login: "Their login",
  newCode: "Issue a new code",
  remove: "Remove from the class",
  history: "History",
  /** @type {(mark: string, name: string) => Question} */
  reallyRevoke: (mark, name) => ({
    title: `Revoke ${mark} of ${name}?`,
    detail: "Only a new pass or award gives it back. The history keeps both, with your name.",
    yes: "Revoke it",
    no: "Cancel",
  }),
  /** @type {(name: string) => Question} */
  reallyReset: (name) => ({
    title: `Issue a new code to ${name}?`,
    detail: "Their old code stops working. Their marks stay.",
    yes: "Issue it",
    no: "Cancel",
  }),
  /** @type {(name: string) => Question} */
  reallyRemove: (name) => ({
    title: `Remove ${name} from the class?`,
    detail:
      "Their code stops working, and they are in no report. Enrolling them again brings their marks back.",
    yes: "Remove them",
    no: "Cancel",
  }),
};

/** The words in the dialog that gives a mark a score. */
export const score = {
  /** @type {(mark: string, name: string) => string} */
  title: (mark, name) => `${mark} of ${name}`,
  points: "Score",
  outOf: "Out of",
  whole: "With no score, they get the whole mark.",
  note: "Note for the student",
  date: "Shown or handed in at",
  /** @param {string} zone */
  zone: (zone) => `Fill this in if it was on another day. The time zone is ${zone}.`,
  neverLate: "If you award a lesson or an exam, or change its score, it counts whatever its date.",
  cancel: "Cancel",
  save: "Save the mark",
};

/** The words on the Roster screen. */
export const roster = {
  source: "Add students",
  drop: "Drop or choose a file: a spreadsheet, or your gradebook's export",
  paste: "Or paste a list, with a student on each line",
  example: "Names, logins or email addresses",
  noGradebook:
    "Without logins, nimlab cannot fill in a gradebook's export. If you use a gradebook, drop its export here instead.",
  preview: "Check how it was read",
  header: "Header",
  none: "None",
  /** @type {(line: number, cells: string) => string} */
  line: (line, cells) => (cells ? `Line ${line}: ${cells}` : `Line ${line}`),
  top: "The first rows of the file",
  sections: "Lab sections",
  logins: "Logins",
  names: "Names",
  firstNames: "First names, if apart",
  headings: ["Name", "Login", "Section", "Status", "Leave out"],
  skip: "Skip",
  /** @param {string} login */
  skipOne: (login) => `Skip ${login}`,
  /** @param {number} line */
  skipLine: (line) => `Skip line ${line}`,
  /** @param {number} line */
  keepLine: (line) => `Line ${line} is right`,
  skipped: "which you have skipped",
  doubted: "which you have said is right",
  /** @param {string} student */
  sameAs: (student) => `The same as ${student}`,
  /** @param {string} login */
  whoIs: (login) => `Who ${login} is`,
  somebodyNew: "Not in the class yet",
  /** @param {number} count */
  renamed: (count) =>
    `${students(count)} would get a name that has no word in common with their present one. This may be another class. Tick each who is the same student.`,
  /** @param {string[]} cells */
  checkLetters: (cells) =>
    `This file is not Unicode, so its letters are a guess. If one is wrong, choose another Encoding: ${cells.slice(0, 100).join("; ")}`,
  statuses: { new: "new", back: "back in the class", changed: "changed", same: "enrolled already" },
  /** @type {(counts: string[], leftOut: number) => string} */
  counted: (counts, leftOut) =>
    `Students: ${counts.join(", ")}${leftOut > 0 ? `. Lines left out: ${leftOut}` : ""}`,
  onlyNames: "My list has only names, and no logins",
  /** @param {number} count */
  absent: (count) => `Enrolled, but not in this list: ${count}. They stay in the class`,
  leftOut: "Left out",
  /** @type {(line: number, reason: string) => string} */
  why: (line, reason) => `Line ${line}, ${reason}`,
  bringBack: "Bring back",
  /** @param {number} line */
  bringBackLine: (line) => `Bring back line ${line}`,
  /** @param {number} count */
  showAll: (count) => `Show all ${count}`,
  /** @param {number} count */
  enrol: (count) => `Enrol ${students(count)}`,
  fewShared:
    "This list shares few students with your class. If it is next term's, last term's marks would count for those who repeat.",
  newTermFirst: "Start a new term first",
  term: "New term",
  aboutTerm:
    "This puts the students, their marks and their history aside in a file. The staff and the weights stay, and the due time is dropped.",
  newTerm: "Start a new term",
  /** @type {(count: number) => Question} */
  reallyEndTerm: (count) => ({
    title: "Start a new term?",
    detail: `This puts ${students(count)} aside, and their codes stop working. You can still download their marks under Grades, but fill in your gradebook first.`,
    yes: "Put this term aside",
    no: "Cancel",
  }),
  /** @param {string} file */
  termEnded: (file) => `A new term has begun. The last one is kept as ${file}`,
};

/** The words on the card for a backup. */
export const backup = {
  title: "Backup",
  about: "A backup has every name, mark and history, so keep it where only you can read it.",
  download: "Download a backup",
  /** @param {string} file */
  downloaded: (file) => `The backup is downloaded. To go back to it, run: nimlab restore ${file}`,
};

/** The words for new codes, and for issuing them again. */
export const codes = {
  /** @param {number} count */
  title: (count) => `New codes for ${students(count)}`,
  onlyCopy:
    "Print or download them now: nimlab keeps no copy. If they get lost, issue them again below.",
  /** @param {string} url */
  address: (url) =>
    `The slips send students to ${url}. If that is another address in class, they type their code there.`,
  none: "The class is up to date. Nobody is new, so there are no new codes.",
  print: "Print the slips",
  download: "Download the codes",
  blocked:
    "The browser did not open a tab for the slips. Allow pop-ups for this page, and press again.",
  opened: "The slips are in a new tab. Print it from the browser's menu.",
  again: "Issue codes again",
  aboutAgain: "For slips that were lost or never printed. For one student, open them under Marks.",
  whose: "For",
  latest: "The latest students to be added",
  unseen: "Those who have never logged in",
  everybody: "Everybody",
  issue: "Issue new codes",
  nobody: "Nobody is in that group now.",
  /** @type {(count: number, group: string) => Question} */
  reallyIssue: (count, group) => ({
    title: `Issue new codes to ${students(count)} (${group})?`,
    detail: "Their old codes and slips stop working. Their marks stay.",
    yes: "Issue them",
    no: "Cancel",
  }),
  /** @type {Question} */
  reallyLeave: {
    title: "Some new codes are not printed",
    detail:
      "They are under Roster, and nimlab keeps no copy. If you log out, you will have to issue them again.",
    yes: "Log out all the same",
    no: "Stay",
    worksOffline: true,
  },
};

/** The words in the form for the grading. */
export const grading = {
  title: "Grading",
  counts: "What counts, and its weight",
  /** @param {string} mark */
  weight: (mark) => `Weight of ${mark}`,
  addExam: "Add an exam",
  due: "Due date, if any",
  /** @param {string} zone */
  dueTime: (zone) => `Due time (${zone})`,
  wholeDate: "Finish the due date and time, or clear the date.",
  save: "Save the grading",
  edited: "Your changes are not saved yet.",
  isDefault: "This is the default. Students see what counts once you save it.",
  /** @param {string | false} due */
  saved: (due) => (due ? `Saved. A mark is late after ${due}.` : "Saved, with no due time."),
  saveFirst: "Save the grading first: you have changed it above.",
};

/** The words on the Grades screen. */
export const grades = {
  gradebook: "For your gradebook",
  how: "In Canvas, Moodle, Blackboard or Brightspace, make an assignment in points, and export the grades. You get that file back with the assignment filled in.",
  drop: "Drop or choose the export",
  assignment: "Assignment",
  choose: "Choose…",
  chooseOne: "Choose the assignment to fill in.",
  shared: "Several assignments have that name. Choose one by its whole heading.",
  points: "Points",
  exported: "As in the export",
  zeros: "Give 0 to students with no mark that counts",
  lower: "Write a score even if it is lower than the old grade",
  table: "Each student's score",
  headings: ["Student", "Marks", "Score", "Old grade", "In the file"],
  noMarks: "No marks",
  outcomes: {
    written: "Written",
    lowered: "Written, and lower",
    wouldGoDown: "Left out: it would go down",
    excused: "Left out: excused",
    noMarks: "Left out: no mark counts",
    noUsableId: "Left out: no usable id",
  },
  download: "Download the grades",
  downloaded: "Downloaded. Import it as it is, without opening it in a spreadsheet.",
  late: "Late marks",
  aboutLate: "These do not count. To make one count, open the student and press Extend.",
  list: "Without a gradebook",
  downloadList: "Download everybody's marks",
  terms: "Earlier terms",
  downloadTerm: "Download the marks",
  /** @param {string[]} lines */
  leftOutAsLate: (lines) => `These marks were late, and are not in the file:\n${lines.join("\n")}`,
};

/** The words on the Staff screen. */
export const staff = {
  addTitle: "Add somebody",
  roles:
    "A TA records, extends and revokes marks, issues a new code and reads the history. An instructor also changes the roster, the grading, the staff and the term, and downloads grades and backups.",
  name: "Name",
  role: "Role",
  add: "Add",
  members: "On the staff",
  you: " (you)",
  remove: "Remove",
  changes: "Changes",
  /** @type {(name: string) => Question} */
  reallyRemove: (name) => ({
    title: `Remove ${name} from the staff?`,
    detail:
      "Their code stops working at once, also where they are logged in. The marks that they gave stay.",
    yes: "Remove them",
    no: "Cancel",
  }),
};
