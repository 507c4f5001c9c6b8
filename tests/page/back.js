// What Back and a reload do to what is open, or half done.

import assert from "node:assert/strict";
import { button, confirm, labTest, moves, PHONE, sees, skipTo, type } from "./lab.js";

const isClosed = (page) => page.locator("dialog[open]").waitFor({ state: "detached" });
const goBack = (page) => page.evaluate(() => history.back());

labTest("Back closes a dialog or the full screen, and then leaves the tab", [], async (lab) => {
  const page = await lab.open("/?together=nim");
  await moves(page);
  await button(page, "Change game").click();
  await goBack(page);
  await isClosed(page);
  await button(page, "Full screen").click();
  await goBack(page);
  await page.locator("html:not(.enlarged, :fullscreen)").waitFor();
  await button(page, "Classmates").click();
  await button(page, "Forget me").click();
  await goBack(page);
  await isClosed(page);
  await sees(page, "Play a classmate");
  await goBack(page);
  await sees(page, "Red to move");
});

labTest("a dialog that was closed by its button costs no extra Back", [], async (lab) => {
  const page = await lab.open();
  await moves(page);
  await button(page, "Lessons").click();
  await button(page, "Classmates").click();
  for (let time = 0; time < 2; time++) {
    await button(page, "Host a table").click();
    await button(page, "Cancel").click();
  }
  await goBack(page);
  await sees(page, "Learn how to win");
  await button(page, "Classmates").click();
  await button(page, "Host a table").click();
  await button(page, "Open the table").click();
  await isClosed(page);
  await goBack(page);
  await sees(page, "Play a classmate");
  await goBack(page);
  await sees(page, "Learn how to win");
});

labTest("a reload keeps the ticks and a half-written rule, but Forget me not", [], async (lab) => {
  const page = await lab.open("/?lesson=1", PHONE);
  const ticked = () =>
    page.locator("#traps :checked").evaluateAll((all) => all.map((box) => box.value));
  await skipTo(page, "Now find them all");
  for (const size of ["3", "6"])
    await page.getByRole("checkbox", { name: size, exact: true }).check();
  await page.reload();
  await sees(page, "Tick every trap");
  assert.deepEqual(await ticked(), ["3", "6"]);

  await type(page, "3 6 9 12 15");
  await page.locator("#rule").fill("half a thought");
  await page.reload();
  await sees(page, "What do you think the rule is?");
  assert.equal(await page.locator("#rule").inputValue(), "half a thought");
  await button(page, "Forget me").tap();
  await confirm(page, "Forget me");
  await moves(page);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(sessionStorage)), /thought/);
});
