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
