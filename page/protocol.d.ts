/**
 * @file Declares the messages between the page and the server, whose side is in src/web/. A message
 * from the server is one or more Updates, each on a line of its own.
 */

/** A whole number up to 10^18, which a JavaScript number would round. */
type Exact = string;

/** A message from the page. `view` is the number of the question that the student saw. */
type ToServer =
  | Hello
  | { line: { text: string; view?: number; typed?: boolean } }
  | { press: { button: Button; view?: number } }
  | { guests: string[] }
  | LiveView
  | "csv"
  | "ping";

/** The first message on each socket, which says who the tab is. */
interface Hello {
  token: string | null;
  inherits: boolean;
  lines: string[];
  guests: string[];
  ends: string[];
  framed: boolean;
  remembered: Remembered;
}

/** What a browser keeps of its guest's progress. */
interface Remembered {
  marks: string[];
  bookmarks: Bookmark[];
  skill: Skill | null;
}

/** How far a student has come in practice. */
type Skill = [level: number, streak: number];

/** A student's place in a lesson. */
type Bookmark = [lesson: number, stepsDone: number];

/** What a control of the page sends when it is pressed. */
type Button =
  | { move: [heap: number | null, amount: Exact] }
  | { erase: Move }
  | { answer: boolean }
  | { traps: number[] }
  | "trap"
  | "skip"
  | { adopt: boolean }
  | { reopen: Bookmark }
  | { command: Command }
  | "refresh"
  | "stop";

/** A command, as its first word and the rest of its line. */
interface Command {
  word: string;
  argument: string;
}

/** A view that the page asks for every second while it is on the screen. */
type LiveView = "tables" | "arena" | "class";

/** News from the server. It has only the parts that have changed. */
interface Update {
  token?: string;
  catalogue?: Catalogue;
  offer?: { token: string; name: string };
  answered?: boolean;
  loggedOut?: boolean;
  status?: Status;
  program?: ProgramResult | null;
  card?: ReportCard | null;
  /** Whether the student has typed `check`. */
  wantsProgramTab?: boolean;
  game?: Game | null;
  /** Whether the game is only sent again because one of its players has another name. */
  isRenamed?: boolean;
  rounds?: Round[];
  board?: Board;
  result?: GameResult;
  ask?: Ask;
  notes?: Note[];
  lasting?: Note[];
  why?: Picture;
  winning?: Move[];
  mistakes?: [round: number, better: Move, reason: string][];
  tables?: Tables;
  arena?: Arena;
  /** The students who have come to this lab, with those who need help first. */
  students?: Student[];
  /** The rest of the roster. */
  absent?: Student[];
  /** The server's time, in seconds. It is in every answer to `class`. */
  time?: number;
  findings?: Findings;
  csv?: string;
  bye?: { reason: string; text: string };
}

/** What stays the same while the server runs. It comes at the start of each socket. */
interface Catalogue {
  version: string;
  run: number;
  url: string | null;
  linePort: number;
  opening: string;
  games: Variant[];
  levels: [name: string, habit: string][];
  lessons: string[];
}

/** A game that can be chosen, with its default options. An option that it lacks is null. */
interface Variant {
  name: string;
  title: string;
  summary: string;
  several: boolean;
  start: string;
  takes: string | null;
  times: string | null;
  misere: boolean | null;
}

/** Who the session's person is, what they have earned, and what they are doing. */
interface Status {
  name: string;
  login: string | null;
  /** The student whose login is over, and who has not logged out. */
  formerLogin: string | null;
  hasRoster: boolean;
  hasDatabase: boolean;
  level: string;
  saved: string[];
  unsaved: string[];
  passed: string[];
  offered: string[];
  offeredLessons: number[];
  bookmarks: Bookmark[];
  lesson: { number: number; step: number; steps: number; won: number; needed: number } | null;
  exam: [right: number, total: number] | null;
  skill: Skill | null;
  isPractising: boolean;
  /** The games that each has won, while two share the screen. */
  together: [red: number, blue: number] | null;
  isCoachOff: boolean;
  table: "hosting" | "watching" | "seated" | "arena" | null;
  opponent: "here" | "away" | "wantsRematch" | null;
  claimIn: number | null;
  /** The student whom a teacher is watching. */
  watched: { name: string; lines: string[] } | null;
  isPaused: boolean;
  /** Whether they are watching a game, at a table or from the arena. */
  isWatching: boolean;
  isTeacher: boolean;
  staff: StaffMember | null;
}

/** A TA or an instructor. */
interface StaffMember {
  name: string;
  role: "ta" | "instructor";
}

