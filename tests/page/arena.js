// The Arena tab, for students and for the teacher.

import assert from "node:assert/strict";
import {
  assertUsable,
  button,
  downloaded,
  labTest,
  logs,
  moves,
  PHONE,
  sees,
  TEACHER_LINK,
  type,
  WITH_KEY,
} from "./lab.js";

/** Plays in a terminal or as a bot, and resolves to the games won and played by its own count. */
async function playOverLines(lab, name, isBot, vanishesAfter = Infinity) {
  const terminal = lab.terminal();
  terminal.say(`${isBot ? "bot 1\n" : ""}name ${name}\narena`);
  let [wins, games] = [0, 0];
  for await (const line of terminal.lines) {
    if (/^(turn |How many do you take)/.test(line)) {
      if (games >= vanishesAfter) return void terminal.vanish();
      terminal.say("1");
    }
    wins += /^(end win|You win)/.test(line);
    games += /^(end |You win|\S+ wins \/ you lose)/.test(line);
    if (/^(place |The arena is over)/.test(line)) return `${name},,${wins},${games}`;
  }
}

async function playInBrowser(page) {
  const [piece, over] = [button(page, "take 1"), page.getByText("The arena is over.")];
  while (!(await over.isVisible())) {
    await piece.or(over).first().waitFor();
    // The piece may be gone by then, if the opponent has vanished.
    await piece.press("Enter", { timeout: 2000 }).catch(() => {});
  }
}

labTest(
  "a class of 31 plays an arena, with late joiners and people who vanish",
  WITH_KEY,
  async (lab) => {
    const [code] = lab.enrolThree();
    const [teacher, projector] = [await lab.open(TEACHER_LINK), await lab.open("/projector")];
    const pages = [await lab.open(`/#login=${code}`), await lab.open("/", PHONE)];
    for (const page of pages) {
      await button(page, "Arena").click();
      await button(page, "Join the arena").click();
      await sees(page, "Waiting for the arena to start");
    }
    const join = (count, kind, ...how) =>
      Array.from({ length: count }, (_, index) => playOverLines(lab, `${kind}${index}`, ...how));
    const players = [
      ...join(14, "bot", true),
      ...join(9, "-nc", false),
      ...join(2, "gone", false, 1),
      ...join(2, "crash", true, 3),
    ];
    await sees(projector, "29 players so far");
    await sees(projector, "-nc8");
    await sees(projector, "nc lab.test ");
    assert.match(await projector.locator("#qr path").getAttribute("d"), /^M4 4h7/);

    await button(teacher, "Arena").click();
    await button(teacher, "Start an arena").click();
    await teacher.getByLabel("Start with").fill("5");
    await button(teacher, "Start the arena").click();
    const inBrowsers = pages.map(playInBrowser);
    await sees(projector, " against ");
    await sees(projector.getByRole("timer"), /^\d+:\d\d$/);
    players.push(...join(2, "late", true));
    await sees(projector, "31 players");
    await sees(pages[0].locator("#leaders .own"), / of ([2-9]|\d\d)/);
    await button(teacher, "Stop").click();
    const [results] = await Promise.all([Promise.all(players), ...inBrowsers]);

    await sees(projector, "Final");
    const rows = (await downloaded(teacher, "Download CSV")).trim().split("\n").slice(1);
    assert.equal(rows.length, 31);
    for (const result of results.filter(Boolean)) {
      // A spreadsheet would run a name that starts with a minus sign.
      assert.ok(
        rows.some((row) => row.includes(`,${result.replace(/^-/, "'-")},`)),
        result,
      );
    }
    await sees(projector.locator(".podium li").first(), rows[0].split(",")[1].replace("'", ""));
    for (const page of [projector, pages[1]])
      assert.doesNotMatch(await page.content(), /Ann|ann-login/);
    for (const page of [projector, teacher, pages[1]]) await assertUsable(page, "after the arena");

    const wins = rows.reduce((sum, row) => sum + Number(row.split(",")[3]), 0);
    // The computer wins the games that the pages opened on, which were given up.
    await lab.stop();
    const won = lab.log.filter(({ winner }) => winner && !["computer", "none"].includes(winner));
    assert.equal(wins, won.length);
  },
);

labTest(
  "a student picks a name, reloads in mid-game, runs out of time and goes on",
  [...WITH_KEY, "--move-timeout", "8"],
  async (lab) => {
    const [teacher, page] = [lab.teacherInTerminal(), await lab.open("/", PHONE)];
    const opponent = playOverLines(lab, "bo", true);
    await button(page, "Arena").tap();
    await sees(page, "1 player so far");
    await page.getByLabel("Your name").fill("bo");
    await button(page, "Join the arena").tap();
    await sees(page.locator("#name-form"), "Somebody online has that name");
    await page.getByLabel("Your name").fill("ada");
    await button(page, "Join the arena").tap();
    await sees(page.locator("#leaders"), "ada");

    teacher.say("arena start classic 20");
    await button(page, "take 1").press("Enter");
    await logs(page, "Round 0");
    await page.reload();
    await logs(page, "Round 0");
    await sees(page, "You ran out of time");
    await sees(page, "Press Continue to play on");
    await button(page, "Continue").tap();
    await moves(page);
    teacher.say("arena stop\narena stop");
    await sees(page, "Your place is 2 of 2");
    await opponent;
  },
);

labTest(
  "whoever watches while they wait stays in, and sees the next arena",
  WITH_KEY,
  async (lab) => {
    const [teacher, ada, bo] = [lab.teacherInTerminal(), lab.terminal(), lab.terminal()];
    ada.say("name ada\nhost classic 9");
    await ada.hears("Waiting for an opponent");
    bo.say("name bo\njoin");
    const page = await lab.open("/", PHONE);
    await type(page, "name cy", "arena");
    await button(page, "Classmates").tap();
    // A name that would be refused is no reason not to watch.
    await page.getByLabel("Your name").fill("ada");
    await button(page, "Watch ada").tap();
    ada.say("2");
    await logs(page, "ada takes 2");
    assert.deepEqual(await page.locator("#tools button").allTextContents(), ["Stop watching"]);

    const opponent = playOverLines(lab, "dee", true);
    await sees(page.locator("#leaders"), "dee");
    await button(page, "Lessons").tap();
    teacher.say("arena start classic 20");
    await sees(page.locator("#players"), "dee");
    await button(page, "Resign").waitFor();
    teacher.say("arena stop\narena stop");
    await opponent;
    await sees(page, "The arena is over");
    teacher.say("arena start");
    await sees(page, "A new arena has started");
    assert.doesNotMatch(await page.locator("#play").textContent(), /arena is over/);
  },
);

labTest("an arena of 0 minutes is refused in the page's words", WITH_KEY, async (lab) => {
  const page = await lab.open(TEACHER_LINK);
  await button(page, "Arena").click();
  await button(page, "Start an arena").click();
  for (const minutes of ["0", "0.001", "1441", "soon"]) {
    await page.getByLabel("Minutes").fill(minutes);
    await button(page, "Start the arena").click();
    await sees(page.getByRole("dialog"), "Give the minutes as a number above 0");
    assert.equal(await page.getByLabel("Minutes").getAttribute("aria-invalid"), "true");
  }
});
