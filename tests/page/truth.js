// What is on the screen is true, and in the window.

import assert from "node:assert/strict";
import {
  assertInWindow,
  button,
  labTest,
  moves,
  PHONE,
  sees,
  skipTo,
  TEACHER_LINK,
  type,
  WITH_KEY,
} from "./lab.js";

const heading = (page, text) => sees(page.locator("#play .heading"), text);

labTest("the coach speaks of a counting game in the board's numbers", [], async (lab) => {
  const page = await lab.open("/?play=baskin");
  await button(page, "Why").click();
  await sees(page, "A winning move: call up to 2");
  const traps = await page.locator(".trap > :first-child").allTextContents();
  assert.deepEqual(traps.slice(0, 3), ["2", "6", "10"]);
  await type(page, "1", "resign", "review");
  await sees(page, "You called up to 1");
  assert.doesNotMatch(
    await page.locator("#play, #coach").allInnerTexts().then(String),
    /\bt(ake|ook)\b/i,
  );
});

labTest(
  "a review opens on the mistake with its reason, and Retry goes to the one selected",
  [],
  async (lab) => {
    const page = await lab.open("/?play=classic+20", PHONE);
    await type(page, "2");
    for (let turn = 0; turn < 4; turn++) {
      await moves(page);
      await type(page, String(Number(await page.locator(".count b").textContent()) % 3));
    }
    await moves(page);
    await type(
      page,
      String(3 - (Number(await page.locator(".count b").textContent()) % 3)),
      "resign",
    );
    await button(page, "Review").tap();
    const mistake = page.getByRole("button", { name: /^Round 10 .*which is no trap/ });
    await assertInWindow(mistake, "the mistake");
    await page.getByRole("button", { name: /^Round 9 / }).tap();
    assert.ok(await button(page, "Retry").isHidden());
    await page.getByRole("button", { name: /^Round 10 / }).tap();
    await button(page, "Retry").tap();
    await sees(page, "Back to the start of round 10");

    await type(page, "play classic 3", "resign");
    await button(page, "Review").waitFor();
    assert.equal(await button(page, "Retry").count(), 0);
  },
);

labTest(
  "how a game ended and a rematch offer are at the headline, for a watcher too",
  [],
  async (lab) => {
    const [ada, bo] = [await lab.open("/", PHONE), lab.terminal()];
    await type(ada, "name ada", "host");
    bo.say("name bo\njoin");
    const watcher = await lab.open("/?watch=ada");
    await sees(watcher.getByRole("timer"), /^[45]:\d\d$/);
    bo.say("resign");
    for (const page of [ada, watcher]) await heading(page, "bo resigned.");
    await heading(watcher, "ada won");
    bo.say("y");
    await heading(ada, "bo wants a rematch.");
    bo.say("leave");
    await heading(ada, "bo has left the table.");
    assert.ok(await button(ada, "Rematch").isDisabled());
  },
);

labTest(
  "a lesson shows that it has turned misere, and which step is played again",
  [],
  async (lab) => {
    const page = await lab.open("/?lesson=2");
    await skipTo(page, "watch out near the end");
    await sees(page.locator("#felt"), "the last stick LOSES");
    await type(page, "resign");
    await button(page, "Retry").click();
    await sees(page, "Step 7 of 9");
    await sees(page, "that game again");
    assert.doesNotMatch(await page.locator("#lasting").textContent(), /It was lost/);
  },
);

labTest(
  "a reload keeps the tab, the section and hidden names, and Back leaves the tab",
  WITH_KEY,
  async (lab) => {
    const [code] = lab.enrolThree();
    lab.terminal().say(`login ${code}`);
    const page = await lab.open(TEACHER_LINK);
    await page.getByLabel("Section", { exact: true }).selectOption("Lab A");
    await button(page, "Hide names").click();
    await button(page, "Arena").click();
    await page.reload();
    await button(page, "Start an arena").waitFor();
    await page.goBack();
    await sees(page, "0 of 1 passed");
    assert.doesNotMatch(await page.content(), /Ann|-login/);
  },
);

