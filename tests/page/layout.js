// On every screen of a phone, no control is covered, and whatever is new is in the window.

import assert from "node:assert/strict";
import {
  assertInWindow,
  button,
  labTest,
  PHONE,
  replied,
  sees,
  skipTo,
  type,
  WITH_KEY,
} from "./lab.js";

const SIZES = [
  { width: 360, height: 560 },
  { width: 390, height: 720 },
  { width: 844, height: 360 },
];

/** Runs in the page. Returns each control that lies under something else, wherever it is scrolled. */
function coveredControls() {
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const controls = [...layer.querySelectorAll("button, a, input, select, textarea, summary")];
  const nameOf = (element) => element.ariaLabel ?? (element.textContent || element.id);
  function isClippedAt(element, x, y) {
    for (let box = element.parentElement; box !== document.body; box = box.parentElement) {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const { overflowY, display } = getComputedStyle(box);
      const clips = overflowY !== "visible" && display !== "contents";
      if (clips && (x < left || x > right - 1 || y < top || y > bottom - 1)) return true;
    }
    return false;
  }
  // For a moment after a tap, the page lets no control be hit.
  for (const area of document.querySelectorAll(".settling")) area.classList.remove("settling");
  const covered = new Set();
  const scrolled = scrollY;
  const stops = [scrolled];
  for (let y = 0; y < document.documentElement.scrollHeight; y += 100) stops.push(y);
  for (const stop of stops) {
    scrollTo(0, stop);
    for (const control of controls) {
      if (!control.checkVisibility({ visibilityProperty: true })) continue;
      const { x, y, width, height } = control.getBoundingClientRect();
      for (const share of [0.25, 0.5, 0.75]) {
        const spot = [x + width / 2, y + height * share];
        const top = document.elementFromPoint(...spot);
        // While the page is offline its banner stays in view, and says why the controls do not work.
        if (!top || top.closest(".offline #banner") || isClippedAt(control, ...spot)) continue;
        if (!(control.closest("label") ?? control).contains(top))
          covered.add(`${nameOf(control)} under ${nameOf(top)}`);
      }
    }
  }
  scrollTo(0, scrolled);
  return [...covered];
}

/** Runs in the page. Returns each result or message that is new since the last call, and hidden. */
function hiddenNews() {
  const places = document.querySelectorAll(
    "#banner, #warnings, .offered, #lasting, #headline, #detail, #notes, #screen, .error, .outcome",
  );
  const hidden = [];
  window.lastSaid ??= new Map();
  for (const place of places) {
    const text = place.textContent.trim();
    if (place.closest("[hidden], dialog:not([open])") || text === window.lastSaid.get(place))
      continue;
    window.lastSaid.set(place, text);
    if (!text || (place.id === "headline" && !/won|over|ended|ran out/.test(text))) continue;
    // A review is read in its list, beside the board.
    const shown = (place.id === "notes" && document.querySelector(".mistake")) || place;
    // In full screen, one line has all the messages.
    if (document.querySelector(".enlarged #detail")?.textContent.includes(text)) continue;
    const { x, y, width, height } = shown.getBoundingClientRect();
    // Of a message that takes most of the window, the start has to be seen.
    const end = y + (height > innerHeight / 2 ? 60 : height);
    const isSeenAt = (level) => shown.contains(document.elementFromPoint(x + width / 2, level));
    if (!isSeenAt(y + 4) || !isSeenAt(end - 4)) hidden.push(`${text} at ${Math.round(y)}`);
  }
  return hidden;
}

/** A page that is checked after each thing that is done to it. */
class Visit {
  constructor(page, faults) {
    this.page = page;
    this.faults = faults;
  }

  async check(what) {
    await replied(this.page);
    await this.page.locator("#felt[data-mover='']").waitFor({ state: "attached" });
    const found = [
      ...(await this.page.evaluate(coveredControls)).map((pair) => `covered: ${pair}`),
      ...(await this.page.evaluate(hiddenNews)).map((news) => `out of view: ${news}`),
    ];
    this.faults.push(...found.map((fault) => `${what}: ${fault}`));
  }

  async type(...lines) {
    for (const line of lines) {
      await type(this.page, line);
      await this.check(line);
    }
  }

  async tap(...names) {
    for (const name of names) {
      const dialog = this.page.locator("dialog[open]");
      const scope = (await dialog.count()) > 0 ? dialog.last() : this.page;
      await button(scope, name).first().tap();
      await this.check(name);
    }
  }

  /** Waits for something that the page says unasked, or after a request of its own. */
  async sees(text) {
    await sees(this.page, text);
    await this.check(text);
  }
}

