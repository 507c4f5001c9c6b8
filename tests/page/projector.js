// Whatever the projector has to show fits its screen, since nobody can scroll it.

import assert from "node:assert/strict";
import { clipped, labTest, sees, WITH_KEY } from "./lab.js";

const SCREENS = [
  { width: 1280, height: 720 },
  { width: 1024, height: 768 },
  { width: 1920, height: 1080 },
];
const GAMES = ["classic 50", "stones", "baskin 60", "marienbad", "muffins", "primes", "xor"];

function joinWithBots(lab, count) {
  return Array.from({ length: count }, (_, index) => {
    const bot = lab.terminal();
    bot.say(`bot 1\nname a-rather-long-one${index}\narena`);
    return bot;
  });
}

async function assertFits(page, what) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    // The second request is sent once the answer to the first has been drawn.
    await page.waitForRequest(/arena.json/);
    await page.waitForRequest(/arena.json/);
    const boxes = ".projector, #title-box, #entrants, #live-surface, #next";
    assert.deepEqual(await clipped(page, boxes), [], `${what} at ${screen.width}`);
  }
}

labTest("a hundred players are named or counted", WITH_KEY, async (lab) => {
  const page = await lab.open("/projector");
  joinWithBots(lab, 100);
  await sees(page, "100 players so far");
  await assertFits(page, "the names");
  const named = await page.getByRole("listitem").count();
  await sees(page, `and ${100 - named} more`);

  const teacher = lab.teacherInTerminal();
  teacher.say("arena start");
  await sees(page.locator("#live"), "against");
  await assertFits(page, "the standings");
  teacher.say("arena stop\narena stop");
  await sees(page, "Final");
  assert.equal(await page.locator(".podium").count(), 0, "nobody has won a game");
});

labTest("each kind of live game is seen whole", WITH_KEY, async (lab) => {
  const [page, teacher] = [await lab.open("/projector"), lab.teacherInTerminal()];
  const bots = joinWithBots(lab, 2);
  for (const game of GAMES) {
    teacher.say(`arena start ${game}`);
    await page.locator(`.board[data-game=${game.split(" ")[0]}]`).waitFor();
    assert.deepEqual(await clipped(page, "#title-box, #live-surface"), [], game);
    teacher.say("arena stop\narena stop");
    for (const bot of bots) {
      await bot.hears("place ");
      bot.say("arena");
    }
  }
});

labTest("players who tie are all on the podium, or none of them", [], async (lab) => {
  const page = await lab.open("/projector");
  for (const [ranks, onPodium] of [
    [[1, 2, 3, 3, 5], 4],
    [[1, 1, 1, 1, 1, 6, 6, 6], 5],
    [[1, 2, 3, 3, 3, 3], 2],
  ]) {
    const rows = ranks.map((rank, at) => ({
      rank,
      name: `p${at}-${onPodium}`,
      wins: 9 - rank,
      games: 9,
      found: 50,
    }));
    await page.route("**/arena.json", async (route) => {
      const response = await route.fetch({ url: `${lab.localUrl}/arena.json` });
      const { arena } = await response.json();
      await route.fulfill({
        response,
        json: { arena: { ...arena, phase: "over", rows, players: rows.length } },
      });
    });
    await sees(page, rows[0].name);
    assert.equal(await page.locator(".podium li").count(), onPodium);
    await assertFits(page, `ranks ${ranks}`);
    const shown = await page.locator(".podium li, tbody tr").count();
    const more = shown < rows.length ? `and ${rows.length - shown} more` : "";
    assert.equal(await page.locator("#entrants .more").textContent(), more);
  }
  await page.unrouteAll({ behavior: "wait" });
});
