// A real server, a real browser, and a network between them that a test can break.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const BINARY = resolve(process.env.NIMLAB_BINARY ?? "target/debug/nimlab");
/** Not localhost, so the page has only what a browser gives to plain HTTP. */
const NAME = "lab.test";
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

const KEY = "twelve+chars";
export const WITH_KEY = ["--teacher-key", KEY];
export const TEACHER_LINK = `/#teacher=${encodeURIComponent(KEY)}`;

export function findProgram(name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  assert.ok(path, `this test needs ${name}`);
  return path;
}

const browser = await chromium.launch({
  executablePath: findProgram("chromium"),
  args: [`--host-resolver-rules=MAP *.test 127.0.0.1`, "--no-proxy-server"],
});
after(() => browser.close());

/** Each JSON object that any page has been sent, with its type in protocol.d.ts. */
export const received = new Map();

function typeOfAnswer(url) {
  const name = basename(url);
  if (url.includes("/course/")) return `CourseAnswers["${name}"]`;
  return { "arena.json": "Update", "join.json": "Joining" }[name];
}

/** A test with a server of its own. It fails on any error in a page. */
export function labTest(name, options, body) {
  test(name, { timeout: 300_000 }, async () => {
    const lab = new Lab();
    try {
      await lab.start(options);
      await body(lab);
      assert.deepEqual(lab.errors, []);
    } finally {
      await lab.end();
    }
  });
}

