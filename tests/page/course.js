// Lessons, marks and logging in.

import assert from "node:assert/strict";
import { button, labTest, moves, PHONE, passLesson, sees, type } from "./lab.js";

labTest(
  "a lesson earns a mark, which a login link saves and Log out leaves behind",
  [],
  async (lab) => {
    const code = lab.enrol("asmith");
    const page = await lab.open();
    await button(page, "Lessons").click();
    await button(page, "Start lesson 1").click();
    assert.equal(await page.getByRole("progressbar").getAttribute("value"), "0");
    await sees(page, "You are a guest");
    await passLesson(page);
    await button(page, "Marks").click();
    await sees(page, "lesson1: earned, but not saved");

    await page.goto(`${lab.url}/#login=${code}`);
    await sees(page, "Logged in as asmith");
    await sees(page, "lesson1: saved");
    await button(page, "Log out").click();
    await sees(page, "lesson1: not earned yet");
    await page.getByLabel("Login code").fill("not a code");
    await button(page, "Log in").click();
    await sees(page.locator("#login-form"), "not on the roster. Check it: you have 4 tries left.");
    assert.equal(await page.getByLabel("Login code").inputValue(), "not a code");
    await page.getByLabel("Login code").fill(`${lab.url}/#login=${code}`);
    await page.keyboard.press("Enter");
    await sees(page, "lesson1: saved");
    lab.run(["award", "asmith", "lesson2"]);
    await button(page, "Marks").click();
    await sees(page, "lesson2: saved");
  },
);

labTest(
  "a code leaves the address and is not stored, and a reload keeps the step",
  [],
  async (lab) => {
    const code = lab.enrol("asmith");
    const page = await lab.open(`/?lesson=2#login=${code}`, PHONE);
    await sees(page, "Logged in as asmith");
    assert.equal(page.url(), `${lab.url}/`);
    const kept = await page.evaluate(() =>
      JSON.stringify([sessionStorage, localStorage, document.cookie, history.state]),
    );
    assert.ok(!kept.includes(code));

    await button(page, "No").tap();
    await sees(page, "Step 2 of");
    const words = await page.locator("#lasting p").last().textContent();
    await page.reload();
    for (const text of ["Logged in as asmith", "Lesson 2", "Step 2 of", words])
      await sees(page, text);
  },
);

labTest("an exam is sat on the board", [], async (lab) => {
  const page = await lab.open();
  await type(page, "exam classic");
  await sees(page, "Position 1 of");
  await button(page, (await moves(page))[0]).click();
  await sees(page, "Position 2 of");
  await button(page, "Resign").click();
  await sees(page, "Exam not passed");
});

labTest("a verdict names the position that it is about", [], async (lab) => {
  const page = await lab.open("/?lesson=3", PHONE);
  await button(page, "Yes").tap();
  await sees(page, "The board had A = 2, B = 2, C = 5.");
});
