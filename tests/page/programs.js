// The Program tab, and what a TA and a teacher see of students' own checks.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertUsable, button, clipped, findProgram, labTest, PHONE, sees, type } from "./lab.js";

const RIGHT = readFileSync("tests/data/programs/nim.py", "utf8");
const FAULTY = RIGHT.replace('TRAITS = ""', 'TRAITS = "two-from-one"');

/** Downloads check.py from the Program tab, and returns the line that the tab says to type. */
async function followSteps(lab, page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "check.py" }).click(),
  ]);
  await download.saveAs(join(lab.folder, download.suggestedFilename()));
  return page.locator("#python-line").textContent();
}

/** Saves the program, types the line, and returns the exit status. */
async function check(lab, line, code, program) {
  writeFileSync(join(lab.folder, "nim.py"), program);
  const [name, ...words] = line.replace("lab.test", "127.0.0.1").replace("CODE", code).split(" ");
  const [status] = await once(spawn(findProgram(name), words, { cwd: lab.folder }), "close");
  return status;
}

labTest("a student follows the Program tab, and sees each result at once", [], async (lab) => {
  const code = lab.enrol("ada");
  const page = await lab.open("/", PHONE);
  await type(page, "check");
  await sees(page, /^java Check\.java lab\.test \d+$/);
  await sees(page, "Log in here");
  await type(page, `login ${code}`);
  await sees(page, "There is none yet");
  const line = await followSteps(lab, page);

  const marked = FAULTY.replace("How many sticks", "<b>How</b> many sticks");
  assert.equal(await check(lab, line, code, marked), 1);
  await sees(page, /^8 of 9, last-stick, \d\d:\d\d$/);
  await sees(page, "<b>How</b> many sticks");
  assert.equal(await page.locator(".verdicts li").count(), 9);
  await assertUsable(page, "a result");
  await page.reload();
  await sees(page, "you typed 2 with 1 left");

  assert.equal(await check(lab, line, code, RIGHT), 0);
  await sees(page, /^9 of 9, /);
  assert.equal(await page.locator(".explanation").count(), 0);
  await button(page, "Log out").click();
  await page.locator(".verdicts").waitFor({ state: "detached" });
});

labTest("a TA sees the result at the demo, and the class's faults are counted", [], async (lab) => {
  const [ann, bo] = lab.enrolThree();
  lab.run(["award", "ann-login", "exam:classic"]);
  const student = await lab.open(`/#login=${ann}`);
  await button(student, "Program").click();
  await sees(student, "login CODE");
  const line = await followSteps(lab, student);

  const ta = await lab.open(`/#login=${lab.addStaff("Tam")}`, PHONE);
  const row = (name) => ta.getByRole("row").filter({ hasText: name });
  await sees(row("Ann"), "No check yet");
  await sees(row("Ann"), "exam:classic passed");
  await sees(row("Bo Real"), "exam:classic not passed");
  const place = await button(ta, "Record demo Bo Real").boundingBox();
  for (const code of [ann, ann, ann, bo]) await check(lab, line, code, FAULTY);
  await sees(row("Bo Real"), /^8 of 9, last-stick, \d\d:\d\d$/);
  assert.deepEqual(await button(ta, "Record demo Bo Real").boundingBox(), place);
  await assertUsable(ta, "the marks with results");

  for (const width of [900, 1130, PHONE.viewport.width]) {
    await ta.setViewportSize({ ...PHONE.viewport, width });
    assert.deepEqual(await clipped(ta, ".grid"), [], `at ${width}`);
  }

  await row("Ann").getByText("8 of 9").click();
  await sees(ta.getByRole("dialog", { name: "The program of <i>Ann</i>" }), "you typed 2 with 1");
  await assertUsable(ta, "a student's result");
  await button(ta, "Done").click();

  await button(ta, "Class").click();
  await sees(row("Ann"), "Program check: last-stick, 3 times");
  await sees(ta, "last-stick: 2 students");
  assert.equal(await row("Bo Real").locator(".need").count(), 0);
  await assertUsable(ta, "the class with results");
  await ta.locator("#section").selectOption("Lab B");
  await sees(ta, /last-stick: 1 student$/);
});
