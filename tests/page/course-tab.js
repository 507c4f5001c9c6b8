// An instructor's course on the page, from the roster to the grades and the next term.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  assertInWindow,
  assertUsable,
  button,
  confirm,
  downloaded,
  labTest,
  PHONE,
  sees,
} from "./lab.js";

const EXPORT = "tests/data/fuzz/gradebook/canvas";

async function openAsInstructor(lab, view) {
  const page = await lab.open(`/#login=${lab.addStaff("Ida", "--instructor")}`);
  await sees(page, "If a phone cannot get in");
  await page.getByRole("img", { name: "QR code of the address" }).waitFor();
  await assertUsable(page, "the start");
  await button(page, view).click();
  return page;
}

function drop(target, bytes) {
  return target.evaluate(
    (element, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "class.csv"));
      element.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    [...bytes],
  );
}

labTest("a roster is dropped, mended by its menus, enrolled and printed", [], async (lab) => {
  const page = await openAsInstructor(lab, "Add your class");
  const roster =
    "Wer,Kennung,Section,Status\nMicha\xb3 Nowak,mn,Lab B,\n<b>Al</b> Li,al,Lab A,\nCy Moss,cy,Lab B,Dropped\n";
  await drop(page.getByRole("heading", { name: "Roster" }), Buffer.from(roster, "latin1"));
  await page.getByLabel("Logins", { exact: true }).selectOption("2");
  await page.getByLabel("Names", { exact: true }).selectOption("1");
  await sees(page, "choose another Encoding: Micha");
  await page.getByLabel("Encoding").first().selectOption("Central European");
  await sees(page, "Michał Nowak");
  await page.getByLabel("Bring back line 4").check();
  await sees(page, "Students: 3 new");
  await assertUsable(page, "a roster's preview");
  assert.equal(lab.run(["results", "--csv"]).trim().split("\n").length, 1);

  await button(page, "Enrol 3 students").dblclick();
  await sees(page, "New codes for 3 students");
  const [slips] = await Promise.all([
    page.waitForEvent("popup"),
    button(page, "Print the slips").click(),
  ]);
  await sees(slips, "<b>Al</b> Li");
  assert.deepEqual(await slips.locator("h1").allTextContents(), ["Lab A", "Lab B"]);
  // The page's policy holds in that tab too, and must let its style sheet through.
  assert.equal(
    await slips
      .locator("section")
      .first()
      .evaluate((slip) => getComputedStyle(slip).display),
    "flex",
  );
  const codes = await downloaded(page, "Download the codes");
  assert.match(codes, /^\ufeffname,login,code\nMichał Nowak,mn,/);
  await sees(await lab.open(`/#login=${codes.trim().split(",").at(-1)}`), "Logged in as cy");
});

labTest(
  "codes that were lost with the tab are issued again, to just those students",
  [],
  async (lab) => {
    const [ann] = lab.enrolThree();
    const page = await openAsInstructor(lab, "Roster");
    await page.getByLabel("Or paste a list").fill("di@example.edu\ned@example.edu");
    await sees(page, "Enrolled, but not in this list: 3");
    await button(page, "Enrol 2 students").click();
    await sees(page, "New codes for 2 students");
    page.on("dialog", (dialog) => dialog.accept());
    await Promise.all([page.waitForEvent("dialog"), page.reload()]);
    await button(page, "Issue new codes").click();
    await confirm(page, "Issue them");
    assert.match(
      await downloaded(page, "Download the codes"),
      /^.+\n,di@example.edu,.+\n,ed@example.edu,.+\n$/,
    );
    await sees(await lab.open(`/#login=${ann}`), "ann-login");
  },
);