async function playAlone(student) {
  await student.type("play classic 3", "1", "review", "play classic 4");
  await student.tap("Hint", "Why", "take 2", "Take 2", "Review", "Retry");
  await student.type("play baskin");
  await student.tap("Why", "Change game", "Cancel");
  await student.type("play nim 30 40 50 60", "moves", "take 99 from A");
  await student.tap("Why", "Hint", "Undo", "Resign", "Play again");
  await student.type("play nim 5000 7 take 1-3", "help", "play muffins", "why", "play xor", "hint");
}

async function learn(student) {
  await student.type("practice nim 1 1 1 1 1 1 1 1");
  await student.page.locator("[data-move]").first().tap();
  await student.check("a piece in practice");
  do await student.tap("It is a trap");
  while (!(await button(student.page, "Go on").isVisible()));
  await student.tap("Why", "Go on", "Leave", "Lessons", "Start lesson 3", "No", "Yes");
  await skipTo(student.page, "Now play this one");
  await student.check("a lesson's game");
  await student.type("resign", "y");
  await skipTo(student.page, "heap A is always 1");
  await student.check("ticking the traps");
  await student.type("1 2 3, 1 4 5, 1 6 7", "pairs");
  await student.tap("Go on", "Yes", "Hint");
  await student.type("resign", "exam nim", "take 9");
}

async function shareTheScreen(pair) {
  await pair.type("together nim 70 4");
  await pair.tap("Full screen");
  await pair.page.getByLabel("How many to take from A").fill("99");
  await pair.tap("Take from A");
  await sees(pair.page, "not 99");
  await pair.tap("Leave full screen", "Resign", "Undo");
  await pair.type("together marienbad");
  await pair.tap("Full screen", "Undo");
  await assertInWindow(button(pair.page, "Undo"), "Undo in full screen");
  await pair.tap("Leave full screen");
}

async function meetClassmates(student, lab, teacher) {
  const bo = lab.terminal();
  bo.say("name bo\nhost marienbad");
  await student.tap("Program", "Marks", "Classmates");
  await student.page.getByLabel("Your name").fill("bo");
  await student.tap("Host a table");
  await student.page.getByLabel("Your name").fill("민수");
  await student.tap("Save name", "Host a table", "Open the table", "Classmates", "Join bo");
  await student.tap("Resign", "Resign", "Rematch");
  bo.say("arena");
  await student.sees("The table has closed");
  await student.tap("Arena", "Join the arena");
  teacher.say("arena start marienbad");
  await student.sees("Resign");
  await student.tap("Resign", "Resign");
  teacher.say("arena stop\narena stop");
  await student.sees("The arena is over");
  teacher.say("bar 민수");
  await student.sees("has removed your name");
  lab.goOffline();
  await student.sees("The page keeps trying");
  lab.losing = null;
}

async function teach(staff) {
  await staff.sees("Roster");
  await staff.tap("Class", "Remove name bo", "Remove the name", "Arena", "Start an arena");
  await staff.page.getByLabel("Minutes").fill("0");
  await staff.tap("Start the arena", "Cancel", "Course", "Roster");
  const names = Array.from({ length: 20 }, (_, index) => `Student ${index},s${index}`);
  await staff.page.locator("#course textarea").fill(`name,login\n${names.join("\n")}`);
  await staff.sees("Enrol 20");
  await staff.page.getByRole("button", { name: /^Enrol 20/ }).tap();
  await staff.sees("Print");
  await staff.tap("Marks", "Record demo Student 1");
  await staff.sees(/Student 1.* demo|demo.* Student 1/);
  await staff.tap("Student 1");
  await staff.page
    .getByRole("button", { name: /^Score/ })
    .first()
    .tap();
  await staff.check("a score");
  await staff.tap("Cancel", "Grades", "Staff");
}

for (const viewport of SIZES) {
  const size = `${viewport.width} by ${viewport.height}`;
  labTest(`nothing is covered or out of view at ${size}`, WITH_KEY, async (lab) => {
    const device = { ...PHONE, viewport, reducedMotion: "reduce" };
    const faults = [];
    lab.enrolThree();
    const student = new Visit(await lab.open("/", device), faults);
    await playAlone(student);
    await learn(student);
    await shareTheScreen(student);
    await meetClassmates(student, lab, lab.teacherInTerminal());
    const code = lab.addStaff("Ida", "--instructor");
    await teach(new Visit(await lab.open(`/#login=${code}`, device), faults));
    assert.deepEqual(faults, []);
  });
}
