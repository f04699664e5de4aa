// The saves, in the browser's storage and on their way in and out.
import assert from "node:assert/strict";
import { join } from "node:path";

import { eventually, Tab } from "./browser.mjs";
import { desktopSaves, out } from "./files.mjs";

const TITLE = "/?whole-floor&language=en";
/** Up wraps to the title menu's last button, whose page has Export and then Import. */
const OPEN_SAVES = "ArrowUp Enter";

async function importFiles(tab, files) {
  // Playwright takes a moment to begin catching dialogs.
  let chooser;
  tab.page.on("filechooser", (it) => (chooser = it));
  await tab.start(TITLE);
  await tab.press(`${OPEN_SAVES} ArrowDown Enter`);
  await eventually(() => assert(chooser, "no file dialog opened"));
  await chooser.setFiles(files);
}

export const checks = {
  async "a reload continues the run"(newTab) {
    const tab = await (await newTab()).startRun();
    await tab.press("d d");
    await tab.start(tab.page.url());
    await tab.screenshot("title");
    await tab.press("Enter d");
    await tab.awaitSave("e e e");
    tab.assertNoComplaints();
  },

  async "a save is exported, and imported by another browser"(newTab) {
    const tab = await (await newTab()).startRun();
    await tab.press("d d");
    await tab.start(TITLE);
    await tab.press(OPEN_SAVES);
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Enter")]);
    assert.match(download.suggestedFilename(), /^lampthief-.*\.json$/);
    await download.saveAs(join(out, "export.json"));

    const other = await newTab();
    await importFiles(other, [join(out, "export.json")]);
    await other.awaitSave("e e");
    await other.screenshot("imported");
    other.assertNoComplaints();
  },

  async "the desktop's files are imported, and a bad one is refused"(newTab) {
    const [tab, folder] = [await newTab(), desktopSaves("e ne wait")];
    await importFiles(tab, ["lock", "profile.json", "run.json"].map((name) => join(folder, name)));
    await tab.awaitSave("e ne wait");
    await tab.screenshot("refused");
  },

  async "a damaged save is kept, and its backup is used"(newTab) {
    const tab = await (await newTab()).startRun();
    await tab.press("d d");
    await tab.page.goto("/hello/");
    await tab.page.evaluate(() => (localStorage["lampthief/run.json"] = "{ damaged"));
    await tab.start(TITLE);
    await tab.awaitComplaint(/Damaged run: using its other copy/);
    await tab.awaitSave("e");
    assert.equal((await tab.storage())["lampthief/run.damaged-1.json"], "{ damaged");
  },

  async "a full storage is reported, and deleting the runs set aside makes room"(newTab) {
    const tab = await (await newTab()).startRun();
    await tab.press("d");
    await tab.startRun();
    await tab.page.goto("/hello/");
    await tab.page.evaluate(() => {
      delete localStorage["lampthief/run.previous.json"];
      delete localStorage["lampthief/profile.previous.json"];
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage[`filler${size}`] = "x".repeat(size);
        } catch {}
      }
    });
    await tab.startRun();
    await tab.press("d d");
    await tab.awaitComplaint(/Not saving.*quota/);
    await tab.press(`Escape ArrowUp Enter ${OPEN_SAVES} ArrowDown ArrowDown Enter`);
    await tab.screenshot("full");
    await tab.press("Enter");
    await tab.awaitSave("e e");
  },

  async "following a link drops the game, and going back starts it anew"(newTab) {
    const tab = await (await newTab()).startRun();
    await tab.page.evaluate(() => {
      const setItem = Storage.prototype.setItem;
      // Only the game's `Drop`, which tries a failed write again, can then save the last move.
      Storage.prototype.setItem = () => { throw new Error("busy"); };
      addEventListener("beforeunload", () => (Storage.prototype.setItem = setItem));
      addEventListener("pagehide", (event) => (sessionStorage.wasCached = event.persisted));
    });
    await tab.press("d");
    await tab.awaitComplaint(/Not saving.*busy/);
    await tab.page.evaluate(() => (location.href = "/files.json"));
    await tab.page.waitForURL("/files.json");
    assert.equal(await tab.page.evaluate(() => sessionStorage.wasCached), "true");
    await tab.awaitSave("e");
    await tab.page.evaluate(() => history.back());
    const arrival = () => performance.getEntriesByType("navigation")[0].type;
    await eventually(async () => assert.equal(await tab.page.evaluate(arrival), "reload"));
    await tab.awaitFrames(1);
    await tab.press("Enter d");
    await tab.awaitSave("e e");
  },

  async "a tab stops saving once another has saved"(newTab) {
    const older = await (await newTab()).startRun();
    const idle = await (await Tab.open(older.context, older.backend)).start(TITLE);
    await idle.page.close();
    await older.press("d");
    await older.awaitSave("e");
    const newer = await (await Tab.open(older.context, older.backend)).start(TITLE);
    await newer.press("Enter d");
    await newer.awaitSave("e e");
    await older.page.bringToFront();
    await older.press("s");
    await older.awaitComplaint(/the game is open twice/);
    await newer.awaitSave("e e");
  },

  async "a seed is pasted"(newTab) {
    const tab = await (await newTab({ permissions: ["clipboard-write"] })).start(TITLE);
    await tab.page.evaluate(() => navigator.clipboard.writeText("4242"));
    await tab.press("ArrowDown Enter ArrowDown Control+v Enter");
    // A new player has the tutorial first, and the pause menu's second button skips it.
    await tab.press("Escape ArrowDown Enter");
    await eventually(async () => assert.equal(JSON.parse((await tab.storage())["lampthief/run.json"]).data.run.seed, 4242));
  },
};
