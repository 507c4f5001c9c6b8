// Tables that browsers, terminals and programs share.

import assert from "node:assert/strict";
import { button, hasLeft, labTest, logs, PHONE, sees, type } from "./lab.js";

labTest(
  "one hosts, one joins from the live list, one watches by link, and they rematch",
  [],
  async (lab) => {
    const [ada, sam] = [await lab.open(), await lab.open("/", PHONE)];
    await button(sam, "Classmates").tap();
    await sees(sam, "No table is open");
    await button(ada, "Classmates").click();
    await ada.getByLabel("Your name").fill("ada");
    await button(ada, "Save name").click();
    await button(ada, "Host a table").click();
    await ada.getByLabel("Start with").fill("3");
    await button(ada, "Open the table").click();
    assert.equal(
      await ada.getByLabel("Link to your table").inputValue(),
      "http://lab.test/?join=ada",
    );
    await button(ada, "Copy link").click();
    await button(ada, "Copied").waitFor();

    await button(sam, "Join ada").tap();
    await sees(sam.getByRole("timer"), /^[45]:\d\d$/);
    await button(ada, "take 2").click();
    const watcher = await lab.open("/?watch=ada");
    await logs(watcher, "Round 0: 3 at start ada takes 2");
    assert.equal(await watcher.locator("[data-move]").count(), 0);
    await sam.reload();
    await logs(sam, "Round 0: 3 at start ada takes 2");
    await button(sam, "take 1").tap();
    await button(sam, "Take 1").tap();
    await logs(sam, "You win / ada loses!");
    await logs(watcher, "wins!");

    await button(ada, "Rematch").click();
    await button(sam, "Rematch").tap();
    await button(sam, "take 2").waitFor();
    await hasLeft(watcher, 3);
  },
);

labTest("a browser plays a terminal by its link, with a program watching", [], async (lab) => {
  const [terminal, bot] = [lab.terminal(), lab.terminal()];
  terminal.say("name ada\nhost nim 1 2 second");
  await terminal.hears("Waiting for an opponent");
  const page = await lab.open("/?join=ada");
  await button(page, "take 1 from B").click();
  await terminal.hears("takes 1 from B");
  bot.say("bot 1\nwatch ada");
  await bot.hears("moved");
  await type(page, "hint");
  await sees(page, "There is no help");
  terminal.say("1 A");
  await button(page, "take 1 from B").click();
  await logs(page, "You win / ada loses!");
  await bot.hears("end");
});

labTest("somebody who waits to watch a game can leave again", [], async (lab) => {
  const terminal = lab.terminal();
  terminal.say("name ada\nhost nim");
  await terminal.hears("Waiting for an opponent");
  const page = await lab.open("/?watch=ada", PHONE);
  await sees(page, "Waiting for a game to start");
  await button(page, "Leave").tap();
  await button(page, "New game").tap();
  const [rule, start] = await Promise.all([
    page.getByLabel("Who starts").boundingBox(),
    button(page, "Start").boundingBox(),
  ]);
  assert.ok(rule.y + rule.height <= start.y, "the game's options are in view");
});
