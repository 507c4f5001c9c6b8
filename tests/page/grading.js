// The saved grading, and the class that tests/data/six/README.md works out by hand, through the
// page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  assertUsable,
  button,
  downloaded,
  LAPTOP,
  labTest,
  PHONE,
  passLesson,
  sees,
} from "./lab.js";

const ZONE = { timezoneId: "America/New_York" };

function data(name) {
  return readFileSync(`tests/data/six/${name}.csv`, "utf8");
}

async function openGrades(lab) {
  const code = lab.addStaff("Ida", "--instructor");
  const page = await lab.open(`/#login=${code}`, { ...LAPTOP, ...ZONE });
  await button(page, "Grades").click();
  return page;
}

async function openStudent(page, name) {
  await button(page.locator("#course"), "Marks").click();
  await button(page, name).click();
}

async function giveScore(page, fields) {
  await button(page, "Score… Demo").click();
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
  await assertUsable(page, "the dialog for a score");
  await button(page, "Save the mark").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function saveGrading(page) {
  for (const lesson of ["Lesson 2", "Lesson 3"])
    await page.getByLabel(lesson, { exact: true }).uncheck();
  for (const [mark, weight] of Object.entries({ Program: "3", Demo: "6" })) {
    await page.getByLabel(mark, { exact: true }).check();
    await page.getByLabel(`Weight of ${mark}`).fill(weight);
  }
  await page.getByLabel("Due date").fill("2025-10-01");
  await button(page, "Save the grading").click();
  await sees(page, "A mark is late after 1 Oct 2025, 23:59 GMT-4.");
}

/** A TA gives every mark but the programs. */
async function giveMarks(ta) {
  await button(ta, "Record demo Oak, Ben").click();
  await sees(ta, "Recorded the demo of Oak, Ben. It is late");
  await button(ta, "Record demo Lund, Cas").click();
  await openStudent(ta, "Lund, Cas");
  await button(ta, "Extend Demo").click();
  await sees(ta, "Tam extended demo");
  const date = "Shown or handed in at";
  const demos = {
    "Reed, Ana": { [date]: "2025-10-01T23:59" },
    "Oak, Ben": null,
    "Park, Dev": { Score: "7", "Note for the student": "<b>Shy</b>", [date]: "2025-10-01T10:00" },
  };
  for (const [name, fields] of Object.entries(demos)) {
    await openStudent(ta, name);
    await button(ta, "Award Lesson 1").click();
    await sees(ta, "Awarded: Lesson 1.");
    if (fields) await giveScore(ta, fields);
  }
  await sees(ta.locator(".verdicts .failed"), "last-stick");
  await assertUsable(ta, "a student's marks");
  await openStudent(ta, "Quinn, Fay");
  await giveScore(ta, { Score: "9", [date]: "2025-09-29T10:00" });
  await giveScore(ta, { Score: "5,0" });
  await sees(ta, "Tam regraded demo");
}

labTest("the class of six gets the scores that were worked out by hand", [], async (lab) => {
  const codes = lab.run(["roster", "-"], data("canvas")).trim().split("\n");
  const dev = await lab.open(`/#login=${codes[4].split(",").at(-1)}`, { ...PHONE, ...ZONE });
  await button(dev, "Marks").click();
  const page = await openGrades(lab);
  await saveGrading(page);
  await sees(dev, "The marks are due by 1 Oct 2025, 23:59 GMT-4.");
  lab.run(["award", "--from", "-", "--partial"], data("programs"));
  await giveMarks(await lab.open(`/#login=${lab.addStaff("Tam")}`, { ...PHONE, ...ZONE }));

  await sees(dev, "So far you have 78.67% of the points.");
  const entries = await dev.locator("#mark-list li").allInnerTexts();
  assert.deepEqual(
    entries.slice(1).map((text) => text.split(/\s+/).join(" ")),
    ["✓ Program program: 8/9 Weight 3", "✓ Demo demo: 7/10 <b>Shy</b> Weight 6"],
  );
  await sees(dev.locator("#hand-in .failed"), "last-stick");
  await assertUsable(dev, "a student's grade");

  await page.reload();
  await sees(page, "Oak, Ben: Demo");
  await sees(page, "Lund, Cas: Program");
  for (const gradebook of ["canvas", "moodle", "blackboard", "brightspace"]) {
    await page
      .getByLabel("Drop or choose the export")
      .setInputFiles(`tests/data/six/${gradebook}.csv`);
    await page.getByLabel("Points", { exact: true }).fill("20");
    await sees(page, "Choose the assignment");
    await page.getByLabel("Assignment").selectOption("Nim lab");
    await sees(page, "Left out: it would go down");
    const rows = await page.locator(".scores tbody tr").allInnerTexts();
    assert.equal(rows[1], "Oak, Ben\tLesson 1 ✓, Program ✓, Demo late\t8\t8.00\tWritten");
    assert.match(rows[4], /\t6\t\w+\tLeft out: excused$/);
    assert.match(rows[5], /Demo 5\/10\t12\t16.80\tLeft out: it would go down$/);
    const filled = data(`${gradebook}-filled`);
    assert.equal(await downloaded(page, "Download the grades"), filled.replace(/.+\n$/, ""));
    await page.getByLabel("even if it is lower").check();
    await sees(page, "Written, and lower");
    assert.equal(await downloaded(page, "Download the grades"), filled);
  }
  lab.run(["extend", "boak", "demo"]);
  await sees(page.locator(".scores tr", { hasText: "Oak, Ben" }), "20");
  await assertUsable(page, "the grades");
});

labTest("no download counts a late mark, until it is extended", [], async (lab) => {
  const ada = await lab.open(`/?lesson=1#login=${lab.enrol("ada")}`);
  await passLesson(ada);
  const page = await openGrades(lab);
  await page.getByLabel("Due date").press("1");
  await button(page, "Save the grading").click();
  await sees(page, "Finish the due date");
  await page.getByLabel("Due date").fill("2020-01-01");
  await page.getByLabel("Add an exam").selectOption("Exam: nim");
  await button(page, "Download everybody's marks").click();
  await sees(page, "Save the grading first");
  await button(page, "Save the grading").click();
  await sees(page, "A mark is late after 1 Jan 2020, 23:59 GMT-5.");
  assert.match(lab.run(["grading"]), /lesson3=1, exam:nim=1\n/);
  await button(ada, "Marks").click();
  await sees(ada, "lesson1: late, so it does not count");

  await page.reload();
  const marks = async () => {
    await button(page, "Grades").click();
    return (await downloaded(page, "Download everybody's marks")).split(",")[5];
  };
  assert.equal(await marks(), "");
  await openStudent(page, "ada");
  await button(page, "Extend Lesson 1").click();
  await sees(ada, "So far you have 25% of the points.");
  assert.equal(await marks(), "lesson1(extended)");
  await openStudent(page, "ada");
  await button(page, "Undo extension Lesson 1").click();
  await button(page, "Extend Lesson 1").waitFor();
  assert.equal(await marks(), "");
});
