// Two at one board, a class that finds the rule, and practice.

import assert from "node:assert/strict";
import {
  assertInWindow,
  assertUsable,
  button,
  doubleTap,
  hasLeft,
  labTest,
  logs,
  PHONE,
  passLesson,
  replied,
  sees,
  skipTo,
  TEACHER_LINK,
  type,
  WITH_KEY,
} from "./lab.js";

const tick = (page, name) => page.getByRole("checkbox", { name, exact: true });

labTest("two share a board, with their names, a score, undo and a full screen", [], async (lab) => {
  const page = await lab.open("/?together=nim+1+2");
  await sees(page, "Red to move");
  await page.getByLabel("Blue", { exact: true }).fill("<i>Bo</i>");
  await button(page, "take 2 from B").click();
  await sees(page, "<i>Bo</i> to move");
  await logs(page, /Red takes 2 from B/);
  await button(page, "take 1 from A").click();
  await sees(page, "<i>Bo</i> won");
  await page.reload();
  await page.getByRole("img", { name: "Games won: 1" }).waitFor();
  await button(page, "Review").click();
  await sees(page, "Mistake: take 1 from B wins");
  await assertUsable(page, "two at one board");
  await button(page, "Undo").click();
  await sees(page, "<i>Bo</i> to move");
  assert.equal(await page.getByRole("img", { name: "Games won: 0" }).count(), 2);

  for (const game of ["Classic", "Marienbad", "Baskin", "Primes"]) {
    await button(page, "Change game").click();
    await page.getByRole("radio", { name: game }).check({ force: true });
    await button(page.getByRole("dialog"), "Start").click();
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await sees(page, "Red to move");
    // In one step, as the board is drawn again when its size changes.
    const size = () =>
      page.evaluate(() => document.querySelector("[data-move]").getBoundingClientRect().width);
    const usual = await size();
    await button(page, "Full screen").click();
    assert.ok((await size()) > 1.2 * usual, game);
    assert.ok(await page.locator("#tabs").isHidden());
    for (const part of ["#felt", "#tools"]) await assertInWindow(page.locator(part), game);
    await button(page, "Leave full screen").click();
    await page.locator("html:not(.enlarged, :fullscreen)").waitFor();
  }
});

labTest("the chooser starts a game of two, or practice", [], async (lab) => {
  const page = await lab.open("/", PHONE);
  for (const [way, text] of [
    ["Two at this screen", "Red to move"],
    ["Practice puzzles", "Find a winning move"],
    ["Against the computer", "Your move"],
  ]) {
    await button(page, "Change game").tap();
    await page.getByLabel("Way to play").selectOption(way);
    await button(page.getByRole("dialog"), "Start").tap();
    await sees(page.locator("#headline"), text);
    await assertUsable(page, way);
  }
});

labTest(
  "a class finds the rule, and the teacher chooses what the room sees",
  WITH_KEY,
  async (lab) => {
    const [teacher, projector] = [await lab.open(TEACHER_LINK), await lab.open("/projector")];
    const ada = await lab.open("/?lesson=1", PHONE);
    await type(ada, "name ada");
    await skipTo(ada, "Now find them all");
    for (const size of ["3", "4", "6", "9", "12", "15"]) await tick(ada, size).check();
    await assertUsable(ada, "a number line");
    await doubleTap(button(ada, "Check my traps"));
    await sees(ada, "You took 4 for a trap");
    await hasLeft(ada, 3);
    await type(ada, "1", "y");
    await tick(ada, "4").uncheck();
    await button(ada, "Check my traps").tap();

    const rule = ada.getByRole("textbox", { name: "What do you think the rule is?" });
    await rule.fill(`it is ${WITH_KEY[1]}`);
    await button(ada, "Submit").tap();
    await sees(ada.locator("#write"), "holds the teacher's key");
    await ada.evaluate(() => {
      location.hash = "#teacher=wrong key";
    });
    await sees(ada, "not the teacher's key");
    await rule.fill("<b>三的倍数</b>");
    await assertUsable(ada, "writing the rule");
    await button(ada, "Submit").tap();
    await sees(ada.locator(".beside-idea"), "You wrote: <b>三的倍数</b>");
    await sees(ada.locator(".beside-idea"), "The idea");
    await ada.close();

    await teacher.getByText("Lesson 1: wrong answers, and written rules (1)").click();
    await sees(teacher, "Commonest, by 1: 4 sticks is a trap");
    await assertUsable(teacher, "the findings");
    assert.doesNotMatch(await teacher.locator("#findings").innerText(), /ada/);
    assert.doesNotMatch(await projector.content(), /三/);
    await button(teacher, "Show on the projector <b>三的倍数</b>").click();
    await sees(projector, "<b>三的倍数</b>");
    await sees(teacher.locator("#findings .chosen"), "On the projector");
    await button(teacher, "Take off <b>三的倍数</b>").waitFor();
    await button(teacher, "Take all off the projector").click();
    await sees(projector, "Nim arena");
    await button(teacher, "Put on my board lesson 1, step 7").click();
    await sees(teacher, "Red to move");
    await hasLeft(teacher, 4);
    assert.doesNotMatch(JSON.stringify(lab.log), /三/);
  },
);

