/**
 * @file Holds every word that the scripts show to a student. The fixed headings and labels are in
 * the HTML, and the rules, the coach and the refusals come from the server.
 */

import { capitalised, letter } from "./format.js";

/** The words for a move: its name, how it is told once it is made, and its worth. */
export const moves = {
  /** @type {(game: Game, board: Board, move: Move) => string} */
  name: (game, board, move) =>
    withVerb(
      { take: "take", call: "call up to", divide: "divide by", erase: "erase" },
      game,
      board,
      move,
    ),
  /** @type {(game: Game, board: Board, move: Move) => string} */
  made: (game, board, move) =>
    withVerb(
      { take: "took", call: "called up to", divide: "divided by", erase: "erased" },
      game,
      board,
      move,
    ),
  winning: "A winning move",
  losing: "A losing move",
};

/**
 * Returns a move in words, such as "take 2 from A". A call is named by the number that it reaches.
 * Its heap is what is left to call: with a goal of 21 and 15 left, a move of 2 is "call up to 8".
 * @type {(verbs: Record<Game["verb"], string>, game: Game, board: Board, move: Move) => string}
 */
function withVerb(verbs, game, board, [heap, amount]) {
  const called = game.verb === "call" ? BigInt(game.goal) - BigInt(board.heaps[0]) : 0n;
  return `${verbs[game.verb]} ${called + BigInt(amount)}${from(game, heap)}`;
}

/**
 * Returns words such as " from A", or "" in a game whose heaps have no letters.
 * @type {(game: Game, heap: number) => string}
 */
function from(game, heap) {
  return game.lettered ? ` from ${letter(heap)}` : "";
}

/** The labels on the board. */
export const board = {
  left: "left",
  /** @type {(first: number, goal: number) => string} */
  leftToCall: (first, goal) => `left, from ${first} to ${goal}`,
  howMany: "How many?",
  wholeNumber: "A whole number, like 2",
  pick: "Pick a move",
  /** @type {(game: Game, heap: number) => string} */
  amountLabel: (game, heap) => `How many to ${game.verb}${from(game, heap)}`,
  /** @type {(game: Game, heap: number) => string} */
  take: (game, heap) => `${capitalised(game.verb)}${from(game, heap)}`,
  /** @param {NonNullable<Board["factors"]>} factors */
  product: (factors) =>
    factors.map(([prime, times]) => `${prime} to the power ${times}`).join(", times "),
  /** @param {Exact[]} numbers */
  numbers: (numbers) => `Numbers: ${numbers.join(", ")}`,
  /** @param {Exact | undefined} xor */
  xor: (xor) => `XOR = ${xor}`,
};

/** The words for the two players above the board. */
export const players = {
  you: "You",
  computer: { name: "The computer", label: "Computer" },
  monkey: { name: "The monkey", label: "Monkey" },
  away: "away",
  timeLeft: "Time left",
};

/** The headlines above the board, and the lines under them. */
export const headline = {
  loading: "Setting up the board",
  yourMove: "Your move",
  /** @param {string} name */
  moves: (name) => `${name} moves`,
  /** @param {string} name */
  won: (name) => `${name} won`,
  /** @param {string} name */
  opponent: (name) => ({
    here: "",
    away: `${name} is away.`,
    wantsRematch: `${name} wants a rematch.`,
    left: `${name} has left the table.`,
  }),
  /** @param {string} reason */
  offline: (reason) => (reason.startsWith("offline") ? "You are offline" : "Not connected"),
  ended: "The game has ended",
  winnable: "You could have won that one.",
  paused: "You ran out of time",
  /** @param {number} round */
  review: (round) => `Looking back at round ${round}`,
  readOn: "Read, and then go on",
  next: "What next?",
};

/** The labels of the buttons below the board, and the question before giving up. */
export const actions = {
  yes: "Yes",
  no: "No",
  rematch: "Rematch",
  playAgain: "Play again",
  goOn: "Go on",
  start: "Start",
  resume: "Continue",
  newGame: "New game",
  nextLesson: "Next lesson",
  firstLesson: "Take a lesson",
  /** @param {string} time */
  inTime: (time) => ` in ${time}`,
  /** @type {(action: string) => Question} */
  giveUp: (action) => ({
    title: "Give up against your classmate?",
    detail: "They win the game, and that cannot be undone.",
    yes: action,
    no: "Keep playing",
  }),
  stopWatching: "Stop watching",
  markMoves: "Mark winning moves",
};

