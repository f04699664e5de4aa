// The examples.
import assert from "node:assert/strict";

import { eventually } from "./browser.mjs";
import { describe } from "./files.mjs";

export const checks = {
  async "hello draws"(newTab) {
    const tab = await (await newTab()).start("/hello/");
    const path = await tab.screenshot("hello");
    assert.match(describe(path, "%[hex:p{640,360}]"), /^(FFC857|C8552B)/);
    tab.assertNoComplaints();
  },

  async "every example draws beside its source"(newTab) {
    const tab = await newTab();
    await tab.page.goto("/gallery/#lights");
    await tab.page.locator("pre", { hasText: "set_lighting" }).waitFor();
    await tab.page.frameLocator("iframe").locator("canvas").waitFor();
    await tab.screenshot("gallery");
    const names = await tab.page.locator("nav a").allTextContents();
    await tab.page.setViewportSize({ width: 640, height: 360 });
    const titles = new Set();
    for (const name of names) {
      await tab.start(`/gallery/live/?${name}`);
      await eventually(async () => {
        const colors = describe(await tab.screenshot(`example-${name}`), "%k");
        assert(colors > 2, `${name} is blank`);
      });
      assert.deepEqual([...tab.complaints, ...(await tab.page.getByRole("alert").allTextContents())], [], name);
      titles.add(await tab.page.title());
    }
    assert.equal(titles.size, names.length, "two names run one example");
    return `${names.length} examples`;
  },
};
