// Times a first and a second visit on a slow link, until a move can be made. The benchmark runs it.
//
// Chromium's own throttling leaves WebSockets and new connections free, so a proxy slows everything.

import { connect, createServer } from "node:net";
import { chromium } from "playwright-core";

const ROUND_TRIP = 150;
const BYTES_A_MILLISECOND = 1600 / 8;
const VISITS = 5;

const target = new URL(process.argv[2]);
/** For each direction: the bytes so far, and when the link is free again. All connections share it. */
const [up, down] = [0, 1].map(() => ({ bytes: 0, free: 0 }));

function relay(from, to, link, opensAt) {
  let queue = Promise.resolve();
  const later = (length, act) => {
    link.bytes += length;
    link.free = Math.max(link.free, performance.now()) + length / BYTES_A_MILLISECOND;
    const due = Math.max(link.free, opensAt) + ROUND_TRIP / 2;
    queue = queue
      .then(() => new Promise((done) => setTimeout(done, due - performance.now())))
      .then(act);
  };
  from.on("data", (bytes) => later(bytes.length, () => to.write(bytes)));
  from.on("close", () => later(0, () => to.destroy()));
  from.on("error", () => {});
}

const proxy = createServer({ noDelay: true }, (browserSide) => {
  const serverSide = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
  // TCP's handshake takes a round trip before the first byte can go.
  relay(browserSide, serverSide, up, performance.now() + ROUND_TRIP);
  relay(serverSide, browserSide, down, 0);
});
await new Promise((listening) => proxy.listen(0, "127.0.0.1", listening));

async function visit(context) {
  const [page, before] = [await context.newPage(), down.bytes];
  await page.goto(`http://127.0.0.1:${proxy.address().port}/`, { waitUntil: "commit" });
  const ready = () => document.querySelector("button[aria-label='take 1']") && performance.now();
  const time = await (await page.waitForFunction(ready)).jsonValue();
  return { time, bytes: down.bytes - before };
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
const visits = { first: [], second: [] };
for (let round = 0; round < VISITS; round++) {
  const context = await browser.newContext();
  visits.first.push(await visit(context));
  visits.second.push(await visit(context));
  await context.close();
}
for (const [which, all] of Object.entries(visits)) {
  const { time, bytes } = all.sort((one, other) => one.time - other.time)[VISITS >> 1];
  console.log(`a ${which} visit at 1.6 Mbit/s and 150 ms: ${Math.round(time)} ms, ${bytes} bytes`);
}
await browser.close();
process.exit();
