// A login from its start to its end: across a restart, in several tabs, and when its code is voided.

import assert from "node:assert/strict";
import {
  assertInWindow,
  assertUsable,
  button,
  confirm,
  labTest,
  PHONE,
  passLesson,
  sees,
  skipTo,
  type,
} from "./lab.js";

const isGuest = (page) => sees(page.locator("#who"), "Guest player-");
const banner = (page) => page.locator("#banner").textContent();

labTest("after a restart, each page is logged in again and back at its step", [], async (lab) => {
  const student = await lab.open(`/#login=${lab.enrol("asmith")}`, PHONE);
  const ta = await lab.open(`/#login=${lab.addStaff("Tam")}`);
  const guest = await lab.open("/?lesson=2");
  await button(guest, "No").click();
  await sees(guest, "Step 2 of");
  // She is at an earlier step than the furthest, which is all that her record has.
  await type(student, "lesson 1");
  await skipTo(student, "The check");
  await type(student, "lesson 1", "y");
  await sees(student, "Step 2 of");

  for (const signal of ["SIGTERM", "SIGKILL"]) {
    await lab.stop(signal);
    await sees(student.locator("#banner"), /shutting down|offline/);
    await sees(student, "Logged in as asmith");
    await lab.start([]);
    await sees(student, "You are still logged in");
    await sees(guest, "The server has restarted");
    for (const page of [student, guest]) await sees(page, "where you left");
    for (const page of [student, guest]) await sees(page, "Step 2 of");
    await sees(ta, "You are still logged in");
    assert.equal(await ta.locator("#key-form").isVisible(), false);
  }
  await assertUsable(student, "after a restart");
  await button(ta, "Record demo asmith").click();
  await sees(student, "A teacher has given you the mark demo.");
  lab.run(["roster", "--reset", "asmith"]);
  await sees(student, "your login is over");
  assert.equal(await banner(student), "");
});

labTest("a logout holds across a restart, even if it could not be stored", [], async (lab) => {
  const code = lab.enrol("asmith");
  const [offline, typed] = [await lab.open(`/#login=${code}`), await lab.open(`/#login=${code}`)];
  await sees(offline, "Logged in as asmith");
  await sees(typed, "Logged in as asmith");
  const bringBack = lab.hideDatabase();
  await type(typed, "logout");
  await lab.stop("SIGKILL");
  await button(offline, "Log out").click();
  bringBack();
  await lab.start([]);
  await sees(typed, "You are logged out");
  for (const page of [offline, typed]) await isGuest(page);
});

labTest("a slip in a new tab asks about the pass in a tab that is still open", [], async (lab) => {
  const [other, code] = [lab.enrol("bo"), lab.enrol("asmith")];
  const first = await lab.open("/?lesson=1", { ...PHONE, viewport: { width: 360, height: 560 } });
  await passLesson(first);
  // She is still asked after somebody else has said no, and after she has given no answer.
  const stranger = await lab.openTab(first, `/#login=${other}`);
  await button(stranger, "No").tap();
  await button(stranger, "Log out").tap();
  await isGuest(stranger);
  const closed = await lab.openTab(first, `/#login=${code}`);
  await sees(closed, "earned Lesson 1. Was that you?");
  await closed.close();
  const second = await lab.openTab(first, `/#login=${code}`);
  await sees(second, "A guest in this browser earned Lesson 1. Was that you?");
  await assertInWindow(button(second, "Yes, save as mine"), "the answer");
  assert.doesNotMatch(lab.run(["results", "--csv"]), /lesson1/);
  await button(second, "Yes, save as mine").tap();
  await sees(second, "Saved: lesson1");
  assert.match(lab.run(["results", "--csv"]), /lesson1/);
  await sees(first, "belong to the login in another tab");
});

labTest("a code that is typed in an older tab asks about a newer tab's pass", [], async (lab) => {
  const code = lab.enrol("asmith");
  const older = await lab.open();
  await isGuest(older);
  await passLesson(await lab.openTab(older, "/?lesson=1"));
  await type(older, `login ${code}`);
  await button(older, "Yes, save as mine").click();
  await sees(older, "Saved: lesson1");
});

