// The coach's pictures, the review, and the switch that marks moves.

import assert from "node:assert/strict";
import { button, hasLeft, labTest, logs, moves, sees, type } from "./lab.js";

const attributes = (locator, name) =>
  locator.evaluateAll((all, name) => all.map((one) => one.getAttribute(name)), name);

labTest("why draws the reason, and only when asked", ["--game", "nim"], async (lab) => {
  const page = await lab.open();
  await moves(page);
  assert.equal(await page.locator(".group, .best, [data-worth]").count(), 0);
  await button(page, "Why").click();
  await sees(page, "A winning move: take 2 from A");
  assert.deepEqual(await attributes(page.locator(".group"), "data-size"), [
    "1",
    "2",
    "4",
    "4",
    "1",
  ]);
  assert.deepEqual(await attributes(page.locator(".group.lit"), "data-size"), ["2"]);
  assert.deepEqual(await page.locator("tfoot td").allTextContents(), ["even", "odd", "even"]);

  await type(page, "play stones 10");
  assert.equal(await page.locator(".group, .bundles").count(), 0);
  await type(page, "why");
  assert.deepEqual(await page.locator(".trap > :first-child").allTextContents(), ["0", "4", "8"]);
});

labTest("review marks the mistake, shows each board, and offers Retry", [], async (lab) => {
  const page = await lab.open("/?play=classic+4");
  await button(page, "take 2").click();
  await logs(page, "The computer wins / you lose!");
  await button(page, "Review").click();
  await sees(page, "Mistake: take 1 wins");
  await hasLeft(page, 4);
  await page.getByRole("button", { name: "Round 1" }).click();
  await hasLeft(page, 2);
  await page.getByRole("button", { name: /^Round 0/ }).click();
  await button(page, "Retry").click();
  await button(page, "take 1").click();
  await logs(page, "Round 0: 4 at start human takes 1");
  await button(page, "Undo").click();
  await hasLeft(page, 4);
  assert.equal(await page.getByRole("log").textContent(), "");
});

labTest("the switch marks every move from turn to turn, but not in an exam", [], async (lab) => {
  const page = await lab.open("/?play=classic+8");
  const worths = async () => {
    await page.locator("[data-worth]").first().waitFor();
    return attributes(page.locator("[data-move]"), "data-worth");
  };
  await page.getByRole("switch").click();
  assert.deepEqual(await worths(), ["winning", "losing"]);
  await button(page, "take 1").click();
  await logs(page, "so 6 remain");
  assert.deepEqual(await worths(), ["losing", "losing"]);
  assert.ok(await page.getByRole("switch").isChecked());

  await type(page, "exam classic", "moves");
  await sees(page, "There is no help");
  assert.equal(await page.locator("[data-worth], [role=switch]").count(), 0);
});

labTest("the digits of the bundle table stand in the middle of their circles", [], async (lab) => {
  const page = await lab.open("/?play=nim");
  await button(page, "Why").click();
  const digit = page.getByRole("group", { name: "Bundles" }).locator(".one").first();
  assert.equal(await digit.evaluate((one) => getComputedStyle(one).textAlign), "center");
});