class Lab {
  folder = mkdtempSync(join(tmpdir(), "nimlab-"));
  errors = [];
  log = [];
  /** What the network loses: "up" to the server, "down" from it, or "all". */
  losing = null;
  #contexts = [];
  #sockets = new Set();
  #network = createServer((near) => {
    const far = connect(this.#ports.web_listening, "127.0.0.1");
    for (const [from, to, way] of [
      [near, far, "up"],
      [far, near, "down"],
    ]) {
      this.#sockets.add(from.setNoDelay());
      from.on("data", (data) =>
        this.losing === way ? this.#network.emit("lost") : to.write(data),
      );
      from.on("error", () => {}).on("close", () => to.end());
    }
    if (this.losing === "all") this.cut();
  });
  #ports = {};
  #server;

  async start(options) {
    const fixed = ["--host", "127.0.0.1", "--port", "0", "--log-format", "json"];
    const args = [...fixed, "--level", "perfect", ...options];
    this.#server = spawn(BINARY, args, {
      cwd: this.folder,
      env: { NIMLAB_PUBLIC_URL: `http://${NAME}` },
      stdio: ["ignore", "pipe", "ignore"],
    });
    await new Promise((ready, failed) => {
      this.#server.on("exit", () => failed(new Error("the server did not start")));
      createInterface(this.#server.stdout).on("line", (line) => {
        const event = JSON.parse(line);
        this.log.push(event);
        if (event.addr) this.#ports[event.message] = Number(event.addr.split(":")[1]);
        if (event.message === "web_listening") ready();
      });
    });
    if (!this.#network.listening) await once(this.#network.listen(0, "127.0.0.1"), "listening");
    this.url = `http://${NAME}:${this.#network.address().port}`;
  }

  /** For a browser that cannot be told where lab.test is. */
  get localUrl() {
    return this.url.replace(NAME, "127.0.0.1");
  }

  async stop(signal = "SIGTERM") {
    if (this.#server.kill(signal)) await once(this.#server, "close");
  }

  async end() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    this.cut();
    this.#network.close();
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  /** Breaks every connection between the browser and the server. */
  cut() {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The server is out of reach until `losing` is null again. */
  goOffline() {
    this.losing = "all";
    this.cut();
  }

  /** Resolves when the network has lost something that goes this way. */
  lose(way) {
    this.losing = way;
    return once(this.#network, "lost");
  }

  /** Runs a command beside the server, and returns what it prints. */
  run(args, input = "") {
    return String(execFileSync(BINARY, args, { cwd: this.folder, input, env: {}, stdio: "pipe" }));
  }

  loseDatabase() {
    rmSync(join(this.folder, "nimlab.db"));
  }

  /** Takes the database away, and returns a function that brings it back. */
  hideDatabase() {
    const [path, aside] = ["nimlab.db", "aside"].map((name) => join(this.folder, name));
    renameSync(path, aside);
    return () => renameSync(aside, path);
  }

  /** Returns the login code of the roster's last student. */
  enrol(roster) {
    return this.run(["roster", "-"], `${roster}\n`).trim().split(",").at(-1);
  }

  /** Returns their login codes. One has a name that looks like markup. */
  enrolThree() {
    const students = [
      "<i>Ann</i>,1,ann-login,Lab A",
      "Bo Real,2,bo-login,Lab B",
      "Cy Absent,3,cy-login,Lab B",
    ];
    return students.map((row) => this.enrol(`Student,ID,SIS Login ID,Section\n${row}`));
  }

  /** Returns their login code. */
  addStaff(...args) {
    return this.run(["staff", "add", ...args])
      .trim()
      .split(",")
      .at(-1);
  }

  teacherInTerminal() {
    const terminal = this.terminal();
    terminal.say(`teacher ${KEY}`);
    return terminal;
  }

  /** Opens the page in a browser profile of its own. */
  async open(path = "/", device = LAPTOP) {
    const context = await browser.newContext(device);
    this.#contexts.push(context);
    context.setDefaultTimeout(60_000);
    return this.openTab(context, path);
  }

  /** Opens another tab in the browser profile of a page, or in this one. */
  async openTab(beside, path = "/") {
    const page = await (beside.context?.() ?? beside).newPage();
    page.on("pageerror", (error) => this.errors.push(error));
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        for (const line of payload.trimEnd().split("\n")) received.set(line, "Update");
      }),
    );
    page.on("response", async (response) => {
      const type = typeOfAnswer(response.url());
      // The body is gone if the page has closed meanwhile.
      const json = type && response.ok() && (await response.text().catch(() => null));
      if (json) received.set(json.split("\n")[0], type);
    });
    page.on(
      "console",
      (message) =>
        /Content.Security.Policy/.test(message.text()) && this.errors.push(message.text()),
    );
    await page.goto(path.startsWith("/") ? this.url + path : path);
    return page;
  }

  /** Reopen Closed Tab gives a new tab the storage that the closed one had at its end. */
  async reopen(closed) {
    await closed.goto(`${this.url}/join.json`);
    const kept = await closed.evaluate(() => Object.entries(sessionStorage));
    const reopened = await this.openTab(closed, "/join.json");
    await reopened.evaluate((entries) => {
      for (const entry of entries) sessionStorage.setItem(...entry);
    }, kept);
    await reopened.waitForFunction(
      ([[, stored]]) => Date.now() > JSON.parse(stored).leftAt + 200,
      kept,
    );
    await reopened.goto(this.url);
    return reopened;
  }

  /** A connection to the line port. */
  terminal() {
    const socket = connect(this.#ports.listening, "127.0.0.1").on("error", () => {});
    const lines = createInterface(socket)[Symbol.asyncIterator]();
    return {
      lines,
      vanish: () => socket.resetAndDestroy(),
      say: (line) => socket.write(`${line}\n`),
      async hears(text) {
        for (;;) {
          const { value } = await lines.next();
          if (value.includes(text)) return value;
        }
      },
    };
  }
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function sees(scope, text) {
  return scope.getByText(text).filter({ visible: true }).first().waitFor();
}

export function hasLeft(page, count) {
  return page.locator(".count b").getByText(String(count), { exact: true }).waitFor();
}

export function logs(page, text) {
  return sees(page.getByRole("log"), text);
}

/** Two taps on the spot where this is now, whatever is there by the second. */
export async function doubleTap(locator) {
  await locator.tap({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  const page = locator.page();
  // The page's timers stand still, so the taps are close together however slow the machine is.
  await page.evaluate(() => {
    window.later = [];
    window.realTimeout = setTimeout;
    window.setTimeout = (...timer) => -window.later.push(timer);
  });
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await replied(page);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.evaluate(() => {
    window.setTimeout = window.realTimeout;
    for (const timer of window.later) if (timer[1] < 1000) setTimeout(...timer);
  });
  await replied(page);
}

export async function assertInWindow(locator, what) {
  const [box, window] = [await locator.boundingBox(), locator.page().viewportSize()];
  assert.ok(
    box.y >= 0 && box.y + box.height <= window.height + 1,
    `${what}: ${JSON.stringify(box)}`,
  );
}

/** Presses a button of the dialog that asks first. */
export function confirm(page, name) {
  return button(page.getByRole("alertdialog"), name).click();
}

/** Presses a button, and returns the text of the file that it saves. */
export async function downloaded(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, label).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

export function replied(page) {
  return page.locator("body:not(.waiting)").waitFor();
}

export async function type(page, ...lines) {
  await page.locator("#who b").waitFor();
  // On a touch screen the box is folded away.
  await page.locator("#command-fold").evaluate((fold) => fold.toggleAttribute("open", true));
  for (const line of lines) {
    await page.getByRole("textbox", { name: "Command" }).fill(line);
    await page.keyboard.press("Enter");
    await replied(page);
  }
}

/** The names of the pieces that are buttons, once there are any. */
export async function moves(page) {
  const pieces = page.getByRole("group", { name: "Board" }).locator("button[aria-label]");
  await pieces.first().waitFor();
  return pieces.evaluateAll((all) => all.map((piece) => piece.ariaLabel).sort());
}

/** It fits the width of the window, and axe-core finds nothing serious in it. */
export async function assertUsable(page, what) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  assert.deepEqual(faults, [], what);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, what);
  assert.deepEqual(await clipped(page, "#tabs"), [], what);
}

/** The ids or classes of those of these elements whose content does not fit in them. */
export function clipped(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter(
          (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1,
        )
        .map((box) => box.id || box.className),
    );
}

/** Plays lesson 1 from the screen, as somebody who knows that multiples of 3 are traps. */
export async function passLesson(page) {
  const next = page.locator("#answers button, [data-move], #traps button:visible, #skip:visible");
  // The moves are not what this is about, so they are shown without their pauses.
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  for (;;) {
    await page.locator("#felt[data-mover='']").waitFor({ state: "attached" });
    await next.first().waitFor();
    if ((await page.locator("#lasting").textContent()).includes("You passed")) return;
    if (await page.locator("#traps").isVisible()) {
      for (const trap of [3, 6, 9, 12, 15])
        await page.getByRole("checkbox", { name: String(trap), exact: true }).check();
    }
    const [heap] = await page.locator(".count b").allTextContents();
    const remainder = Number(heap) % 3;
    const names = await next.evaluateAll((all) =>
      all.map((one) => one.ariaLabel ?? one.textContent),
    );
    const wanted = [`take ${remainder}`, remainder ? "Yes" : "No", "Go on", names[0]];
    const choice = wanted.find((name) => names.includes(name));
    await button(page, choice).click();
    await replied(page);
  }
}

/** Answers anyhow, until the lesson says this. */
export async function skipTo(page, text) {
  await page.locator("#lasting p").first().waitFor();
  while (!(await page.locator("#lasting").textContent()).includes(text)) {
    const lines = {
      "Your move": "resign",
      "Tick every trap": "none",
      "What do you think the rule is?": "skip",
    };
    await type(page, lines[await page.locator("#headline").textContent()] ?? "y");
  }
}