labTest("Log out ends her other tabs and nobody else's, and its banner goes", [], async (lab) => {
  const [ann, bo] = lab.enrolThree();
  const first = await lab.open(`/#login=${ann}`);
  await sees(first, "Logged in as ann-login");
  const [open, away, other] = [
    await lab.openTab(first, `/#login=${ann}`),
    await lab.openTab(first, `/#login=${ann}`),
    await lab.openTab(first, `/#login=${bo}`),
  ];
  for (const page of [open, away, other]) await sees(page, "Logged in as");
  assert.doesNotMatch(await first.evaluate(() => JSON.stringify(localStorage)), /-login/);
  await away.goto(`${lab.url}/join.json`);

  await button(first, "Log out").click();
  await away.goto(lab.url);
  for (const page of [first, open, away]) {
    await isGuest(page);
    await sees(page, "You are logged out");
  }
  await other.reload();
  await sees(other, "Logged in as bo-login");

  await type(first, `login ${bo}`);
  await sees(first, "Logged in as bo-login");
  assert.equal(await banner(first), "");
  await type(first, "logout");
  await isGuest(other);
});

labTest("Forget me leaves nothing that was typed", [], async (lab) => {
  const mistyped = `${lab.enrol("asmith").slice(0, -1)}1`;
  const page = await lab.open();
  await button(page, "Log in").click();
  await page.getByLabel("Login code").fill(mistyped);
  await page.keyboard.press("Enter");
  await sees(page, "not on the roster");
  await page.getByRole("textbox", { name: "Command" }).fill(`login ${mistyped}`);
  await button(page, "Forget me").click();
  await confirm(page, "Forget me");
  await sees(page, "You are logged out");
  assert.equal(await page.getByLabel("Login code").inputValue(), "");
  assert.equal(await page.getByRole("textbox", { name: "Command" }).inputValue(), "");
  assert.equal(await page.locator("#code-error").textContent(), "");
});

labTest("staff type their code again masked, but not into a password field", [], async (lab) => {
  const code = lab.addStaff("Tam");
  const closed = await lab.open(`/#login=${code}`);
  await sees(closed.locator("#who"), "Tam");
  const page = await lab.reopen(closed);
  const field = page.getByLabel("Your code");
  await field.fill(code);
  assert.equal(await field.evaluate((it) => getComputedStyle(it).webkitTextSecurity), "disc");
  assert.equal(await page.locator("input[type=password]").count(), 0);
  await page.keyboard.press("Enter");
  await sees(page.locator("#who"), "Tam");
});

labTest("a mark that had to wait is shown as saved once it is", [], async (lab) => {
  const page = await lab.open(`/?lesson=1#login=${lab.enrol("asmith")}`);
  await sees(page, "Logged in as asmith");
  const bringBack = lab.hideDatabase();
  await passLesson(page);
  await sees(page, "Not saved");
  bringBack();
  await sees(page, "Saved: lesson1");
  assert.doesNotMatch(await page.locator("body").innerText(), /Not saved/);
});

labTest("a page says that its login is over, and keeps its marks for her", [], async (lab) => {
  const [ann, bo] = lab.enrolThree();
  const otherTab = await lab.open(`/#login=${ann}`, PHONE);
  const page = await lab.openTab(otherTab, `/?lesson=1#login=${ann}`);
  for (const tab of [otherTab, page]) await sees(tab, "Logged in as ann-login");
  const code = lab.run(["roster", "--reset", "ann-login"]).trim().split(",").at(-1);
  await sees(page, "your login is over");
  await assertInWindow(page.locator("#login-over"), "the notice");
  await assertUsable(page, "a login that is over");
  await passLesson(page);
  await sees(page, "Not saved: Lesson 1");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /lesson1/);

  await button(otherTab, "Log out").tap();
  await isGuest(otherTab);
  await button(page, "Log in").tap();
  await page.getByLabel("Login code").fill(bo);
  await page.keyboard.press("Enter");
  await sees(page, "This session is still ann-login's");
  await page.getByLabel("Login code").fill(code);
  await page.keyboard.press("Enter");
  await sees(page, "lesson1: saved");
  assert.equal(await page.locator("#login-over").textContent(), "");
  assert.match(lab.run(["results", "--csv"]), /ann-login,lesson1,.*\n.*bo-login,,/);
});

labTest("an instructor downloads a backup that can be read", [], async (lab) => {
  lab.enrol("asmith");
  const page = await lab.open(`/#login=${lab.addStaff("Ida", "--instructor")}`, PHONE);
  await button(page, "Roster").tap();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download a backup").tap(),
  ]);
  await sees(page, `nimlab restore ${download.suggestedFilename()}`);
  await assertInWindow(page.getByText("The backup is downloaded"), "the outcome");
  await assertUsable(page, "the backup");
  assert.match(lab.run(["results", "--db", await download.path()]), /asmith/);
});
