// My mazes in a real database: identity, versions, the trash, reloads, full storage and migration.

import { readFileSync } from "node:fs";
import { countWalls, createBlankMaze, fillSizeForm, getMazeDigest, openEditor, openSavedMazeTitles } from "./editor.js";
import { callApi, dragThroughTiles, expect, getButton, getMazeRows, openBytes, openPage, test, waitUntilReady } from "./page.js";

const getTitle = (page) => page.locator("#maze-title");

async function reload(page) {
  await page.reload();
  await waitUntilReady(page);
}

test("a double click deletes one maze, which the trash restores after a reload", async ({ page }) => {
  await openEditor(page);
  for (const name of ["A", "B", "C"]) await createBlankMaze(page, name, 9);
  const titles = await openSavedMazeTitles(page);
  await expect(titles).toHaveText(["C", "B", "A"]);
  await getButton(page, "Delete C").dblclick({ delay: 60 });
  await expect(titles).toHaveText(["B", "A"]);
  await reload(page);
  await openSavedMazeTitles(page);
  await getButton(page, "Trash (1)").click();
  await getButton(page, "Restore C").click();
  await getButton(page, "Back to My mazes").click();
  await expect(titles).toHaveText(["C", "B", "A"]);
});

test("a double click that closes a dialog does not draw behind it", async ({ page }) => {
  await openEditor(page);
  await getButton(page, "New or resize…").click();
  await fillSizeForm(page, "Blank", 60);
  await getButton(page, "New blank maze").dblclick({ delay: 60 });
  await expect(getTitle(page)).toHaveText("Blank");
  expect(await countWalls(page)).toBe(0);
});

test("the trash is emptied only after a question", async ({ page }) => {
  await openEditor(page);
  await createBlankMaze(page, "A", 9);
  await openSavedMazeTitles(page);
  for (const name of ["Delete A", "Trash (1)", "Empty the trash…", "Keep them"]) await getButton(page, name).click();
  await expect(getButton(page, "Restore A")).toBeVisible();
  for (const name of ["Empty the trash…", "Delete for ever"]) await getButton(page, name).click();
  await expect(page.locator("#catalog li")).toHaveCount(0);
});

test("Enter in “Start from a blank maze” creates a maze, and leaves the saved one", async ({ page }) => {
  await openEditor(page);
  await createBlankMaze(page, "Saved", 12);
  await dragThroughTiles(page, [10, 10]);
  const saved = await getMazeDigest(page);
  await getButton(page, "Mazes").click();
  await page.getByRole("radio", { name: "Generate" }).check();
  await getButton(page, "Start from a blank maze…").click();
  await fillSizeForm(page, "New", 5);
  await page.keyboard.press("Enter");
  await expect(getTitle(page)).toHaveText("New");
  const titles = await openSavedMazeTitles(page);
  await expect(titles).toHaveText(["New", "Saved"]);
  await titles.last().click();
  await expect.poll(() => getMazeDigest(page)).toEqual(saved);
});

test("holding Ctrl+Z does not change the previous maze", async ({ page }) => {
  await openEditor(page);
  await createBlankMaze(page, "Finished", 9);
  await dragThroughTiles(page, [2, 2], [6, 2]);
  await createBlankMaze(page, "Next", 9);
  await dragThroughTiles(page, [4, 4]);
  await page.keyboard.down("Control");
  for (let repeat = 0; repeat < 12; repeat++) await page.keyboard.down("z");
  for (const key of ["z", "Control"]) await page.keyboard.up(key);
  await (await openSavedMazeTitles(page)).getByText("Finished").click();
  await expect(getTitle(page)).toHaveText("Finished");
  expect(await countWalls(page)).toBe(5);
});