labTest(
  "without a server nothing pretends to work, and without a roster nobody logs in",
  [],
  async (lab) => {
    const [page, bo] = [await lab.open(), lab.terminal()];
    await button(page, "Marks").click();
    await sees(page, "saves no marks");
    assert.equal(await button(page, "Log in").count(), 0);
    const code = lab.enrol("asmith");
    await type(page, `login ${code}`, "host");
    bo.say("join");
    await button(page, "Resign").click();
    lab.goOffline();
    await heading(page, "You are offline");
    const live = "#clock, dialog[open], #play button:enabled";
    assert.equal(await page.locator(live).filter({ visible: true }).count(), 0);
    lab.losing = null;
    await moves(page);
    await lab.stop();
    await heading(page, "Not connected");
    await button(page, "Log out").click();
    assert.doesNotMatch(await page.locator("body").innerText(), /asmith|Logged in|null/);
  },
);

for (const viewport of [
  { width: 360, height: 560 },
  { width: 1024, height: 690 },
]) {
  labTest(
    `all through lesson 3, the board and its question fit ${viewport.width} by ${viewport.height}`,
    [],
    async (lab) => {
      lab.enrol("asmith");
      const page = await lab.open("/?lesson=3", { ...PHONE, viewport, reducedMotion: "reduce" });
      let lastWords = "";
      for (let screen = ""; !screen.includes("The check: 0"); ) {
        const [piece, yes] = [
          page.locator("#board [data-move]").last(),
          page.locator("#answers button").first(),
        ];
        const form = page.locator("#traps:visible, #write:visible");
        await piece.or(yes).or(form).first().waitFor();
        // Playwright would scroll about while the page ignores taps.
        await page.locator("body:not(.settling)").waitFor();
        screen = await page.locator("#progress").textContent();
        if (await form.isVisible()) {
          await assertInWindow(page.locator("#headline"), screen);
          await type(
            page,
            (await page.locator("#traps").isVisible()) ? "1 2 3, 1 4 5, 1 6 7" : "skip",
          );
          continue;
        }
        const words = await page.locator("#lasting").textContent();
        if (words !== lastWords) {
          await assertInWindow(page.locator("#lasting p").first(), screen);
          // Whoever has read them scrolls on to the question.
          await page.evaluate(() => scrollBy(0, headline.getBoundingClientRect().top - 8));
        }
        lastWords = words;
        const isMove = await piece.isVisible();
        if (isMove) await piece.tap();
        const [felt, buttons] = [page.locator("#felt"), isMove ? page.locator("#confirm") : yes];
        for (const part of [page.locator("#headline"), buttons]) await assertInWindow(part, screen);
        if (await felt.isVisible()) {
          const [board, below] = [await felt.boundingBox(), await buttons.boundingBox()];
          assert.ok(board.y + board.height <= below.y, screen);
        }
        await buttons.tap();
        await page
          .locator("body:not(.waiting) #felt[data-mover='']")
          .waitFor({ state: "attached" });
      }
    },
  );
}

labTest(
  "the Command box is folded on a touch screen, and Moves is only by a game",
  [],
  async (lab) => {
    const [phone, laptop] = [await lab.open("/", PHONE), await lab.open()];
    const box = (page) => page.getByRole("textbox", { name: "Command" });
    for (const page of [phone, laptop]) await moves(page);
    assert.deepEqual([await box(phone).isVisible(), await box(laptop).isVisible()], [false, true]);
    await phone.getByText("Type a command").tap();
    await box(phone).waitFor();

    assert.ok(await laptop.getByRole("log").isVisible());
    for (const tab of ["Lessons", "Program", "Classmates", "Arena", "Marks"]) {
      await button(laptop, tab).click();
      assert.ok(await laptop.getByRole("log").isHidden(), tab);
    }
    await type(laptop, "lesson 1");
    await button(laptop, "Yes").waitFor();
    assert.ok(await laptop.getByRole("log").isHidden());
  },
);
