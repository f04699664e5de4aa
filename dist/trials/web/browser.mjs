// A tab of Chromium with the site in it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { describe, differing, drawOnDesktop, out, RUN, stateAfter, stateIn } from "./files.mjs";

// Unlike `import`, this looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

/** Only a check that fails waits this long. */
const PATIENCE_MS = 1000 * (process.env.PATIENCE ?? 120);
const FLAGS = {
  webgl2: ["--disable-gpu"],
  webgpu: [
    "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "--enable-features=Vulkan",
    "--use-vulkan=swiftshader", "--use-angle=swiftshader",
  ],
  none: ["--disable-gpu", "--disable-webgl2"],
};
/** Notes about software drivers, sound that awaits a gesture, and a gamepad that has no name. */
const HARMLESS = /GPU stall due to ReadPixels|software WebGL|No available adapters|AudioContext was not allowed|No mapping found/;

export function launch(backend) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];
  const args = [...quiet, "--autoplay-policy=document-user-activation-required", ...FLAGS[backend]];
  return chromium.launch({ executablePath, args, ignoreDefaultArgs: ["--disable-back-forward-cache"] });
}

/** Calls `check` until it throws nothing, and returns its value. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs in the page before the game, and notes what that asks of the browser. */
function spy() {
  const seen = (globalThis.seen = { contexts: [], devices: [], frames: 0 });
  const wrap = (owner, name, note) => {
    const original = owner?.prototype[name];
    if (!original) return;
    owner.prototype[name] = function (...args) {
      const result = original.apply(this, args);
      note(result, args, this);
      return result;
    };
  };
  wrap(HTMLCanvasElement, "getContext", (context, [kind]) => context && seen.contexts.push({ kind, context }));
  wrap(globalThis.GPUAdapter, "requestDevice", (device) => device.then((it) => seen.devices.push(it)));
  wrap(globalThis.GPUCanvasContext, "getCurrentTexture", () => seen.frames++);
  wrap(globalThis.WebGL2RenderingContext, "blitFramebuffer", () => seen.frames++);
  globalThis.wrap = wrap;
}

export class Tab {
  /** Every error and warning that the page has logged. */
  complaints = [];

  static async open(context, backend) {
    const tab = Object.assign(new Tab(), { context, backend, page: await context.newPage() });
    tab.page.setDefaultTimeout(PATIENCE_MS);
    tab.page.on("pageerror", (error) => tab.complaints.push(error.message));
    tab.page.on("console", (message) => {
      const isBad = ["error", "warning"].includes(message.type()) && !HARMLESS.test(message.text());
      if (isBad) tab.complaints.push(message.text());
    });
    await tab.page.addInitScript(spy);
    return tab;
  }

  /** Opens a page, and waits until it has drawn with this tab's backend. */
  async start(path) {
    await this.page.goto(path);
    await this.awaitFrames(1);
    const kinds = await this.page.evaluate(() => seen.contexts.map(({ kind }) => kind));
    assert.deepEqual(new Set(kinds), new Set([this.backend]));
    return this;
  }

  startRun() {
    return this.start(`/?${new URLSearchParams(RUN)}&whole-floor&language=en`);
  }

  frames() {
    return this.page.evaluate(() => seen.frames);
  }

  async awaitFrames(count) {
    const message = this.page.locator("[role=alert]");
    await this.page.waitForFunction((it) => seen.frames >= it || document.querySelector("[role=alert]"), count);
    assert.deepEqual(await message.allTextContents(), []);
  }

  /** Gives each key a frame of its own, so that a menu has opened before the next. */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.awaitFrames((await this.frames()) + 2);
    }
  }

  async screenshot(name) {
    const path = join(out, `${this.backend}-${name}.png`);
    await this.page.screenshot({ path });
    return path;
  }

  /**
   * Waits until the page shows what the desktop game draws after `commands`. Flames and sprites move,
   * so a little of the board may differ. The side panel has the turn's number, and is still.
   */
  awaitPicture(name, commands, size = [1280, 720]) {
    const [[width, height], expected] = [size, join(out, `desktop-${name}.png`)];
    drawOnDesktop(commands, size, expected);
    return eventually(async () => {
      const shown = await this.screenshot(name);
      assert.equal(describe(shown, "%w,%h"), String(size));
      const percent = (100 * differing(shown, expected, [0, 0, width, height])) / (width * height);
      const panel = [0.8 * width, 0, 0.2 * width, 0.5 * height].map(Math.floor);
      assert(percent < 3, `${percent}% of ${shown} differs`);
      assert.equal(differing(shown, expected, panel), 0, `the side panel of ${shown} differs`);
      return `${percent.toFixed(2)}% of pixels differ from the desktop's`;
    });
  }

  storage() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  /** Waits until the desktop game reads, from this storage, the run that `commands` give. */
  awaitSave(commands) {
    const expected = stateAfter(commands);
    return eventually(async () => assert(stateIn(await this.storage()) === expected, `the save is not "${commands}"`));
  }

  awaitComplaint(pattern) {
    return eventually(() => assert.match(this.complaints.join("\n"), pattern));
  }

  assertNoComplaints() {
    assert.deepEqual(this.complaints, []);
  }
}
