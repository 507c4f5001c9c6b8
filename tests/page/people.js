// The same person in another tab, and somebody else at the same browser.

import assert from "node:assert/strict";
import {
  assertUsable,
  button,
  confirm,
  labTest,
  moves,
  PHONE,
  passLesson,
  sees,
  type,
} from "./lab.js";

/** Closes the tab, and returns its browser profile once the server has seen it go. */
async function close(lab, page) {
  const terminal = lab.terminal();
  const people = async () => {
    terminal.say("who");
    return Number.parseInt(await terminal.hears(" online."), 10);
  };
  const before = await people();
  await page.close();
  while ((await people()) === before);
  terminal.say("quit");
  await terminal.hears("Goodbye");
  return page.context();
}

labTest(
  "a guest goes on from a slip in a new tab, and is asked whose the marks are",
  [],
  async (lab) => {
    const code = lab.enrol("asmith");
    const first = await lab.open("/?lesson=1", PHONE);
    await type(first, "name ada");
    await passLesson(first);
    const second = await lab.openTab(await close(lab, first), `/#login=${code}`);
    await sees(second, "Are you ada?");
    await assertUsable(second, "the offer");
    await confirm(second, "Go on as ada");
    await sees(second, "earned Lesson 1. Was that you?");
    assert.doesNotMatch(lab.run(["results", "--csv"]), /lesson1/);
    await button(second, "Yes, save as mine").tap();
    await sees(second, "Saved: lesson1");
    assert.doesNotMatch(await second.evaluate(() => JSON.stringify(localStorage)), /lesson1/);
  },
);

labTest("a guest takes a kept seat from a link in a new tab, or starts afresh", [], async (lab) => {
  const host = await lab.open();
  await type(host, "name ada", "host for bo");
  const first = await lab.open();
  await type(first, "name bo");
  const second = await lab.openTab(await close(lab, first), "/?join=ada");
  await confirm(second, "Go on as bo");
  await moves(host);

  const third = await lab.openTab(await close(lab, second));
  await sees(host.locator("#players"), "away");
  assert.ok(await host.getByRole("button", { name: /Claim the win in/ }).isDisabled());
  await confirm(third, "Start afresh");
  await sees(third.locator("#who"), "player-");
  await sees(host, "bo left the game");
});

labTest("the browser remembers a guest's places until they ask it to forget", [], async (lab) => {
  const page = await lab.open("/?lesson=2");
  await button(page, "No").click();
  await sees(page, "Step 2 of");
  await type(page, "logout", "lesson 2", "n", "lesson 1");
  await passLesson(page);
  await lab.stop();
  await lab.start([]);

  const nextDay = await lab.openTab(page);
  await page.close();
  await button(nextDay, "Lessons").click();
  await sees(nextDay, "Passed");
  await button(nextDay, "Continue lesson 2").click();
  await sees(nextDay, "Step 2 of");
  await button(nextDay, "Marks").click();
  await sees(nextDay, "lesson1: passed");
  await button(nextDay, "Forget me").click();
  await confirm(nextDay, "Forget me");
  await sees(nextDay, "lesson1: not earned yet");
  const stranger = await lab.openTab(nextDay);
  await button(stranger, "Lessons").click();
  await button(stranger, "Start lesson 2").waitFor();
});

labTest(
  "Log out holds while offline, and a double click does not pass its warning",
  [],
  async (lab) => {
    const code = lab.enrol("asmith");
    const page = await lab.open(`/?lesson=1#login=${code}`);
    await sees(page, "Logged in as asmith");
    lab.loseDatabase();
    await passLesson(page);
    await button(page, "Log out").dblclick();
    await sees(page.getByRole("alertdialog"), "Not saved: Lesson 1");
    await confirm(page, "Stay");

    lab.goOffline();
    await sees(page, "You are offline");
    await button(page, "Log out").click();
    await confirm(page, "Log out all the same");
    await button(page, "Log out").waitFor({ state: "detached" });
    lab.losing = null;
    await page.reload();
    await sees(page.locator("#who"), "Guest player-");
    assert.equal(lab.log.find((event) => event.message === "disconnected").reason, "quit");
  },
);

labTest("offline at a table, the page says that the clock runs on", [], async (lab) => {
  const [ada, bo] = [await lab.open(), lab.terminal()];
  await type(ada, "host");
  bo.say("join");
  await moves(ada);
  lab.goOffline();
  await sees(ada, "The clock runs on");
  await bo.hears("is away");
});
