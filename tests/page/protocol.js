// What the server has sent in all the other tests is what page/protocol.d.ts says, and no less.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { received } from "./lab.js";

const PROTOCOL = resolve("page/protocol.d.ts");

test("every message from the server has the type that the page expects", () => {
  const folder = mkdtempSync(join(tmpdir(), "nimlab-"));
  // tsc refuses a literal that lacks a field, has one too many, or has one of another type.
  const literals = [...received].map(([json, type]) => `(${json}) satisfies ${type};\n`);
  writeFileSync(join(folder, "received.ts"), literals.join(""));
  const options = ["--noEmit", "--strict", PROTOCOL, "received.ts"];
  const tsc = spawnSync(resolve("node_modules/.bin/tsc"), options, { cwd: folder });
  rmSync(folder, { recursive: true });
  assert.equal(tsc.status, 0, String(tsc.stdout).slice(0, 2000));
});

test("every field that the page expects has been sent", () => {
  const fromServer = readFileSync(PROTOCOL, "utf8").split("interface Update")[1];
  const fields = fromServer.matchAll(/^ +(\w+)\??:/gm);
  // A route of the Course tab stands in the type of its answer.
  const sent = [...received].join();
  const isSent = (name) => sent.includes(`"${name}":`) || sent.includes(`Answers["${name}"]`);
  const unsent = [...fields].map(([, name]) => name).filter((name) => !isSent(name));
  assert.deepEqual(unsent, []);
});