labTest(
  "grades are weighted and downloaded, and the next roster begins a new term",
  [],
  async (lab) => {
    const code = lab.enrol(readFileSync(EXPORT, "utf8"));
    const student = await lab.open(`/#login=${code}`);
    const page = await openAsInstructor(lab, "Marks");
    await button(page, "Record demo Shale, Anouk").click();
    await sees(page, "Recorded the demo");
    await assertUsable(page, "the marks");
    await button(page, "Grades").click();
    await page.getByLabel("Drop or choose the export").setInputFiles(EXPORT);
    await page.getByLabel("Assignment").selectOption("Nim lab");
    await page.getByLabel("Demo", { exact: true }).check();
    await page.getByLabel("Weight of Demo").fill("6");
    await page.getByLabel("Lesson 3", { exact: true }).uncheck();
    await button(page, "Save the grading").click();
    await sees(page, "Saved, with no due time.");
    await sees(page, "Excused or not assigned (EX)");
    await page.setViewportSize(PHONE.viewport);
    await assertUsable(page, "the grades on a phone");
    const fill = ["results", "--fill", "-", "--column", "Nim lab"];
    const grades = await downloaded(page, "Download the grades");
    assert.equal(grades, lab.run(fill, readFileSync(EXPORT)));
    assert.match(grades, /ashale,Lab A,37.5\n/);
    assert.equal(
      await downloaded(page, "Download everybody's marks"),
      `\ufeff${lab.run(["results", "--csv"])}`,
    );

    await button(page, "Roster").click();
    await page.getByLabel("Or paste a list").fill("login\nashale\nnew1\nnew2");
    await button(page, "Start a new term first").click();
    await confirm(page, "Put this term aside");
    await sees(student, "Your code no longer works");
    await sees(page, "Students: 3 new");
    await button(page, "Enrol 3 students").click();
    await sees(page, "New codes for 3 students");
    assert.doesNotMatch(lab.run(["results"]), /demo|cmoss/);

    await button(page, "Grades").click();
    const lastTerm = await downloaded(page, /^Download the marks nimlab-20.*\.db$/);
    assert.match(lastTerm, /\n"Shale, Anouk",ashale,demo\(awarded\),/);
    assert.equal(await page.getByLabel("Weight of Demo").inputValue(), "6");
  },
);

labTest(
  "an instructor adds and removes a TA, and a student, with the keyboard alone",
  [],
  async (lab) => {
    lab.enrolThree();
    const page = await openAsInstructor(lab, "Staff");
    const pressByTab = async (name) => {
      await button(page, name).waitFor();
      while (!(await button(page, name).evaluate((it) => it === document.activeElement)))
        await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    };
    await page.getByLabel("Name", { exact: true }).fill("<i>Tam</i>");
    await page.keyboard.press("Enter");
    const ta = await lab.open(`/#login=${await page.locator(".shown-code code").textContent()}`);
    await sees(ta, "TA <i>Tam</i>");
    await pressByTab("Done");
    await sees(page, "Ida added <i>Tam</i> as a TA");
    await assertUsable(page, "the staff");
    await pressByTab("Remove <i>Tam</i>");
    await pressByTab("Remove them");
    await sees(ta, "Your code no longer works");

    for (const name of ["Marks", "Cy Absent", "Remove from the class", "Remove them"])
      await pressByTab(name);
    await sees(page, "They are not in the class");
  },
);

labTest("every part of a layout is chosen beside the preview", [], async (lab) => {
  const page = await openAsInstructor(lab, "Roster");
  const roster = "Jina,Mtumiaji,Darasa\nRen\xe9e Li,rli,A\nBo Wu,bo,B\nBo Xu,bo,B\nJumla,3,\n";
  await drop(page.getByRole("heading", { name: "Roster" }), Buffer.from(roster, "latin1"));
  await sees(page, "It is not clear which column holds the logins");
  await sees(page.getByRole("group", { name: "The first rows" }), "Mtumiaji");
  for (const [menu, value] of Object.entries({
    Header: "1",
    Logins: "2",
    Names: "1",
    "Lab sections": "3",
  }))
    await page.getByLabel(menu, { exact: true }).selectOption(value);
  await sees(page, 'Line 4: "bo" is in line 3 too');
  await page.setViewportSize(PHONE.viewport);
  await assertUsable(page, "a refused roster on a phone");
  await button(page, "Skip line 4").click();
  await page.getByLabel("Skip 3").click();
  await sees(page, "Line 5, which you have skipped");
  await assertUsable(page, "a roster's preview on a phone");
  assert.equal(await page.getByLabel("Encoding").first().inputValue(), "windows-1252");
  await button(page, "Enrol 2 students").click();
  await sees(page, "New codes for 2 students");
  assert.match(lab.run(["results", "--csv", "--section", "A"]), /\nRenée Li,rli,,\n$/);
});

