// Every game, by mouse, finger and keyboard.

import assert from "node:assert/strict";
import { button, labTest, logs, moves, PHONE, sees, type } from "./lab.js";

labTest("the page opens on a game, which a mouse plays to its end", [], async (lab) => {
  const page = await lab.open();
  assert.deepEqual(await moves(page), ["take 1", "take 2"]);
  await sees(page, "A teacher can see your games.");
  await type(page, "play classic 5");
  await button(page, "take 2").hover();
  assert.equal(await page.locator(".aimed").count(), 2);
  await sees(page, "→ 3");

  const reply = page.waitForFunction(() => document.querySelector("[data-mover=other] .played"));
  await button(page, "take 2").click();
  await reply;
  await button(page, "take 2").click();
  await logs(page, "You win / the computer loses!");
  assert.deepEqual(await page.getByRole("log").locator("p").allTextContents(), [
    "Round 0: 5 at start human takes 2, so 3 remain",
    "Round 1: 3 at start computer takes 1, so 2 remain",
    "Round 2: 2 at start human takes 2, so 0 remain",
    "You win / the computer loses!",
  ]);
  await button(page, "Play again").click();
  await button(page, "take 1").waitFor();
  assert.equal(await page.getByRole("log").textContent(), "");
});

labTest("each game's pieces are named by their moves, and play them", [], async (lab) => {
  const page = await lab.open();
  const takes = (most) => Array.from({ length: most }, (_, index) => `take ${index + 1}`);
  for (const [game, names, round] of [
    ["protons", takes(2), "10 at start human takes 2"],
    ["stones 9 take 1,4", ["take 1", "take 4"], "human takes 4"],
    ["baskin", [1, 2, 3].map((n) => `call up to ${n}`), "You called 1, 2, 3."],
    ["nim 0 2", ["take 1 from B", "take 2 from B"], "takes 2 from B"],
    ["marienbad 1 1", ["take 1 from A", "take 1 from B"], "takes 1 from B"],
    ["muffins 1 0 1", ["take 1 from A", "take 1 from C"], "takes 1 from C"],
    ["fibonacci 5", takes(4), "human takes 4"],
    ["triple 9 max 2", takes(2), "human takes 2"],
    ["primes", [2, 3, 4, 5, 9].map((n) => `divide by ${n}`), "divides by 9, so 40 remain"],
    [
      "xor 1 999999999999999999",
      ["erase 1", "erase 999999999999999999"],
      "erases 999999999999999999",
    ],
    ["classic 10000", takes(2), "so 9998 remain"],
  ]) {
    await type(page, `play ${game}`);
    assert.deepEqual(await moves(page), names);
    await button(page, names.at(-1)).click();
    await logs(page, round);
  }
  await type(page, "play nim 3 5000");
  await page.getByLabel("How many to take from B").fill("4997");
  await button(page, "Take from B").click();
  await logs(page, "takes 4997 from B, so 3 3 remain");
});

labTest(
  "a first tap only shows a move, and a second or the large button plays it",
  [],
  async (lab) => {
    const page = await lab.open("/", PHONE);
    await button(page, "take 1").tap();
    await button(page, "take 2").tap();
    await sees(page, "→ 18");
    assert.equal(await page.getByRole("log").textContent(), "");
    await button(page, "take 2").tap();
    await logs(page, "20 at start human takes 2");
    await button(page, "take 1").tap();
    await button(page, "Take 1").tap();
    await logs(page, "17 at start human takes 1");
  },
);

labTest(
  "the keyboard alone plays, and keeps its place and its result",
  ["--game", "nim 1 2"],
  async (lab) => {
    const page = await lab.open();
    const focused = (name) => button(page, name).and(page.locator(":focus"));
    await moves(page);
    while ((await focused("take 1 from A").count()) === 0) await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await sees(page, "→ 1");
    await page.keyboard.press("Enter");
    await logs(page, "Round 1");
    await focused("take 1 from B").waitFor();
    await page.keyboard.press("Enter");
    await button(page, "Play again").waitFor();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await focused("Play again").waitFor();
    await logs(page, "You win");
    await page.keyboard.press("Enter");
    await focused("take 1 from B").waitFor();
  },
);

labTest("game, start, rules and level are chosen without the notation", [], async (lab) => {
  const page = await lab.open();
  await page.getByLabel("Level").selectOption("Easy");
  await sees(page, "The level is easy");
  await button(page, "Change game").click();
  await page.getByRole("radio", { name: /^Stones/ }).check();
  await page.getByLabel("Start with").fill("0");
  await button(page, "Start").click();
  await page.getByRole("dialog").getByRole("alert").filter({ hasText: /\w/ }).waitFor();
  await page.getByLabel("Start with").fill("12");
  await page.getByLabel("A move takes").selectOption("other amounts");
  await page.getByLabel("Amounts allowed").fill("2 or 5");
  await page.getByLabel("The last move").selectOption("loses");
  await page.getByLabel("Who starts").selectOption("The other side");
  await button(page, "Start").click();
  await logs(page, "Round 0: 12 at start computer");
  await sees(page, /2 or 5 stones a turn.*loses/);
  assert.deepEqual(await moves(page), ["take 2", "take 5"]);
});

labTest("the Command box takes what a terminal does, and text stays text", [], async (lab) => {
  const page = await lab.open(`/?play=${encodeURIComponent("<img src=x onerror=alert(1)>")}`);
  await moves(page);
  await type(page, "play classic");
  await sees(page, "How many sticks to start with?");
  await type(page, "7", "Take two, please!");
  await logs(page, "7 at start human takes 2");
  await type(page, "x".repeat(9000));
  await sees(page, "too long");
  await type(page, "help");
  await sees(page, "play GAME");
  await type(page, "bot 1");
  await sees(page, "hello 1");
  assert.equal(await page.locator("img").count(), 0);
  await type(page, "quit");
  await sees(page.getByRole("alert"), "Goodbye!");
  await button(page, "Start again").click();
  assert.deepEqual(await moves(page), ["take 1", "take 2"]);
});
