// A hurried thumb or mouse does what was meant, and nothing else.

import assert from "node:assert/strict";
import {
  button,
  confirm,
  doubleTap,
  hasLeft,
  labTest,
  logs,
  moves,
  PHONE,
  replied,
  sees,
  skipTo,
  TEACHER_LINK,
  type,
  WITH_KEY,
} from "./lab.js";

const rounds = (page) => page.getByRole("log").locator("p").count();

labTest("a double tap does one thing, and the tools keep their place", [], async (lab) => {
  const page = await lab.open("/?play=classic+4", PHONE);
  await moves(page);
  const resign = await button(page, "Resign").boundingBox();
  await button(page, "take 1").tap();
  assert.deepEqual(await button(page, "Resign").boundingBox(), resign);
  await doubleTap(button(page, "Take 1"));
  await moves(page);
  assert.equal(await rounds(page), 2);

  await button(page, "Resign").tap();
  await doubleTap(button(page, "Play again"));
  await button(page, "Change game").tap();
  await doubleTap(button(page, "Start"));
  await moves(page);
  assert.equal(await page.locator("#notes").textContent(), "");
  await type(page, "lesson 1");
  await doubleTap(button(page, "Yes"));
  await sees(page, "Step 2 of");
});

labTest(
  "a double click undoes one turn, and stops an arena without cancelling",
  WITH_KEY,
  async (lab) => {
    const page = await lab.open(TEACHER_LINK);
    await type(page, "play classic 20", "2", "1");
    await button(page, "Play").click();
    await button(page, "Undo").dblclick({ delay: 100 });
    await replied(page);
    assert.equal(await rounds(page), 2);

    const bots = [lab.terminal(), lab.terminal()];
    for (const bot of bots) bot.say("bot 1\narena");
    await button(page, "Arena").click();
    await sees(page, "2 players so far");
    await button(page, "Start an arena").click();
    await button(page, "Start the arena").dblclick({ delay: 100 });
    await button(page, "Stop").dblclick({ delay: 100 });
    await sees(page, "pairings under way will be played to the end.");
    assert.equal(await page.locator("#notes button").count(), 0);
    await button(page, "Cancel the last games").click();
    assert.ok(!lab.log.some((event) => event.winner === "none" && event.reason === "time"));
    await confirm(page, "Cancel the games");
    await button(page, "Start an arena").click();
    await button(page, "Start the arena").click();
    await confirm(page, "Go back");
    await sees(page, "Final");
  },
);

labTest("a table that closes moves no other, and a typed name is used", [], async (lab) => {
  const [first, second] = [lab.terminal(), lab.terminal()];
  for (const [host, name] of [
    [first, "ada"],
    [second, "bo"],
  ]) {
    host.say(`name ${name}\nhost`);
    await host.hears("Waiting for an opponent");
  }
  const page = await lab.open("/", PHONE);
  await button(page, "Classmates").tap();
  const before = await button(page, "Join bo").boundingBox();
  first.say("quit");
  await button(page, "Join ada").waitFor({ state: "hidden" });
  assert.deepEqual(await button(page, "Join bo").boundingBox(), before);

  await page.getByLabel("Your name").fill("bo");
  await button(page, "Host a table").tap();
  await sees(page.locator("#name-form"), "Somebody online has that name");
  await page.getByLabel("Your name").fill("cy");
  await doubleTap(button(page, "Host a table"));
  assert.equal(await page.locator("#games :checked").getAttribute("value"), "classic");
  await button(page, "Open the table").tap();
  await sees(page, "join cy");

  second.say("join cy");
  await button(page, "Resign").tap();
  await confirm(page, "Keep playing");
  await button(page, "Resign").tap();
  await confirm(page, "Resign");
  await second.hears("cy resigned");
});

labTest(
  "a move that is due shows on any tab, and a question ends with its game",
  [],
  async (lab) => {
    const [page, other] = [await lab.open("/", PHONE), lab.terminal()];
    await type(page, "host");
    other.say("join");
    await moves(page);
    await button(page, "Lessons").tap();
    await page.locator("#tabs.due").waitFor();
    await button(page, "Play").tap();
    await button(page, "Resign").tap();
    await page.getByRole("alertdialog").waitFor();
    other.say("resign");
    await page.getByRole("alertdialog").waitFor({ state: "hidden" });
    await sees(page, "You won");
  },
);

labTest("a list that changes holds up no tap outside it", [], async (lab) => {
  const page = await lab.open("/", PHONE);
  await button(page, "Arena").tap();
  await button(page, "Join the arena").tap({ trial: true });
  await page.evaluate(() => {
    window.heldUp = new Set();
    const note = () => heldUp.add(document.querySelector(".settling")?.id);
    new MutationObserver(note).observe(document.body, { attributes: true, subtree: true });
  });
  lab.terminal().say("name ada\narena");
  await sees(page, "1 player so far");
  assert.deepEqual(await page.evaluate(() => [...heldUp].filter((id) => id !== undefined)), [
    "arena-standings",
  ]);
});

labTest(
  "the piece that is tapped is the one that goes, or the page shows which can",
  [],
  async (lab) => {
    const page = await lab.open("/?play=xor+4+15+8+15+1+2");
    await button(page, "erase 15").last().click();
    await logs(page, "so 4 15 8 1 2 remain");

    await type(page, "play classic 20");
    await page.locator("#board span.piece").first().click();
    await sees(page, "Only a lit piece");
    await hasLeft(page, 20);

    await type(page, "play nim 3 4 5", "why");
    await page.locator(".group.lit .piece").first().hover();
    assert.deepEqual(
      await Promise.all([".aimed", ".lit .aimed"].map((all) => page.locator(all).count())),
      [2, 2],
    );

    await type(page, "lesson 3");
    await skipTo(page, "Find the bundle");
    await page.locator("#board .group[data-size='2'] .piece").first().click();
    await logs(page, "takes 2 from A, so 1 4 5 remain");
  },
);

labTest(
  "the chooser says what it does, at the field, and Cancel changes nothing",
  [],
  async (lab) => {
    const page = await lab.open();
    await button(page, "Change game").click();
    const start = page.getByLabel("Start with");
    assert.equal(await start.getAttribute("placeholder"), "20");
    await start.fill("abc");
    await button(page, "Start").click();
    await sees(page.getByRole("dialog"), "Start with one whole number, like 20.");
    assert.equal(await start.getAttribute("aria-invalid"), "true");
    await page.getByLabel("Who starts").selectOption("second");
    await button(page, "Cancel").click();
    await button(page, "Change game").click();
    assert.deepEqual(
      [await start.inputValue(), await page.getByLabel("Who starts").inputValue()],
      ["20", "first"],
    );
  },
);