labTest("the instructor says who is the same student", [], async (lab) => {
  lab.enrol("name,login\nAda Li,1\nBo Wu,bo");
  for (const login of ["1", "bo"]) lab.run(["award", login, "demo"]);
  const page = await openAsInstructor(lab, "Roster");
  await page.getByLabel("Or paste a list").fill("name,login\nDi Ng,1\nBo Wu,bwu");
  await sees(page, "This may be another class");
  await button(page, "Enrol 2 students").click();
  await sees(page, "Tick those who are the same student");
  await page.getByLabel("The same as 1 (Ada Li)").check();
  await page.getByText("This may be another class").waitFor({ state: "detached" });
  await page.getByLabel("Who bwu is").focus();
  await page.getByLabel("Who bwu is").selectOption("The same as bo (Bo Wu)");
  await sees(page, "Students: 2 changed");
  await assertUsable(page, "the same students");
  await button(page, "Enrol 2 students").click();
  await sees(page, "Nobody is new");
  assert.match(lab.run(["results", "--csv"]), /\nDi Ng,1,demo.*\nBo Wu,bwu,demo.*\n$/);
});

labTest("a list with only names is enrolled", [], async (lab) => {
  const page = await openAsInstructor(lab, "Roster");
  await page.getByLabel("Or paste a list").fill("Jina,Mtumiaji\nAda Li,ali");
  await page.getByLabel("Header").selectOption("1");
  await page.getByLabel("Or paste a list").fill("Li, Ada\nLi, Bo");
  await page.getByLabel("My list has only names").check();
  await button(page, "Enrol 2 students").click();
  assert.match(await downloaded(page, "Download the codes"), /\n"Li, Bo","Li, Bo",/);
});

labTest(
  "only codes that work are offered, and Log out asks about unprinted ones",
  [],
  async (lab) => {
    lab.enrolThree();
    const page = await openAsInstructor(lab, "Roster");
    const issue = async (group, question) => {
      await page.getByLabel("For", { exact: true }).selectOption(group);
      await button(page, "Issue new codes").click();
      await sees(page, question);
      await confirm(page, "Issue them");
    };
    await issue("Everybody (3)", "to 3 students (Everybody)?");
    await sees(page, "New codes for 3 students");
    await issue("Lab B (2)", "to 2 students (Lab B)?");
    await sees(page, "New codes for 1 student");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download the codes").last().click(),
    ]);
    assert.match(readFileSync(await download.path(), "utf8"), /^.+\n<i>Ann<\/i>,ann-login,.+\n$/);

    lab.enrol("Student,ID,SIS Login ID,Section\nDi New,4,di-login,Lab 0");
    await page.getByRole("option", { name: "Lab 0 (1)" }).waitFor({ state: "attached" });
    const chosen = page.getByLabel("For", { exact: true }).locator(":checked");
    assert.equal(await chosen.textContent(), "Lab B (2)");

    await button(page, "Log out").click();
    await sees(page, "Some new codes are not printed");
    await confirm(page, "Stay");
    lab.run(["roster", "--reset-all"]);
    await page.waitForFunction(() => !document.querySelector(".issued .card"));
    await button(page, "Log out").click();
    await sees(page, "You are logged out");
  },
);

labTest(
  "the Marks screen keeps its headings in view, and says only what is true",
  [],
  async (lab) => {
    const others = Array.from({ length: 40 }, (_, number) => `Student ${number},s${number}`);
    lab.enrol(["name,login", "Mira,s99", ...others].join("\n"));
    const page = await openAsInstructor(lab, "Marks");
    await button(page, "Record demo Mira").click();
    await sees(page, "Recorded the demo of Mira.");
    lab.run(["revoke", "s99", "demo"]);
    await page.getByText("Recorded the demo").waitFor({ state: "detached" });

    await button(page, "Student 39").scrollIntoViewIfNeeded();
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await assertInWindow(page.getByRole("columnheader", { name: "Demo" }), "the headings");
    await button(page, "Student 39").click();
    const exams = await page.getByLabel("Any exam").locator("option").allTextContents();
    assert.ok(exams.length > 5 && new Set(exams).size === exams.length, String(exams));
  },
);
