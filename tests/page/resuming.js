// Nothing is lost when the page or the network goes away, and the page says what has happened.

import assert from "node:assert/strict";
import { button, hasLeft, labTest, logs, moves, sees, type } from "./lab.js";

const alerts = (page, text) => sees(page.getByRole("alert"), text);

labTest("a link is acted on once, and a reload returns to the moves so far", [], async (lab) => {
  const page = await lab.open("/?play=nim+1+2&level=hard");
  await button(page, "take 1 from B").click();
  await logs(page, "Round 1");
  const log = await page.getByRole("log").textContent();
  await page.reload();
  assert.equal((await moves(page)).length, 1);
  assert.equal(await page.getByRole("log").textContent(), log);
  assert.equal(await page.getByLabel("Level").inputValue(), "hard");
  assert.equal(lab.log.filter((event) => event.message === "connected").length, 1);
});

labTest("a move in flight is played once or not at all", [], async (lab) => {
  const page = await lab.open();
  for (const [way, left] of [
    ["up", 20],
    ["down", 18],
  ]) {
    await moves(page);
    const lost = lab.lose(way);
    await button(page, "take 1").click();
    await lost;
    lab.goOffline();
    await alerts(page, "offline");
    assert.equal(await page.locator("[data-move]").count(), 0);
    lab.losing = null;
    await moves(page);
    await hasLeft(page, left);
    assert.equal(await page.locator("#banner").textContent(), "");
  }
  assert.equal(await page.getByRole("log").locator("p").count(), 2);
});

labTest("a phone that wakes finds out that its socket is dead", [], async (lab) => {
  const page = await lab.open();
  await moves(page);
  const lost = lab.lose("up");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await lost;
  lab.losing = null;
  await page.waitForEvent("websocket");
  await button(page, "take 2").click();
  await logs(page, "human takes 2");
});

labTest("the page says when another tab has taken over, and takes it back", [], async (lab) => {
  const first = await lab.open();
  await type(first, "name ada");
  const [second] = await Promise.all([
    first.waitForEvent("popup"),
    first.evaluate(() => void window.open("/")),
  ]);
  await sees(second, "Guest ada");
  await alerts(first, "Another tab has taken over");
  await button(first, "Play here").click();
  await alerts(second, "Another tab has taken over");
  await moves(first);
});

labTest(
  "the page says when the server is full, stops and restarts",
  ["--max-connections", "1"],
  async (lab) => {
    const first = await lab.open();
    await moves(first);
    const second = await lab.open("/?play=stones");
    await alerts(second, "the server is full");
    await first.close();
    await lab.stop();
    await lab.start([]);
    await button(second, "Try again").click();
    await button(second, "take 3").waitFor();

    await lab.stop();
    await alerts(second, "shutting down");
    await lab.start([]);
    await alerts(second, "The server has restarted");
    assert.deepEqual(await moves(second), ["take 1", "take 2"]);
  },
);

labTest("an open page of another version loads itself again, but only once", [], async (lab) => {
  const page = await lab.open();
  await moves(page);
  await page.evaluate(() => {
    document.documentElement.dataset.version = "older";
  });
  await Promise.all([page.waitForEvent("load"), lab.cut()]);
  await moves(page);
});

labTest("a name that the server does not know is refused with the remedy", [], async (lab) => {
  await sees(await lab.open(lab.url.replace("lab.test", "other.test")), "--public-url");
});