/**
 * The labels of the buttons that are not labelled with their command.
 * @type {Record<string, string>}
 */
export const commands = {
  login: "Log in",
  logout: "Log out",
  who: "Classmates",
  claim: "Claim the win",
};

/**
 * Returns the label of the button for a command.
 * @param {string} command with its argument
 */
export function commandLabel(command) {
  if (/^lesson \d continue$/.test(command)) return actions.resume;
  return commands[command] ?? capitalised(command);
}

/** The words in the coach's card, its pictures and a review. */
export const coach = {
  titles: { review: "Review", why: "Why", coach: "Coach", other: "Messages" },
  off: "Your teacher has turned the coach off for now, so Hint, Why and Review are gone.",
  trap: "a trap",
  lines: {
    heap: {
      title: "Heap sizes",
      key: "A trap: whoever must move there loses.",
      roles: { now: "now", leave: "leave" },
    },
    counting: {
      title: "Numbers",
      key: "A trap: stop on it, and the other side loses.",
      roles: { now: "now", leave: "stop" },
    },
  },
  bundles: "Bundles",
  bundlesOf: "Bundles of",
  count: "Count",
  odd: "odd",
  even: "even",
  boardHad: "The board had",
  /** @param {number} number */
  round: (number) => `Round ${number}`,
  gaveUp: "gave up",
  /** @param {string} move */
  mistake: (move) => `Mistake: ${move} wins`,
};

/** The words in the dialog in which a game is chosen. */
export const chooser = {
  play: { title: "Choose a game", start: "Start" },
  host: { title: "Choose a game to host", start: "Open the table" },
  drawn: "Drawn at random",
  faults: {
    start: "Start with one whole number, like 20.",
    starts: "Start with whole numbers, like 2 5 7.",
    "own-takes": "Give the amounts as whole numbers from 1 up, like 1, 3, 4.",
    times: "Give a whole number from 1 to 10.",
    guest: "A name is one word of letters, digits, - or _.",
  },
  startWith: "Start with",
  startWithSeveral: "Start with (like 2 5 7)",
  takes: {
    "1-2": "1 or 2",
    "1-3": "1 to 3",
    "1-4": "1 to 4",
    "1-5": "1 to 5",
    any: "any number",
    own: "other amounts",
  },
};

/** The words for the list of lessons, their steps and their progress. */
export const lessons = {
  /** @type {(number: number, title: string) => string} */
  title: (number, title) => `Lesson ${number}: ${title}`,
  /** @param {number} number */
  entry: (number) => `lesson ${number}`,
  /** @type {(step: number, steps: number) => string} */
  step: (step, steps) => `Step ${step} of ${steps}`,
  /** @type {(done: number, steps: number) => string} */
  stepsDone: (done, steps) => `${done} of ${steps} steps done`,
  /** @type {(won: number, needed: number) => string} */
  check: (won, needed) => `The check: ${won} of ${needed} won`,
  traps: "Tick every trap",
  write: "What do you think the rule is?",
  /** @type {(letters: string[], fixed: number[]) => string} */
  grid: (letters, fixed) =>
    [
      ...fixed.map((size, heap) => `${letters[heap]} is ${size}.`),
      `Each row is a size of ${letters.at(-2)}, and each column a size of ${letters.at(-1)}.`,
    ].join(" "),
  exam: "Exam",
  /** @type {(number: number, total: number) => string} */
  examPosition: (number, total) => `Position ${number} of ${total}`,
  startOver: "Start over",
  repeat: "Repeat",
  passed: "Passed",
  begun: "In progress",
  notStarted: "Not started",
};

/** The words for practice. */
export const practice = {
  title: "Practice",
  entry: "practice",
  about: "Puzzles without end, from the lessons that you have passed",
  question: "Find a winning move",
  trap: "It is a trap",
  /** @param {Skill} skill */
  skill: ([level, streak]) => `Streak ${streak}, level ${level}`,
};