/**
 * The game on the board. `side` is the index of the student's own side among `players`, if they
 * have one.
 */
interface Game {
  name: string;
  title: string;
  rules: string;
  warning: string | null;
  verb: "take" | "call" | "divide" | "erase";
  lettered: boolean;
  start: Board;
  goal: Exact;
  players: [string, string] | null;
  side: number | null;
  history: Round[];
}

/** A position, with whatever else its game needs to draw it. */
interface Board {
  heaps: Exact[];
  factors?: [prime: Exact, exponent: number][];
  xor?: Exact;
  groups?: Group[][];
}

/** A move: the index of a heap, and the amount to take from it, divide it by or erase. */
type Move = [heap: number, amount: Exact];
/** The legal moves on one heap, from the least amount to the most. */
type MoveRange = [heap: number, least: Exact, most: Exact];

/** One move of a game, with the position before it. Rounds count from 0. */
interface Round {
  number: number;
  before: Board;
  play: Move;
  text: string;
}

/** How a game has ended. `winner` is a side, or null if nobody has won. */
interface GameResult {
  text: string;
  cause: string;
  hasMistake: boolean;
  winner: number | null;
}

/** The question that the server is waiting on. `clock` is the time left, in milliseconds. */
interface Ask {
  view: number;
  kind: "move" | "number" | "again" | "next" | "continue" | "wait" | "choice" | "traps" | "write";
  traps?: { rules: string; positions: number[][] };
  text?: string;
  moves?: MoveRange[];
  clock?: number;
}

/** Some of the server's words. Their kind decides where they stand, and how they look. */
interface Note {
  kind:
    | "plain"
    | "refusal"
    | "warning"
    | "award"
    | "coach"
    | "screen"
    | "headline"
    | "lesson"
    | "own"
    | "right"
    | "wrong";
  paragraphs: Span[][];
}

/** A part of a paragraph: text, or a command that the page draws as a button. */
type Span = string | Command;

/** A bundle of pieces within a heap. */
interface Group {
  size: number;
  lit: boolean;
}

/** What the coach draws to explain a position. */
interface Picture {
  best: Move | null;
  groups: Group[][] | null;
  line: { sizes: [size: Exact, isTrap: boolean][]; here: Exact; goal: Exact | null } | null;
  bundles: {
    columns: [size: Exact, isOdd: boolean][];
    rows: { label: string; has: boolean[] }[];
  } | null;
}

/** A table in the list. `other` is the opponent, or whoever the seat is kept for. */
interface Table {
  name: string;
  other: string | null;
  game: string;
  position: string;
}

/** The tables to join and the games to watch. `more` counts those that are not listed. */
interface Tables {
  online: number;
  open: Table[];
  playing: Table[];
  more: number;
}

/** The arena as everybody sees it. `left` is the time left, in milliseconds. */
interface Arena {
  phase: "open" | "running" | "finishing" | "over";
  left: number | null;
  title: string | null;
  players: number;
  rows: ArenaRow[];
  next: string[];
  live: { game: Game; board: Board; round: number; winner: number | null } | null;
  answers: string[];
}

/** A player's row in the standings. `found` is the percentage of winning moves that they found. */
interface ArenaRow {
  rank: number;
  name: string;
  wins: number;
  games: number;
  found: number | null;
}

/** Somebody who is on the roster, or has a session, or was a guest at this lab. */
interface Student {
  enrolled?: { name: string; login: string; sections: string[] };
  marks?: string[];
  /**
   * The checks that their program has failed, and not passed since. It is left out until they have
   * checked it.
   */
  faults?: string[];
  seen?: {
    names: string[];
    presence: "here" | "away" | "gone";
    doing: string;
    since: number;
    on?: string;
    need?: string;
  };
}

/** What the class made of the lessons' steps. */
interface Findings {
  steps: {
    lesson: number;
    step: number;
    answered: number;
    wrong: number;
    commonest: { text: string; count: number } | null;
  }[];
  written: { number: number; lesson: number; text: string; isShown: boolean }[];
}

/** The projector's `join.json`. Its `arena.json` is an Update. */
interface Joining {
  url: string;
  nc: string;
  qr: Qr;
}

/** A QR code: the length of its side, and its dark squares as an SVG path. */
interface Qr {
  size: number;
  path: string;
}

