// Staff on the page: their login, and what a TA does on a phone.

import assert from "node:assert/strict";
import {
  assertInWindow,
  assertUsable,
  button,
  confirm,
  doubleTap,
  labTest,
  PHONE,
  sees,
  type,
} from "./lab.js";

labTest(
  "a TA on a phone records a demo, which reaches the student, and revokes it",
  [],
  async (lab) => {
    const [, bo] = lab.enrolThree();
    const student = await lab.open(`/#login=${bo}`, PHONE);
    await type(student, "exam classic", "resign");
    const ta = await lab.open(`/#login=${lab.addStaff("Tam")}`, PHONE);
    await sees(ta, "This connection is not encrypted");
    await sees(ta, "<i>Ann</i>");
    assert.deepEqual(await ta.locator("#course nav button").allTextContents(), ["Marks", "Start"]);
    await assertUsable(ta, "the marks on a phone");

    await ta.getByLabel("Find a student").fill("REAL bo");
    await sees(ta, "1 student");
    await assertInWindow(button(ta, "Record demo Bo Real"), "the demo's button");
    await doubleTap(button(ta, "Record demo Bo Real"));
    await sees(ta, "Recorded the demo of Bo Real.");
    await sees(student, "A teacher has given you the mark demo.");

    await button(ta, "Bo Real").tap();
    await sees(ta, "Tam awarded demo");
    await sees(ta, "They left it unfinished.");
    await assertUsable(ta, "a student on a phone");
    assert.equal(await button(ta, "Remove from the class").count(), 0);
    await button(ta, "Revoke Demo").tap();
    await confirm(ta, "Revoke it");
    await sees(ta, "Tam revoked demo");
    await sees(student, "A teacher has taken back your mark demo.");

    await button(ta, "Issue a new code").tap();
    await confirm(ta, "Issue it");
    const code = await ta.locator(".shown-code code").textContent();
    await assertUsable(ta, "a new code");
    await sees(await lab.open(`/#login=${code}`), "bo-login");
    await button(ta, "Done").tap();
    await ta.goBack();
    await sees(ta, "1 student");

    await ta.getByLabel("Find a student").fill("");
    await ta.getByLabel("Section", { exact: true }).last().selectOption("Lab B");
    await sees(ta, "2 students");
    lab.run(["staff", "remove", "Tam"]);
    await sees(ta, "Your code no longer works");
    assert.doesNotMatch(await ta.content(), /Real|Absent|-login/);
  },
);

labTest("a reload keeps staff, and a reopened tab asks for the code", [], async (lab) => {
  const code = lab.addStaff("Ida", "--instructor");
  const first = await lab.open();
  await button(first, "Marks").click();
  await first.getByLabel("Login code").fill(code);
  await first.keyboard.press("Enter");
  await button(first, "Staff").click();
  await first.reload();
  await sees(first, "Instructor (you)");

  const reopened = await lab.reopen(first);
  await reopened.getByLabel("Your code").fill(code);
  assert.ok(await button(reopened, "Course").isHidden());
  await reopened.keyboard.press("Enter");
  await sees(reopened, "If a phone cannot get in");

  const local = await lab.open(`${lab.localUrl}/#login=${code}`);
  await sees(local, "If a phone cannot get in");
  assert.ok(await local.getByText("not encrypted").isHidden());
});

labTest("a student's page fetches none of the staff's files", [], async (lab) => {
  const page = await lab.open(`/#login=${lab.enrolThree()[0]}`);
  await sees(page, "ann-login");
  const fetched = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => name),
  );
  assert.equal(fetched.filter((name) => name.includes("/page-")).length, 2);
});

labTest(
  "without the network a TA's controls are off, and a lost answer is said",
  [],
  async (lab) => {
    lab.enrolThree();
    const ta = await lab.open(`/#login=${lab.addStaff("Tam")}`);
    await ta.route("**/course/award", (route) => route.abort());
    await button(ta, "Record demo Bo Real").click();
    await sees(ta, "The server did not answer");
    await ta.context().setOffline(true);
    await sees(ta, "You are offline");
    assert.ok(await button(ta, "Record demo Bo Real").isDisabled());
  },
);

labTest("two demos in a row are both recorded on a slow network", [], async (lab) => {
  lab.enrolThree();
  const ta = await lab.open(`/#login=${lab.addStaff("Tam")}`);
  const held = [];
  await ta.route("**/course/award", (route) => {
    if (held.push(route) === 2) for (const each of held) each.continue();
  });
  await button(ta, "Record demo Bo Real").click();
  await button(ta, "Record demo Cy Absent").click();
  await ta.locator("td.has").nth(1).waitFor();
});
