// Plays the site in headless Chromium, on WebGL2 and on WebGPU.
// usage: node main.mjs PROGRAM OUTPUT_FOLDER SITE HELLO_SITE. ONLY=WORDS runs the checks with those words.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { launch, Tab } from "./browser.mjs";
import { hello, out, serve, site } from "./files.mjs";
import * as gallery from "./gallery.mjs";
import * as loading from "./loading.mjs";
import * as playing from "./playing.mjs";
import * as saving from "./saving.mjs";

const MIB = 2 ** 20;

function checkSize(name, folder, limitMib) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map((file) => gzipSync(readFileSync(join(folder, file.name))).length);
  const mib = sizes.reduce((sum, size) => sum + size) / MIB;
  assert(mib < limitMib, `${name} is ${mib} MiB`);
  console.log(`web: ok: ${name} downloads ${mib.toFixed(2)} MiB with gzip`);
}

checkSize("hello", hello, 4);
checkSize("the game", site, 8);

const server = await serve();
const PLAN = {
  webgl2: { ...playing.checks, ...saving.checks, ...loading.checks, ...gallery.checks },
  webgpu: { ...playing.checks, ...loading.withWebGpu, ...gallery.checks },
  none: loading.withNoGraphics,
};
for (const [backend, checks] of Object.entries(PLAN)) {
  const browser = await launch(backend);
  for (const [name, check] of Object.entries(checks)) {
    if (!`${backend}: ${name}`.includes(process.env.ONLY ?? "")) continue;
    const contexts = [];
    // Each call is a new player, with an empty storage.
    const newTab = async (options) => {
      const viewport = { width: 1280, height: 720 };
      contexts.push(await browser.newContext({ baseURL: server.address, viewport, ...options }));
      return Tab.open(contexts.at(-1), backend);
    };
    try {
      const figures = await check(newTab);
      console.log(`web: ok: ${backend}: ${name}${figures ? ` (${figures})` : ""}`);
    } catch (error) {
      console.error(`web: FAILED: ${backend}: ${name}: ${error.stack}`);
      process.exitCode = 1;
    }
    await Promise.all(contexts.map((context) => context.close()));
  }
  await browser.close();
}
server.close();
console.log(`web: the pictures are in ${out}`);