/** The words for two at one screen. */
export const together = {
  colours: ["Red", "Blue"],
  /** @param {string} name */
  turn: (name) => `${name} to move`,
  /** @param {number} count */
  wins: (count) => `Games won: ${count}`,
  enlarge: "Full screen",
  shrink: "Leave full screen",
};

/** The words in the Program tab. */
export const program = {
  noResult: "There is none yet. It appears here when a check with your code has finished.",
  forGuest:
    "Log in here, and add login and your code to the line. Your result then appears here, and your TA can see it.",
};

/** The words in the Marks tab. */
export const marks = {
  /** @param {string} mark such as `lesson2`, `exam:nim` or `program` */
  title: (mark) => capitalised(mark.replace(/^(lesson|exam:)/, "$1 ")),
  forStudent:
    "Your marks are saved as you earn them. On a shared computer, log out before you leave.",
  forFormerStudent: "Log in with your new code, to see your marks and to save any new ones.",
  forGuest:
    "You are a guest. Log in with the code from your instructor, and your marks are saved, also those that you have earned on this visit.",
  noRoster:
    "This server has no class list, so it saves no marks. This browser remembers what you have passed.",
  earned: "passed",
  saved: "saved",
  unsaved: "earned, but not saved",
  passed: "passed on an earlier visit. To have it saved, log in and pass it again",
  unearned: "not earned yet",
  saveAgain: "Save again",
  late: "late, so it does not count",
  extended: "with an extension",
  /** @param {string} time */
  dated: (time) => `It is dated ${time}.`,
  /** @param {number} weight */
  weight: (weight) => `Weight ${weight}`,
  noWeight: "Not graded",
  /** @param {number} percentage */
  soFar: (percentage) => `So far you have ${percentage}% of the points.`,
  /** @param {string | false} time */
  due: (time) => (time ? `The marks are due by ${time}.` : "The marks have no due time."),
  handIn: "The program that you handed in",
  noMarkForIt: "It has not earned the mark Program. A TA can tell you what to do.",
};

/** The words and questions about who is at this tab. */
export const account = {
  student: "Logged in as",
  former: "Login over:",
  teacher: "Teacher",
  ta: "TA",
  instructor: "Instructor",
  guest: "Guest",
  again: {
    teacher: {
      label: "Teacher's key",
      submit: "Open the class",
      why: "This tab needs the key again.",
    },
    login: {
      label: "Your code",
      submit: "Open the course",
      why: "This tab needs your code again. If nimlab opened it for you, you can press Enter in nimlab's own window instead.",
    },
  },
  /** @type {(name: string) => Question} */
  goOnAs: (name) => ({
    title: `Are you ${name}?`,
    detail: `${name} has just played in this browser. You can go on with their name, game and marks. Starting afresh gives those up.`,
    yes: `Go on as ${name}`,
    no: "Start afresh",
    isYesSafe: true,
    worksOffline: true,
  }),
  /** @type {(marks: string[], lessons: number[]) => string} */
  whose(marks, lessons) {
    const earned = marks.length > 0 && `earned ${marks.join(", ")}`;
    const began =
      lessons.length > 0 && `began ${lessons.map((number) => `Lesson ${number}`).join(", ")}`;
    return `A guest in this browser ${[earned, began].filter(Boolean).join(", and ")}. Was that you?`;
  },
  /** @type {(login: string, unsaved: string[]) => string} */
  loginOver(login, unsaved) {
    const waiting = unsaved.length > 0 ? ` Not saved: ${unsaved.join(", ")}.` : "";
    return `Your code no longer works, so your login is over. What is earned here is saved only when ${login} logs in with a new code from a TA.${waiting} To start afresh, log out.`;
  },
  mine: "Yes, save as mine",
  notMine: "No",
  /** @type {(marks: string[], isStudent: boolean) => Question} */
  leaveUnsaved: (marks, isStudent) => ({
    title: "Some marks are not saved",
    detail: `Not saved: ${marks.join(", ")}. ${isStudent ? "The server will keep trying, but tell a TA before you go." : "Logging out gives that up."}`,
    yes: "Log out all the same",
    no: "Stay",
    worksOffline: true,
  }),
  /** @type {(marks: string[]) => Question} */
  forget: (marks) => ({
    title: "Leave this computer clean?",
    detail: `This ends your game, and erases your name, your passes and your place in each lesson.${marks.length > 0 ? ` To keep ${marks.join(", ")}, log in first.` : ""}`,
    yes: "Forget me",
    no: "Stay",
    worksOffline: true,
  }),
};

