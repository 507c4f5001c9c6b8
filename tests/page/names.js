// Names in any script, the form that takes them, and a teacher's removing one.

import assert from "node:assert/strict";
import { button, labTest, logs, moves, PHONE, sees, type, WITH_KEY } from "./lab.js";

labTest("the name's field and its error are under both Arena and Classmates", [], async (lab) => {
  const [page, host] = [await lab.open("/", PHONE), lab.terminal()];
  host.say("name Zoë\nhost");
  await host.hears("Waiting for an opponent");
  const [name, error] = [page.getByLabel("Your name"), page.locator("#name-error")];
  await button(page, "Arena").tap();
  await name.fill("ZOË");
  await button(page, "Join the arena").tap();
  await sees(error, "Somebody online has that name");
  await button(page, "Classmates").tap();
  await sees(error, "Somebody online has that name");
  await name.fill("민수");
  assert.equal(await error.textContent(), "");
  await button(page, "Join Zoë").tap();
  await host.hears("You against 민수");
  host.say("2");
  await logs(page, "Zoë takes 2");
});

labTest("a seat is kept for a name in any script, and its link works", [], async (lab) => {
  const host = await lab.open();
  await type(host, "name 山田");
  await button(host, "Classmates").click();
  await button(host, "Host a table").click();
  await host.getByLabel("Keep the seat for").fill("Zoë");
  await button(host, "Open the table").click();
  const link = new URL(await host.getByLabel("Link to your table").inputValue());
  const guest = await lab.open();
  await type(guest, "name zoë");
  await guest.goto(lab.url + link.search);
  await sees(guest, "Waiting for 山田 to move");
});

labTest("a name that is removed in mid-game goes from every page", WITH_KEY, async (lab) => {
  const [owner, opponent, elsewhere] = [await lab.open(), await lab.open(), await lab.open()];
  await type(owner, "name Rude", "host classic 9");
  await type(opponent, "join Rude");
  await moves(owner);
  await type(owner, "2");
  await type(elsewhere, "watch Rude");
  await button(elsewhere, "Lessons").click();
  await logs(opponent, "Rude takes 2");

  lab.teacherInTerminal().say("bar rude");
  await sees(elsewhere, "They are player-5 now");
  await sees(elsewhere, "Learn how to win");
  const late = await lab.open("/?watch=player-2");
  for (const page of [owner, opponent, late]) await logs(page, "player-5 takes 2");
  for (const page of [owner, opponent, elsewhere, late])
    assert.doesNotMatch(await page.content(), /Rude/);
  await button(opponent, "take 1").click();
  await logs(owner, "player-2 takes 1");
});

labTest("two at one screen go by their names in the result, Moves and Review", [], async (lab) => {
  const page = await lab.open("/?together=classic+5");
  await button(page, "take 1").click();
  // A name may be the other's colour.
  await page.getByLabel("Red", { exact: true }).fill("blue Ana");
  await page.getByLabel("Blue", { exact: true }).fill("Bo");
  await sees(page, "Bo to move");
  await button(page, "Resign").click();
  await sees(page.locator("#headline"), "blue Ana won");
  await sees(page.locator("#detail"), "Bo resigned.");
  await button(page, "Review").click();
  await sees(page.locator("#notes"), "at 5, blue Ana took 1");
  await logs(page, "5 at start blue Ana takes 1");
  assert.doesNotMatch(await page.locator(".side").textContent(), /\bred\b|blue(?! Ana)/);

  await button(page, "Undo").click();
  await sees(page, "Bo to move");
  assert.equal(await page.locator(".count b").textContent(), "4");
  assert.doesNotMatch(JSON.stringify(lab.log), /Ana/);
});
