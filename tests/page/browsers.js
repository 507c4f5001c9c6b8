// A game in Firefox, and in WebKit, which is Safari's engine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findProgram, labTest } from "./lab.js";

/** Runs in the page. It resolves to the size of the piece, once that can be played. */
async function whenThere(selector) {
  while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
  return document.querySelector(selector).getBoundingClientRect().width;
}

/** Wins from 5 sticks against the perfect computer, through the commands of WebDriver. */
async function playGame(lab, { navigate, execute, find, click }) {
  const waitFor = (selector) =>
    execute({ script: `return (${whenThere})(arguments[0])`, args: [selector] });
  const piece = "#felt[data-mover=''] [aria-label='take 2']";
  await navigate({ url: `${lab.localUrl}/?play=classic+5` });
  for (const next of ["#log p:nth-child(2)", "#felt[data-result=won]"]) {
    assert.ok((await waitFor(piece)) > 20, "a stick is wide enough to be seen");
    await click(Object.values(await find({ using: "css selector", value: piece }))[0]);
    await waitFor(next);
  }
}

/** Runs the program that `start` gives a free port to, and `drive` once that port is open. */
async function withProgram(start, drive) {
  const finder = createServer().listen(0, "127.0.0.1");
  await once(finder, "listening");
  const { port } = finder.address();
  await once(finder.close(), "close");
  const [name, args, env] = start(port);
  const options = { env: { ...process.env, ...env }, detached: true, stdio: "ignore" };
  const program = spawn(findProgram(name), args, options);
  try {
    for (;;) {
      const socket = connect(port, "127.0.0.1");
      if (await once(socket, "connect").catch(() => null))
        return await drive(socket, port).finally(() => socket.destroy());
      assert.equal(program.exitCode, null);
      await setTimeout(100);
    }
  } finally {
    process.kill(-program.pid);
    await once(program, "exit");
  }
}

/** Firefox's own driver speaks WebDriver's commands over TCP, each message as LENGTH:JSON. */
function marionette(socket) {
  const chunks = socket[Symbol.asyncIterator]();
  let unread = "";
  const receive = async () => {
    for (;;) {
      const [head, length] = /^(\d+):/.exec(unread) ?? [];
      if (head && unread.length >= head.length + Number(length)) {
        const message = unread.slice(head.length, head.length + Number(length));
        unread = unread.slice(head.length + message.length);
        return JSON.parse(message);
      }
      unread += (await chunks.next()).value.toString("latin1");
    }
  };
  return async (command, body = {}) => {
    const message = JSON.stringify([0, 1, `WebDriver:${command}`, body]);
    socket.write(`${message.length}:${message}`);
    let reply = await receive();
    // The first message is a greeting.
    if (!Array.isArray(reply)) reply = await receive();
    assert.equal(reply[2], null);
    return reply[3]?.value;
  };
}

labTest("a game is won in Firefox", [], (lab) => {
  const start = (port) => {
    writeFileSync(join(lab.folder, "user.js"), `user_pref("marionette.port", ${port});`);
    return ["firefox-esr", ["--headless", "--marionette", "--profile", lab.folder]];
  };
  return withProgram(start, async (socket) => {
    const send = marionette(socket);
    await send("NewSession");
    await playGame(lab, {
      navigate: (body) => send("Navigate", body),
      execute: (body) => send("ExecuteScript", body),
      find: (body) => send("FindElement", body),
      click: (id) => send("ElementClick", { id }),
    });
  });
});

labTest("a game is won in WebKit", [], (lab) => {
  // It has no headless mode, so it gets a screen in memory.
  const start = (port) => ["xvfb-run", ["-a", findProgram("WebKitWebDriver"), `--port=${port}`]];
  return withProgram(start, async (_, port) => {
    const post = async (path, body = {}) => {
      const request = { method: "POST", body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
      const { value } = await response.json();
      assert.ok(response.ok, JSON.stringify(value));
      return value;
    };
    const session = `session/${(await post("session", { capabilities: {} })).sessionId}`;
    await playGame(lab, {
      navigate: (body) => post(`${session}/url`, body),
      execute: (body) => post(`${session}/execute/sync`, body),
      find: (body) => post(`${session}/element`, body),
      click: (id) => post(`${session}/element/${id}/click`),
    });
  });
});
