// The teacher's Class tab.

import assert from "node:assert/strict";
import {
  assertUsable,
  button,
  confirm,
  hasLeft,
  labTest,
  logs,
  PHONE,
  sees,
  TEACHER_LINK,
  type,
  WITH_KEY,
} from "./lab.js";

labTest("a teacher sees who needs help, watches and kicks", WITH_KEY, async (lab) => {
  const codes = lab.enrolThree();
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
  lab.run(["award", "bo-login", "lesson1"]);
  await sees(page, "1 of 3 passed, 0 on it");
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
  await button(page, "Kick ann").click();
  await sees(page.getByRole("alertdialog"), "erases their score");
  await confirm(page, "Kick, and erase the score");
  await ann.hears("A teacher has closed your session");
  await button(page, "Log out").click();
  await button(page, "Class").waitFor({ state: "hidden" });
  assert.doesNotMatch(await page.content(), /Real|Absent|-login/);
});

labTest(
  "a teacher follows a page through a lesson and an exam, and then kicks it",
  WITH_KEY,
  async (lab) => {
    const [teacher, ada] = [await lab.open(TEACHER_LINK), await lab.open("/?lesson=1", PHONE)];
    await type(ada, "name ada");
    await button(teacher, "Watch ada").click();
    await sees(teacher.locator("#play"), "Lesson 1, step 1");
    await button(ada, "Yes").tap();
    await hasLeft(teacher, 3);
    await sees(teacher.locator("#play"), "Lesson 1, step 2");
    await sees(teacher.locator("#watched"), "Last answer: yes, at 2 sticks. That was right.");
    await type(ada, "exam classic", "1");
    await hasLeft(teacher, await ada.locator(".count b").textContent());
    await sees(teacher.locator("#play"), "Exam classic");
    await assertUsable(teacher, "watching");

    await button(teacher, "Back to the class").click();
    await button(teacher, "Kick ada").click();
    await confirm(teacher, "Kick, and erase the score");
    await sees(ada.getByRole("alert"), "A teacher has closed your session. Please talk");
    await sees(teacher, "No student has come yet.");
    await button(ada, "Start again").tap();
    await sees(ada.locator("#who"), "player-");
  },
);

labTest(
  "a student in two sections is in both, and is away and then gone",
  WITH_KEY,
  async (lab) => {
    const code = lab.enrol("Student,ID,SIS Login ID,Section\nAnn Real,1,ann,Lab A and Lab B");
    const [teacher, ann] = [await lab.open(TEACHER_LINK), await lab.open(`/#login=${code}`)];
    const rows = teacher.locator("#class-rows");
    for (const section of ["Lab A", "Lab B"]) {
      await teacher.getByLabel("Section", { exact: true }).selectOption(section);
      await sees(rows, "Ann Real");
    }
    await ann.close();
    await sees(rows, "Away (playing classic)");
    await button(await lab.open(`/#login=${code}`), "Log out").click();
    await sees(rows, "Gone");
  },
);

labTest(
  "a teacher removes a name whose owner has left from the projector",
  WITH_KEY,
  async (lab) => {
    const [teacher, projector] = [await lab.open(TEACHER_LINK), await lab.open("/projector")];
    const rude = await lab.open();
    await type(rude, "name rude", "arena");
    await rude.close();
    await sees(projector, "rude");
    await button(teacher, "Arena").click();
    await button(teacher, "Remove name rude").click();
    await confirm(teacher, "Remove the name");
    await sees(projector, "player-");
    assert.doesNotMatch(await projector.content(), /rude/);
  },
);

labTest(
  "a reload keeps a teacher's rights, and a reopened tab asks for the key",
  WITH_KEY,
  async (lab) => {
    const first = await lab.open(TEACHER_LINK);
    await sees(first, "Your class");
    await first.reload();
    await sees(first, "Your class");

    const reopened = await lab.reopen(first);
    await reopened.getByLabel("Teacher's key").fill("wrong");
    assert.ok(await button(reopened, "Class").isHidden());
    await reopened.keyboard.press("Enter");
    await sees(reopened.locator("#key-form"), "4 tries left");
    await reopened.getByLabel("Teacher's key").fill(WITH_KEY[1]);
    await reopened.keyboard.press("Enter");
    await sees(reopened, "Your class");
  },
);

labTest("the page counts a student's minutes by the server's time", WITH_KEY, async (lab) => {
  lab.terminal().say("name ada");
  const page = await lab.open(TEACHER_LINK);
  await sees(page.locator("#class-rows"), "ada");
  let skipped = 0;
  await page.routeWebSocket(/socket/, (socket) =>
    socket
      .connectToServer()
      .onMessage((text) =>
        socket.send(text.replace(/(?<="time":)\d+/, (time) => Number(time) + skipped)),
      ),
  );
  await page.reload();
  await sees(page.locator("#class-rows"), /^\d min$/);
  skipped = 100 * 60;
  await sees(page.locator("#class-rows"), /^10\d min$/);
});

labTest("the list sorts again under a mouse that rests on it", WITH_KEY, async (lab) => {
  const [ada, zed] = [lab.terminal(), lab.terminal()];
  ada.say("name ada");
  zed.say("name zed");
  const page = await lab.open(TEACHER_LINK);
  const rows = page.locator("#class-rows tr");
  await sees(rows.last(), "zed");
  await rows.first().hover();
  zed.say("wibble\n".repeat(5));
  await sees(rows.first(), "zed");
  assert.equal(await page.locator("#class-rows:hover").count(), 1);
});

labTest(
  "a section's list keeps guests who need help, and counts the rest",
  WITH_KEY,
  async (lab) => {
    lab.enrolThree();
    lab.terminal().say("name calm");
    lab.terminal().say(`name stuck\n${"wibble\n".repeat(5)}`);
    const page = await lab.open(TEACHER_LINK);
    await sees(page, "5 lines in a row not understood");
    await page.getByLabel("Section", { exact: true }).selectOption("Lab A");
    await sees(page, "Other guests: 1.");
    assert.deepEqual(await page.locator("#class-rows th").allTextContents(), ["stuck "]);
  },
);