labTest("a grid of two heaps ticks both orders, by keyboard too", [], async (lab) => {
  const page = await lab.open("/?lesson=3", PHONE);
  await skipTo(page, "heap A is always 1");
  await assertUsable(page, "a grid of traps");
  for (const heaps of ["1 2 3", "1 5 4", "1 6 7"]) await tick(page, heaps).press("Space");
  assert.ok(await tick(page, "1 3 2").isChecked());
  await page.keyboard.press("Enter");
  await sees(page, "Right.");
  await page.locator("#rule").fill("half a thought");
  await button(page, "Skip").tap();
  await sees(page, "The idea");
  assert.equal(await page.locator("#rule").inputValue(), "");
});

labTest(
  "guests who have left still count, and the coach can be turned off",
  WITH_KEY,
  async (lab) => {
    const [teacher, passed, student] = [
      await lab.open(TEACHER_LINK),
      await lab.open("/?lesson=1"),
      await lab.open(),
    ];
    await passLesson(passed);
    await button(passed, "Practice").waitFor();
    await type(passed, "quit");
    await button(student, "Why").click();
    await sees(student, "A trap: whoever must move");
    await button(teacher, "Coach off").click();
    await sees(student, "Your teacher has turned the coach off");
    assert.ok(await student.locator("#picture").isHidden());
    assert.equal(await button(student, "Hint").count(), 0);
    await teacher.locator("#class-rows tr:nth-child(2)").waitFor({ state: "detached" });
    await sees(teacher, "1 of 2 passed");
    await button(teacher, "Coach off").click();
    await button(student, "Hint").waitFor();
  },
);

async function solve(page, isRight = true) {
  await sees(page, "Find a winning move");
  const remainder = Number(await page.locator(".count b").textContent()) % 3;
  await button(
    page,
    Boolean(remainder) === isRight ? `take ${remainder || 1}` : "It is a trap",
  ).click();
  await replied(page);
}

labTest(
  "practice is kept for a guest in the browser, and for a student in the database",
  [],
  async (lab) => {
    const code = lab.enrol("ada");
    const guest = await lab.open("/?practice=classic");
    for (let puzzle = 0; puzzle < 4; puzzle++) await solve(guest);
    await solve(guest, false);
    await sees(guest, "Not quite. Streak 0, level 2.");
    await sees(guest, "multiple of 3");
    await assertUsable(guest, "a miss");
    await button(guest, "Go on").click();
    await solve(guest);
    await type(guest, "quit");
    const later = await lab.openTab(guest, "/?practice=nim");
    await sees(later.locator("#progress"), "Streak 1, level 2");
    const newest = await lab.openTab(guest, "/?practice=classic");
    await solve(newest);
    await later.reload();
    await sees(await lab.openTab(guest, "/?practice=nim"), "Streak 2, level 3");

    const student = await lab.open(`/?practice=classic#login=${code}`);
    for (let puzzle = 0; puzzle < 3; puzzle++) await solve(student);
    await lab.stop();
    await lab.start([]);
    await type(later, "practice classic");
    await solve(later);
    await type(later, `login ${code}`);
    await sees(later.locator("#progress"), "Streak 3, level 2");
  },
);
