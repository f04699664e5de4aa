// Input, the picture and sound.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "./browser.mjs";

/** The middle of the tile east of the thief's first one, at 1280x720. */
const EAST = [176, 346];

/** No gamepad can be plugged into a headless browser, so this stands in for the Gamepad API's. */
function addGamepad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  globalThis.pad = { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => (console.log("polled"), [pad]);
}

/** Logs each buffer that is queued. Asking the page for them would count as a gesture. */
function logSound() {
  wrap(AudioBufferSourceNode, "start", (_, [start], { buffer }) => {
    const peak = buffer.getChannelData(0).reduce((max, sample) => Math.max(max, Math.abs(sample)), 0);
    console.log(JSON.stringify({ start, end: start + buffer.duration, peak }));
  });
  const Original = AudioContext;
  globalThis.AudioContext = function (options) {
    console.log("opened");
    return new Original(options);
  };
}

/** A headless tab is never hidden, so this does what the browser would, and holds frames back. */
function addHiding() {
  const [request, held] = [requestAnimationFrame, []];
  let isHidden = false;
  Object.defineProperty(document, "hidden", { get: () => isHidden });
  Object.defineProperty(document, "visibilityState", { get: () => (isHidden ? "hidden" : "visible") });
  globalThis.requestAnimationFrame = (run) => request((time) => (isHidden ? held.push(run) : run(time)));
  globalThis.setHidden = (it) => {
    isHidden = it;
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    if (!isHidden) held.splice(0).forEach(requestAnimationFrame);
  };
}

async function listen(tab) {
  const heard = { isOpen: false, buffers: [] };
  tab.page.on("console", (message) => {
    heard.isOpen ||= message.text() === "opened";
    if (message.text().startsWith("{")) heard.buffers.push(JSON.parse(message.text()));
  });
  await tab.page.addInitScript(logSound);
  return heard;
}

export const checks = {
  async "the mouse and the keys play, with the desktop's picture"(newTab) {
    const tab = await (await newTab()).startRun();
    await tab.awaitPicture("start", "");
    await tab.page.mouse.click(...EAST);
    await tab.awaitSave("e");
    await tab.page.mouse.move(0, 0);
    await tab.press("ArrowRight e Space s");
    await tab.awaitSave("e e ne open wait");
    const figure = await tab.awaitPicture("played", "e e ne open wait");
    assert.equal(await tab.page.title(), "Lampthief");
    tab.assertNoComplaints();
    return figure;
  },

  async "a finger is the mouse, on a dense screen"(newTab) {
    const phone = { hasTouch: true, deviceScaleFactor: 2, viewport: { width: 640, height: 360 } };
    const tab = await (await newTab(phone)).startRun();
    const figure = await tab.awaitPicture("dense", "");
    await tab.page.touchscreen.tap(...EAST.map((it) => it / 2));
    await tab.awaitSave("e");
    tab.assertNoComplaints();
    return figure;
  },

  async "a gamepad plays"(newTab) {
    const tab = await newTab();
    await tab.page.addInitScript(addGamepad);
    await tab.startRun();
    const polled = () => tab.page.waitForEvent("console", (message) => message.text() === "polled");
    const NORTH_BUTTON = 3;
    for (const pressed of [true, false]) {
      await tab.page.evaluate(([index, it]) => (pad.buttons[index] = it), [NORTH_BUTTON, { pressed, value: +pressed }]);
      await polled();
    }
    await tab.awaitSave("wait");
    tab.assertNoComplaints();
  },

  async "it follows the page's size, and goes fullscreen and back"(newTab) {
    const tab = await (await newTab()).startRun();
    await tab.page.setViewportSize({ width: 1001, height: 563 });
    const figure = await tab.awaitPicture("resized", "", [1001, 563]);
    const awaitFullscreen = (is) =>
      eventually(async () => {
        assert.equal(await tab.page.evaluate(() => document.fullscreenElement?.id === "sprightly"), is);
        assert.match((await tab.storage())["lampthief/settings.toml"], new RegExp(`fullscreen = ${is}`));
      });
    await tab.press("F11");
    await awaitFullscreen(true);
    await tab.page.evaluate(() => document.exitFullscreen());
    await awaitFullscreen(false);
    await tab.press("d");
    await tab.awaitPicture("after-fullscreen", "e", [1001, 563]);
    tab.assertNoComplaints();
    return figure;
  },

  async "sound waits for a gesture"(newTab) {
    const tab = await newTab();
    const heard = await listen(tab);
    await tab.page.goto("/");
    await eventually(() => assert(heard.isOpen));
    await sleep(1000);
    assert.deepEqual(heard.buffers, []);
    await tab.press("ArrowDown");
    await eventually(() => assert(heard.buffers.at(-1).end > 10));
    const peak = Math.max(...heard.buffers.map((buffer) => buffer.peak));
    const gaps = heard.buffers.slice(1).map((buffer, index) => buffer.start - heard.buffers[index].end);
    assert(peak > 0.02 && peak < 1, `the peak is ${peak}`);
    assert(gaps.every((gap) => gap > -1e-6), "two buffers overlap");
    tab.assertNoComplaints();
    return `peak ${peak.toFixed(2)}, ${gaps.filter((gap) => gap > 1e-6).length} gaps in 10 s`;
  },

  async "a hidden tab is still and silent, and comes back"(newTab) {
    const tab = await newTab();
    const heard = await listen(tab);
    await tab.page.addInitScript(addHiding);
    await tab.startRun();
    await tab.press("d");
    await eventually(() => assert(heard.buffers.length > 0));
    await tab.page.evaluate(() => setHidden(true));
    const activity = async () => (await sleep(1000), [await tab.frames(), heard.buffers.length]);
    const whileHidden = await activity();
    assert.deepEqual(await activity(), whileHidden);
    await tab.page.evaluate(() => setHidden(false));
    await eventually(() => assert(heard.buffers.length > whileHidden[1]));
    await tab.press("d");
    await tab.awaitPicture("shown-again", "e e");
    tab.assertNoComplaints();
  },

  async "it plays on after each of two lost devices"(newTab) {
    const tab = await (await newTab()).startRun();
    for (const commands of ["e", "e e"]) {
      await tab.page.evaluate(() => {
        seen.devices.at(-1)?.destroy();
        globalThis.loser = seen.contexts[0].context.getExtension?.("WEBGL_lose_context");
        loser?.loseContext();
      });
      if (tab.backend === "webgl2") {
        await tab.page.getByText("Waiting to get them back").waitFor();
        await tab.page.evaluate(() => loser.restoreContext());
        await tab.page.getByText("Waiting to get them back").waitFor({ state: "detached" });
      }
      await tab.press("d");
      await tab.awaitPicture("after-loss", commands);
    }
    assert.equal(await tab.page.evaluate(() => seen.devices.length), tab.backend === "webgpu" ? 3 : 0);
  },
};
