// The focus is always on something that can be seen.

import assert from "node:assert/strict";
import { assertInWindow, button, labTest, logs, moves, sees } from "./lab.js";

const ringed = (page) => page.locator(":focus-visible");

labTest(
  "amounts are typed one after another, also once the heap is small enough to draw",
  [],
  async (lab) => {
    const page = await lab.open("/?play=classic+65");
    await page.getByLabel("How many to take").click();
    for (const round of [0, 2, 4]) {
      await page.keyboard.type("2\n");
      await logs(page, new RegExp(`Round ${round}: .* human takes 2`));
    }
  },
);

labTest("the ring stays on the heap that was played, and in the window", [], async (lab) => {
  const page = await lab.open(`/?play=nim${"+9".repeat(14)}`);
  await button(page, "take 1 from N").focus();
  await page.keyboard.press("ArrowLeft");
  const whileShown = page.waitForFunction(
    () => document.querySelector("[data-mover=other] .heap:last-child:focus-visible") !== null,
  );
  await page.keyboard.press("Enter");
  await whileShown;
  await button(page, "take 1 from N").and(ringed(page)).waitFor();
  await assertInWindow(ringed(page), "the focus");

  lab.goOffline();
  await button(page, "Try now").and(ringed(page)).waitFor();
  lab.losing = null;
  await button(page, "take 1 from N").and(ringed(page)).waitFor();
  await assertInWindow(ringed(page), "the focus, back online");
});

labTest("the focus follows a button to another tab", [], async (lab) => {
  const page = await lab.open();
  await moves(page);
  await button(page, "Teach me from the start").press("Enter");
  await sees(page, "Learn how to win");
  assert.equal(await ringed(page).textContent(), "Learn how to win");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await button(page, "Yes").and(ringed(page)).waitFor();
});

labTest("Enter twice answers one question", [], async (lab) => {
  const page = await lab.open("/?lesson=1");
  // The page's clock stands still, so the two are close together however slow the machine is.
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await button(page, "Yes").press("Enter");
  await sees(page, "Step 2 of");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(page, "Step 3 of");
  await sees(page.locator("#lasting"), "Right.");
});
