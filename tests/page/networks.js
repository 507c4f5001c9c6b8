// Course pages, proxies and old browsers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { button, labTest, moves, sees } from "./lab.js";

/** Resolves to its address. It lasts as long as the test. */
async function serve(lab, handle) {
  const server = createServer(handle).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return lab.url.replace(/\d+$/, server.address().port);
}

labTest(
  "two frames on a course page keep their own lessons, and never scroll it",
  [],
  async (lab) => {
    const frame = (link) => `<iframe src="${lab.url}/${link}" width=400 height=400></iframe>`;
    const html = `<div style="height: 2000px"></div>${frame("?lesson=2")}${frame("?lesson=3")}`;
    const page = await lab.open(
      await serve(lab, (_, response) => response.end(`<!doctype html>${html}`)),
    );
    const [first, second] = [0, 1].map((index) => page.locator("iframe").nth(index).contentFrame());
    await sees(second, "Lesson 3");
    await sees(first, "Lesson 2");
    assert.equal(await page.evaluate(() => scrollY), 0);
    await button(first, "No").click();
    await sees(first, "Step 2 of");
    await page.reload();
    await sees(first, "Step 2 of");
    await sees(second, "Step 1 of");
    assert.equal(lab.log.filter((event) => event.message === "connected").length, 2);
  },
);

labTest("a frame that is denied storage plays, and offers a tab of its own", [], async (lab) => {
  const html = `<!doctype html><iframe src="${lab.url}/?lesson=2" width=400 height=600></iframe>`;
  const page = await lab.open(await serve(lab, (_, response) => response.end(html)));
  const frame = page.locator("iframe").contentFrame();
  await sees(frame, "Lesson 2");
  assert.ok(await frame.getByText("A reload will start afresh").isHidden());
  await page.addInitScript(() => {
    localStorage.clear();
    for (const name of ["sessionStorage", "localStorage"])
      Object.defineProperty(window, name, { value: null });
  });
  await page.reload();
  await sees(frame, "Lesson 2");
  const opened = page.waitForEvent("popup");
  await frame.getByRole("link", { name: "open nimlab in its own tab" }).click();
  await sees(await opened, "Lesson 2");
});

labTest(
  "behind a proxy that blocks WebSockets, the page says so in its own words",
  [],
  async (lab) => {
    const proxy = await serve(lab, ({ url, method }, response) => {
      if (url === "/socket") return response.writeHead(403).end("<h1>Access denied</h1>");
      request(lab.localUrl + url, { method }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      )
        // The page keeps asking, also while the test's server is being stopped.
        .on("error", () => response.destroy())
        .end();
    });
    const page = await lab.open(proxy);
    await sees(page.getByRole("alert"), "blocks WebSockets");
    assert.doesNotMatch(await page.locator("body").innerText(), /Access denied|Wi-Fi/);
  },
);

labTest("no WebSocket is tried while the server is out of reach", [], async (lab) => {
  const page = await lab.open();
  await moves(page);
  let sockets = 0;
  page.on("websocket", () => sockets++);
  lab.goOffline();
  for (let probe = 0; probe < 3; probe++) await page.waitForEvent("requestfailed");
  lab.losing = null;
  await moves(page);
  assert.equal(sockets, 1);
});

labTest("a browser that is too old is told so", [], async (lab) => {
  const page = await lab.open();
  await moves(page);
  assert.ok(await page.getByText("too old").isHidden());
  await page.addInitScript(() => delete window.HTMLDialogElement);
  for (const path of ["/", "/projector"]) {
    await page.goto(lab.url + path);
    await sees(page, "This browser is too old");
  }
});

labTest(
  "under a path, the projector's address ends in its slash",
  ["--public-url", "http://lab.test/nim"],
  async (lab) => {
    const page = await lab.open("/projector/");
    await sees(page, /^lab.test\/nim\/$/);
  },
);

labTest("staff cannot log in inside a frame", [], async (lab) => {
  const html = `<!doctype html><iframe src="${lab.url}/#login=${lab.addStaff("Tam")}"></iframe>`;
  const page = await lab.open(await serve(lab, (_, response) => response.end(html)));
  await sees(page.frameLocator("iframe"), "Staff cannot log in inside another page");
});