test("an earlier version can be restored, and every row has a thumbnail", async ({ page }) => {
  await openEditor(page);
  await createBlankMaze(page, "Hall", 12);
  await dragThroughTiles(page, [10, 10]);
  const expected = await getMazeDigest(page);
  await getButton(page, "New or resize…").click();
  await fillSizeForm(page, "Hall", 5);
  await page.keyboard.press("Enter");
  await expect(await openSavedMazeTitles(page)).toHaveText(["Hall"]);
  await getButton(page, "Versions of Hall").click();
  await expect.poll(() => page.locator("#catalog canvas").evaluateAll((all) => all.map(({ width }) => width > 70))).toEqual([true, true]);
  await page.getByRole("button", { name: "Restore the version of" }).click();
  await expect.poll(() => getMazeDigest(page)).toEqual(expected);
});

for (const [side, hasTerrain] of [[1500, true], [1895, true], [2300, false], [4096, true]]) {
  test(`a file of ${side} × ${side} ${hasTerrain ? "noisy terrain" : "tiles"} survives a reload`, async ({ page }) => {
    await openPage(page, "?algorithm=astar&play=0");
    await page.evaluate(async ([width, symbols]) => {
      let state = 1;
      const getSymbol = () => symbols.charCodeAt(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * symbols.length);
      const tiles = ".." + new TextDecoder().decode(Uint8Array.from({ length: width ** 2 - 2 }, getSymbol));
      const layers = symbols.includes("*") ? { map: tiles } : { map: ".".repeat(width ** 2), costs: tiles };
      const maze = { width, height: width, start: { x: 0, y: 0 }, end: { x: 1, y: 0 }, ...layers };
      await window.clew.open(new File([JSON.stringify(maze)], "large.json"));
    }, [side, hasTerrain ? "123456789" : "*.."]);
    const expected = await getMazeDigest(page);
    await reload(page);
    expect(await getMazeDigest(page)).toEqual(expected);
    expect(expected[0]).toBe("large.json");
  });
}

test("a reload keeps the name, the endpoints, the look and the scenario", async ({ page }) => {
  await openPage(page);
  await openBytes(page, "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@...@\n@@@@@\n", "m.map");
  await openBytes(page, "version 1\n0\tm.map\t5\t3\t1\t1\t3\t1\t2\n0\tm.map\t5\t3\t3\t1\t2\t1\t1\n");
  await callApi(page, "configure", { look: "thin-walls", start: { x: 3, y: 1 }, end: { x: 2, y: 1 } });
  const expected = [await getMazeDigest(page), await callApi(page, "link")];
  await reload(page);
  expect([await getMazeDigest(page), await callApi(page, "link")]).toEqual(expected);
  await getButton(page, "Trips").click();
  await expect(page.locator("#scenario-rows tr", { hasText: "agrees" })).toHaveCount(2);
});

for (const delayMs of [300, 550, 700]) {
  test(`a reload ${delayMs} ms after a stroke on 2100 × 2100 tiles shows it`, async ({ page }) => {
    await openEditor(page);
    await createBlankMaze(page, "Large", 2100);
    await dragThroughTiles(page, [100, 300], [500, 300]);
    await page.waitForTimeout(delayMs);
    await reload(page);
    await expect(getTitle(page)).toHaveText("Large");
    expect(await countWalls(page)).toBeGreaterThan(300);
  });
}

test("Back straight after a stroke, and Forward, show the stroke", async ({ page }) => {
  await openEditor(page, "?gallery=cup&algorithm=astar");
  await createBlankMaze(page, "Large", 700);
  await dragThroughTiles(page, [100, 300], [500, 300]);
  await page.waitForTimeout(150);
  await page.evaluate(() => history.back());
  await expect(getTitle(page)).toHaveText("The cup");
  await page.evaluate(() => history.forward());
  await expect(getTitle(page)).toHaveText("Large");
  expect(await countWalls(page)).toBeGreaterThan(300);
});

for (const side of [40, 2100]) {
  test(`closing the tab straight after a stroke on ${side} × ${side} tiles keeps it`, async ({ page, context }) => {
    const closedTab = await context.newPage();
    await openEditor(closedTab);
    await createBlankMaze(closedTab, "Closed", side);
    await dragThroughTiles(closedTab, [5, side / 2], [side - 5, side / 2]);
    await Promise.all([closedTab.waitForEvent("close"), closedTab.close({ runBeforeUnload: true })]);
    await openPage(page);
    await (await openSavedMazeTitles(page)).click();
    await expect(getTitle(page)).toHaveText("Closed");
    expect(await countWalls(page)).toBeGreaterThan(side / 2);
  });
}