/** The JSON in the answer of each route under `course/`. A refusal has only its cause. */
type CourseAnswers = {
  marks: Grid | null;
  history: HistoryRow[];
  program: ProgramResult | null;
  code: ShownCode;
  preview: Preview;
  staff: { members: StaffMember[]; history: HistoryRow[] };
  grades: Grades;
  /** The students whose late marks the file leaves out. */
  report: string[];
  /** The files of the earlier terms, with the latest first. */
  terms: string[];
  "hand-in": ProgramResult | null;
  "add-staff": ShownCode;
  "new-term": string;
} & Record<"award" | "extend" | "revoke" | "grading" | "remove" | "remove-staff", null> &
  Record<"slips" | "backup", null> &
  Record<"enrol" | "codes" | "working-codes", IssuedCode[]>;

/**
 * The class and its marks. The server sends null in its place if the page has this version already.
 */
interface Grid {
  version: string;
  students: GridRow[];
  /** The saved one, or else the default. */
  grading: Grading;
  isGradingSaved: boolean;
  url: string;
  maxBytes: number;
}

/** One student of the class, with their marks. */
interface GridRow {
  name: string;
  login: string;
  sections: string[];
  marks: HeldMark[];
  isNew: boolean;
  hasLoggedIn: boolean;
  program?: ProgramSummary;
}

/** A mark that is on record. Without a score, it is whole. */
interface HeldMark {
  mark: string;
  /** The date in seconds since 1970, which is left out unless it decides whether it is late. */
  date?: number;
  score?: [points: number, outOf: number];
  note?: string;
  isAwarded?: boolean;
  isLate?: boolean;
  isExtended?: boolean;
}

/** The marks that count, and the due time in seconds since 1970. */
interface Grading {
  required: [mark: string, weight: number][];
  due: number | null;
}

/** All that explains a student's grade to them. */
interface ReportCard {
  marks: HeldMark[];
  /** The saved grading. It and the percentage are null until an instructor has saved one. */
  grading: Grading | null;
  percentage: number | null;
  handIn: ProgramResult | null;
}

/** A student's own check of their program, or the verdicts on the one that they handed in. */
interface ProgramResult {
  summary: ProgramSummary;
  checks: { id: string; status: "passed" | "failed" | "unknown"; headline: string }[];
  explanation: string;
}

/** A result in a few words, such as "8 of 9, last-stick", with its time in seconds since 1970. */
interface ProgramSummary {
  text: string;
  time: number;
}

/** One change in the history of a student or of the staff. */
interface HistoryRow {
  time: string;
  who: string;
  what: string;
  detail: string;
}

/** A new login code, which is shown once. */
interface ShownCode {
  name: string;
  code: string;
  qr: Qr | null;
}

/** A student's new code. The page only sends the student back, for the slips. */
interface IssuedCode {
  student: Record<string, string | string[]>;
  code: string;
}

/** How a roster was read, and either what enrolling it would do or why it is refused. */
interface Preview {
  layout: RosterLayout | null;
  plan: ImportPlan | null;
  refusal: RosterRefusal | null;
}

/** How a roster is read. Lines and columns count from 1. */
interface RosterLayout {
  top: [line: number, cells: string[]][];
  header: number | null;
  login: number[];
  names: number[];
  section: number | null;
  guessedEncoding: string | null;
}

/** Why a roster is refused, and any line that can be skipped or kept to get past that. */
interface RosterRefusal {
  text: string;
  lineToSkip: number | null;
  lineToKeep: number | null;
}

/** What enrolling a roster would do. */
interface ImportPlan {
  students: PlanRow[];
  absent: Person[];
  leftOut: LeftOut[];
  notes: string[];
  /** The cells that depend on the guess of the encoding. */
  accented: string[];
  mayBeNewTerm: boolean;
}

/** One student of a roster, and what enrolling would change for them. */
interface PlanRow {
  name: string;
  login: string;
  sections: string[];
  lines: number[];
  status: "new" | "back" | "changed" | "same";
  changes: string;
  /** The enrolled student whom the instructor has said, or has yet to say, that this one is. */
  sameAs: Person | null;
  isInDoubt: boolean;
}

/** An enrolled student, as a menu or a list names them. */
interface Person {
  login: string;
  label: string;
}

/** A line of a roster that gives no student, with the reason. */
interface LeftOut {
  line: number;
  reason: string;
  text: string;
  canBeKept: boolean;
}

/** The assignments to choose from, or else what to know about the file. */
interface Grades {
  titles?: string[];
  rows?: GradeRow[];
  remarks?: { text: string; isWarning: boolean }[];
}

/** What the file does for one student. It has only the marks that are required. */
interface GradeRow {
  name: string;
  login: string;
  marks: HeldMark[];
  score: number;
  oldGrade: string;
  outcome: "written" | "lowered" | "wouldGoDown" | "excused" | "noMarks" | "noUsableId";
}
