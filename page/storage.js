/**
 * @file Reads and writes what the browser keeps: this tab's session and choices, and for all tabs
 * what its guest has done and who has not logged out.
 */

/** How many of a browser's guest sessions a new tab asks about. */
const MAX_GUEST_TOKENS = 16;
/** How many people a browser can have logged in at once. */
const MAX_OWNERS = 20;
/** By how much two readings of the time may disagree, in milliseconds. */
const CLOCK_ERROR = 100;

/**
 * A teacher's rights, named by the command that gives them: with the key, or as staff.
 * @typedef {"teacher" | "login" | null} Rights
 */

/**
 * An answer that is not sent yet.
 * @typedef {{ step: string, ticks: string[], rule: string }} Draft
 */

/**
 * What one tab keeps.
 * @typedef {object} Stored
 * @property {string | null} token
 * @property {number | null} run of the server that gave the token
 * @property {string[]} ends the tokens of sessions that were logged out of, until the server knows
 * @property {number | null} owner the tag of whoever is logged in
 * @property {boolean} isOwnerListed whether the browser has let that be shared with other tabs
 * @property {Bookmark | null} lesson the step that the tab is at
 * @property {Draft | null} draft
 * @property {Rights} rights
 * @property {Rights} lostRights the rights that were lost with a session, which it asks for again
 * @property {boolean} hidesNames whether the Class tab hides the roster's names
 * @property {string} section the one that the Class tab lists, or "" for all
 * @property {string[]} pair the names of the two who share the screen
 * @property {number} leftAt when the tab last unloaded the page
 */

/** @type {Stored} */
const NOTHING_STORED = {
  token: null,
  run: null,
  ends: [],
  owner: null,
  isOwnerListed: false,
  lesson: null,
  draft: null,
  rights: null,
  lostRights: null,
  hidesNames: false,
  section: "",
  pair: [],
  leftAt: 0,
};
/** @type {Remembered & { tokens: string[] }} */
const NO_GUEST = { tokens: [], marks: [], bookmarks: [], skill: null };

/** The key of this server's data. Several servers may share a host, each under its own path. */
const KEY = `nimlab${new URL(".", location.href).pathname}`;
const OWNERS_KEY = `${KEY} owners`;
/** Whether the page is in a frame of another page, such as a course page. */
export const IS_FRAMED = window !== parent;
/**
 * The index of this frame in its page. The frames of a course page share their storage, so each
 * goes by its place and its link.
 */
const FRAME = Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(window);
const TAB_KEY = IS_FRAMED ? `${KEY}${location.search}#${FRAME}` : KEY;

/**
 * What this tab keeps. Change it through `keep`. It lasts as long as the tab, so the next student
 * at this machine inherits no login.
 */
export const stored = read(() => sessionStorage, TAB_KEY, NOTHING_STORED);

// Reopen Closed Tab brings the storage back too, and must not bring back a teacher's rights. It is
// told from a reload by the time: only a reload begins before the last page has gone.
const isReload = stored.leftAt + CLOCK_ERROR > Date.now() - performance.now();
if (stored.rights && !isReload && !document.wasDiscarded) {
  keep({ token: null, owner: null, rights: null, lostRights: stored.rights });
}
addEventListener("pagehide", () => keep({ leftAt: Date.now() }));

/**
 * Changes `stored` and writes it to the tab's storage. Returns whether the browser allowed that.
 * @param {Partial<Stored>} changes
 */
export function keep(changes) {
  return write(() => sessionStorage, TAB_KEY, Object.assign(stored, changes));
}

/** The level and streak that this tab last had in practice, or "" while it is not practising. */
let practised = "";

/** Returns what the browser's guest has done, and the tokens of their sessions. */
export function rememberedGuest() {
  return read(() => localStorage, KEY, NO_GUEST);
}

/**
 * Adds a guest's token and progress to what the browser keeps. It takes no mark or step away, as
 * another tab may have got further.
 * @param {string} token
 * @param {Status} status
 */
export function rememberGuest(token, { passed, bookmarks, skill, isPractising }) {
  const before = rememberedGuest();
  // The skill is stored only when an answer in this tab has changed it. Otherwise an idle tab would
  // write its old skill over that of a tab that has got further.
  const hasAnswered = isPractising && practised !== "" && practised !== String(skill);
  practised = isPractising ? String(skill) : "";
  const steps = new Map(before.bookmarks);
  for (const [lesson, step] of bookmarks) {
    const furthest = Math.max(step, steps.get(lesson) ?? 0);
    // The lesson that was last worked on comes last.
    steps.delete(lesson);
    steps.set(lesson, furthest);
  }
  write(() => localStorage, KEY, {
    tokens: [...new Set([token, ...before.tokens])].slice(0, MAX_GUEST_TOKENS),
    marks: [...new Set([...before.marks, ...passed])],
    bookmarks: [...steps],
    skill: hasAnswered ? skill : before.skill,
  });
}

/**
 * Erases the guest's progress from the browser, and the pair's names from this tab.
 * @param {string[]} tokens those of guests in other tabs, who are still there
 */
export function forgetGuest(tokens = []) {
  keep({ pair: [] });
  write(() => localStorage, KEY, { ...NO_GUEST, tokens });
}

/**
 * Notes who is logged in to this tab, so that their other tabs can log it out.
 * @param {number | null} owner
 */
export function rememberOwner(owner) {
  keep({ owner, isOwnerListed: false });
  if (owner === null) return;
  const owners = [...new Set([owner, ...listedOwners()])].slice(0, MAX_OWNERS);
  keep({ isOwnerListed: write(() => localStorage, OWNERS_KEY, { owners }) });
}

/** Takes this tab's owner off the browser's list, which logs their other tabs out too. */
export function forgetOwner() {
  const owners = listedOwners().filter((owner) => owner !== stored.owner);
  write(() => localStorage, OWNERS_KEY, { owners });
  rememberOwner(null);
}

/** Returns whether this tab's owner has logged out in another tab. */
export function isLoggedOutElsewhere() {
  return stored.owner !== null && stored.isOwnerListed && !listedOwners().includes(stored.owner);
}

/** Returns the tags of those who have logged in at this browser, and not logged out. */
function listedOwners() {
  return read(() => localStorage, OWNERS_KEY, { owners: /** @type {number[]} */ ([]) }).owners;
}

/**
 * Returns the object under a key, with `empty` for whatever it lacks. The storage comes from a
 * function, because a browser that blocks it throws as soon as it is named. The page then works
 * without.
 * @template {object} Value
 * @param {() => Storage} storage
 * @param {string} key
 * @param {Value} empty
 * @returns {Value}
 */
function read(storage, key, empty) {
  try {
    return { ...empty, ...JSON.parse(storage().getItem(key) ?? "{}") };
  } catch {
    return { ...empty };
  }
}

/**
 * Stores an object under a key, and returns whether the browser allowed it.
 * @param {() => Storage} storage
 * @param {string} key
 * @param {object} value
 */
function write(storage, key, value) {
  try {
    storage().setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