test("with storage full, the page asks before the drawing is left", { tag: "@chromium" }, async ({ page, context, baseURL }) => {
  const devTools = await context.newCDPSession(page);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL).origin, quotaSize: 1 });
  await openEditor(page);
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; ) {
      try {
        localStorage.setItem(`${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await createBlankMaze(page, "Large", 2100);
  await dragThroughTiles(page, [100, 1300], [500, 1300]);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  expect(question.type()).toBe("beforeunload");
  await question.dismiss();

  await getButton(page, "Mazes").click();
  await page.getByRole("button", { name: "The cup" }).click();
  const dialog = page.getByRole("dialog", { name: "This maze is not stored" });
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(dialog, "Save as a file").click()]);
  expect(JSON.parse(readFileSync(await download.path())).map).toContain("*".repeat(300));
  await expect(getTitle(page)).toHaveText("Large");
  await getButton(page, "Discard it and go on").click();
  await expect(getTitle(page)).toHaveText("The cup");
});

test("with the database blocked, a drawing is reported and survives a reload", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await openEditor(page);
  await dragThroughTiles(page, [3, 2]);
  await expect(page.getByRole("alert")).toContainText("storage is blocked");
  await reload(page);
  expect((await getMazeRows(page))[2]).toBe("...*....");
});

test("the first drawing asks for persistent storage", async ({ page }) => {
  await page.addInitScript(() => (StorageManager.prototype.persist = async () => (window.hasAsked = true)));
  await openEditor(page);
  expect(await page.evaluate(() => window.hasAsked)).toBeUndefined();
  await dragThroughTiles(page, [3, 2]);
  expect(await page.evaluate(() => window.hasAsked)).toBe(true);
});

test("3,000 version 1 records migrate, and can be searched, exported and imported", async ({ page, browser, baseURL }) => {
  await openPage(page, "?generate=prim&width=61&height=61");
  const maze = await callApi(page, "maze");
  await callApi(page, "open", maze);
  await page.evaluate((packed) => {
    for (let index = 0; index < 3000; index++) {
      localStorage.setItem(`clew.maze.k${index}`, `clew 1\n${1.7e12 + index}\n61 × 61\nMaze ${index}\n${packed}`);
    }
  }, (await callApi(page, "link")).split("packed=")[1]);
  await openPage(page, "?saved=k7");
  await expect(getTitle(page)).toHaveText("Maze 7");
  expect(await callApi(page, "maze")).toEqual(maze);
  const titles = await openSavedMazeTitles(page);
  await expect(page.locator("#catalog-range")).toHaveText("1 to 24 of 3,000", { timeout: 30_000 });
  await expect(titles.first()).toHaveText("Maze 2999");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.getByLabel("Search by name").fill("maze 1234");
  await expect(titles).toHaveText(["Maze 1234"]);
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, "Export all").click()]);

  const otherProfile = await browser.newPage({ baseURL });
  await openPage(otherProfile);
  await openSavedMazeTitles(otherProfile);
  await otherProfile.getByLabel("Import…").setInputFiles(await download.path());
  await expect(otherProfile.locator("#catalog-status")).toHaveText("Imported 3,000 mazes.", { timeout: 30_000 });
  await openPage(otherProfile, "?saved=k7");
  expect(await callApi(otherProfile, "maze")).toEqual(maze);
  await otherProfile.close();
});

test("the list follows what another tab saves", async ({ page, context }) => {
  await openPage(page);
  const titles = await openSavedMazeTitles(page);
  const otherTab = await context.newPage();
  await openEditor(otherTab);
  await createBlankMaze(otherTab, "Elsewhere", 9);
  await page.bringToFront();
  await expect(titles).toHaveText(["Elsewhere"]);
});
