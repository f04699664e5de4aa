// What the page shows before there is a picture, or in place of one.
import assert from "node:assert/strict";

import { eventually } from "./browser.mjs";

export const checks = {
  async "a bar shows the download"(newTab) {
    const tab = await newTab();
    const held = new Promise((hold) => tab.page.route(/\.aseprite/, hold, { times: 1 }));
    await tab.page.goto("/gallery/live/?platformer", { waitUntil: "commit" });
    await eventually(async () => {
      const fraction = await tab.page.locator("progress").evaluate((bar) => bar.position);
      assert(fraction > 0.9 && fraction < 1, `the bar is at ${fraction}`);
    });
    await tab.screenshot("loading");
    await (await held).continue();
    await tab.awaitFrames(2);
    assert.equal(await tab.page.locator("progress").count(), 0);
  },

  async "a failed download is named"(newTab) {
    const tab = await newTab();
    await tab.page.route(/game_bg/, (route) => route.fulfill({ status: 404 }));
    await tab.page.goto("/");
    await tab.page.getByText("cannot download game_bg.wasm: the server answered 404").waitFor();
  },

  async "a browser with no fullscreen plays on"(newTab) {
    const tab = await newTab();
    await tab.page.addInitScript(() => {
      delete Document.prototype.fullscreenEnabled;
      delete Element.prototype.requestFullscreen;
      delete Element.prototype.webkitRequestFullscreen;
    });
    await tab.startRun();
    await tab.press("F11 d");
    await tab.awaitSave("e");
    tab.assertNoComplaints();
  },

  async "a canvas in a page of one's own keeps its size, and is not scrolled to"(newTab) {
    const tab = await newTab({ deviceScaleFactor: 1.5 });
    const body = `<!doctype html><link rel=icon href=data:,><p style="height: 2000px"></p>
      <canvas id=sprightly width=400 height=300></canvas><script type=module src=start.js></script>`;
    await tab.page.route("/hello/own", (route) => route.fulfill({ contentType: "text/html", body }));
    await tab.page.goto("/hello/own");
    await tab.page.waitForFunction(() => document.activeElement.id === "sprightly");
    assert.equal(await tab.page.evaluate(() => scrollY), 0);
    await tab.page.evaluate(() => sprightly.scrollIntoView());
    await tab.awaitFrames(10);
    const sizes = await tab.page.evaluate(() => [sprightly.clientWidth, sprightly.clientHeight, sprightly.width]);
    assert.deepEqual(sizes, [400, 300, 600]);
    tab.assertNoComplaints();
  },

  async "a game finds a file in another case, and starts where it may not save"(newTab) {
    const tab = await newTab();
    await tab.page.addInitScript(() => {
      Object.defineProperty(window, "localStorage", { get: () => { throw new Error("denied"); } });
      // Capitalises the maps, which the game loads by name.
      const set = Map.prototype.set;
      Map.prototype.set = function (key, value) {
        const isMap = this === globalThis.sprightlyFiles && key.endsWith(".tmx");
        return set.call(this, isMap ? key.replace(/[^/]*$/, (name) => name.toUpperCase()) : key, value);
      };
    });
    await tab.start("/gallery/live/?platformer");
    await tab.startRun();
    await tab.awaitComplaint(/Not saving.*denied/);
  },

  async "a bad flag is named"(newTab) {
    const tab = await newTab();
    await tab.page.goto("/?floor=99");
    await tab.page.getByText("99 is not in").waitFor();
  },
};

export const withWebGpu = {
  async "after WebGPU fails, a reload uses WebGL2"(newTab) {
    const tab = await newTab();
    await tab.page.addInitScript(() => wrap(GPUDevice, "createRenderPipeline", (_, __, it) => it.createBuffer({ size: 4, usage: 0 })));
    await tab.page.goto("/hello/");
    await tab.page.getByText("Reload the page to try again").waitFor();
    tab.backend = "webgl2";
    await tab.start("/hello/");
  },
};

export const withNoGraphics = {
  async "the page says that it needs WebGL2"(newTab) {
    const tab = await newTab();
    await tab.page.goto("/");
    await tab.page.getByText("This game needs WebGL2 or WebGPU").waitFor();
    await tab.screenshot("message");
  },
};