/** The words in the Classmates tab, and in a host's invitation. */
export const classmates = {
  /** @type {(count: number, name: string) => string} */
  online: (count, name) =>
    `${count === 1 ? "1 person is" : `${count} people are`} online. Classmates see you as ${name}.`,
  join: {
    title: "Open tables",
    none: "No table is open. Host one, and it will be listed here.",
    gone: "This table is no longer open.",
    link: "for",
    button: "Join",
  },
  watch: {
    title: "Games in play",
    none: "Nobody is playing a classmate just now.",
    gone: "This game is over.",
    link: "against",
    button: "Watch",
  },
  /** @param {number} count */
  more: (count) => `And ${count} more.`,
  ownTable: "Your table",
  opened: "Your table is open",
  howToInvite: "Classmates can find it in their list of tables, or you can send one this link.",
  linkLabel: "Link to your table",
  copy: "Copy link",
  copied: "Copied",
  inTerminal: "In a terminal, they type ",
};

/** The words in the Arena tab and the standings. */
export const arena = {
  /** @param {string | null} game */
  title: (game) => (game ? `Arena: ${game}` : "The class arena"),
  phases: { open: "Not started", finishing: "Last games", over: "Final" },
  players: countOfPlayers,
  /** @param {number} count */
  soFar: (count) => `${countOfPlayers(count)} so far`,
  nobody: "Nobody has joined yet.",
  next: "In the next arena",
  rank: "Rank",
  won: "Won",
  found: "Winning moves found",
  /** @type {(wins: number, games: number) => string} */
  score: (wins, games) => `${wins} of ${games}`,
  join: "Join the arena",
  joinNext: "Join the next arena",
  back: "Back to your game",
};

/**
 * Returns a count with its noun, such as "1 player" or "2 players".
 * @param {number} count
 */
function countOfPlayers(count) {
  return count === 1 ? "1 player" : `${count} players`;
}

/** The words on the projector. */
export const projector = {
  /** @param {string | null} game */
  title: (game) => `${game ?? "Nim"} arena`,
  written: "What is the rule?",
  /** @param {number} count */
  more: (count) => `and ${count} more`,
  /** @type {(wins: number, games: number) => string} */
  winnersScore: (wins, games) => `won ${wins} of ${games}`,
  /** @param {number} percent of the winning moves */
  found: (percent) => `, found ${percent}%`,
  against: "against",
  qr: "QR code of the address",
};

const NEW_SESSION =
  "This is a new session. If you had logged in, your marks are safe: log in again.";

/** The banner's notices, and the advice that follows each. */
export const connection = {
  offline: "You are offline, or the server is out of reach.",
  blocked: "The server answers, but something on the way blocks WebSockets, which the game needs.",
  expired: "Your session has ended, or has moved to another tab.",
  restarted: "The server has restarted.",
  loggedOut: "You are logged out, and this browser has forgotten you.",
  undecided: "A guest has just played in this browser.",
  /** @type {Record<string, [advice: string, button: string]>} By the reason for the notice. */
  nextSteps: {
    offline: [
      "The page keeps trying, and your session waits for 10 minutes. Check your Wi-Fi.",
      "Try now",
    ],
    offlineInGame: ["The clock runs on, so you may lose the game. Check your Wi-Fi.", "Try now"],
    loggedOut: ["", "OK"],
    undecided: ["Go on as them, or start afresh.", "Choose"],
    blocked: ["Try another network, or tell your instructor.", "Try again"],
    refused: ["Please tell your instructor.", "Try again"],
    shutdown: ["This page will go on by itself when the server is back.", "Try now"],
    full: ["", "Try again"],
    taken: ["Go on there, or bring it back to this one.", "Play here"],
    kicked: ["Please talk to your teacher.", "Start again"],
    restarted: [NEW_SESSION, "OK"],
    loggedInAgain: ["You are still logged in.", "OK"],
    expired: [NEW_SESSION, "OK"],
    other: ["Your session has ended.", "Start again"],
  },
};
