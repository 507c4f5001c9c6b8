// The teacher's tabs and the projector, with a whole class behind them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertUsable, button, hasLeft, labTest, logs, PHONE, sees } from "./lab.js";

const KEY = "twelve+chars";
const OPTIONS = ["--teacher-key", KEY];
const TEACHER_LINK = `/#teacher=${encodeURIComponent(KEY)}`;

function enrolThree(lab) {
  const students = [
    "<i>Ann</i>,1,ann-login,Lab A",
    "Bo Real,2,bo-login,Lab B",
    "Cy Absent,3,cy-login,Lab B",
  ];
  return students.map((row) => lab.enrol(`Student,ID,SIS Login ID,Section\n${row}`));
}

labTest("a teacher sees who needs help, watches and kicks", OPTIONS, async (lab) => {
  const codes = enrolThree(lab);
  const [ann, bo] = [lab.terminal(), lab.terminal()];
  ann.say(`login ${codes[0]}\nname ann\nlesson 2`);
  bo.say(`login ${codes[1]}\nname bo\n${"wibble\n".repeat(5)}`);
  const page = await lab.open(TEACHER_LINK);
  const rows = page.locator("#class-rows tr");
  await sees(rows.first(), "5 lines in a row not understood");
  await sees(rows.first(), "Bo Real");
  await sees(rows.last(), "<i>Ann</i>");
  await sees(page, "0 of 3 passed, 1 on it");
  await sees(page.locator("#absent"), "Cy Absent");
  assert.equal(new URL(page.url()).hash, "");
  await assertUsable(page, "the class");

  await page.getByLabel("Section", { exact: true }).selectOption("Lab A");
  await sees(page, "0 of 1 passed, 1 on it");
  assert.equal(await rows.count(), 1);
  await page.getByLabel("Section", { exact: true }).selectOption("All sections");
  await button(page, "Hide names").click();
  await sees(page, "Not come: 1");
  assert.doesNotMatch(await page.locator("body").innerText(), /Ann|Real|Absent|-login/);
  await page.setViewportSize(PHONE.viewport);
  await page.emulateMedia({ colorScheme: "dark" });
  await assertUsable(page, "the class on a phone");

  await button(page, "Watch bo").click();
  await sees(page, "Watching bo");
  bo.say("7\n1");
  await logs(page, "Round 0: 7 at start bo takes 1");
  await hasLeft(page, 5);

  await button(page, "Class").click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Kick ann").click();
  await ann.hears("A teacher has closed your session");
  await button(page, "Log out").click();
  await button(page, "Class").waitFor({ state: "hidden" });
  assert.doesNotMatch(await page.content(), /Real|Absent|-login/);
});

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
  OPTIONS,
  async (lab) => {
    const [code] = enrolThree(lab);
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
    const [download] = await Promise.all([
      teacher.waitForEvent("download"),
      button(teacher, "Download CSV").click(),
    ]);
    const rows = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\n")
      .slice(1);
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
