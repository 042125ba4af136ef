import { callApi, dragThroughTiles, expect, getButton, getMazeRows, openPage, replaceText, test, waitUntilReady } from "./page.js";
import { EMPTY_MAZE, openEditor, openSavedMazeTitles, selectTool } from "./editor.js";

test("a fast stroke has no gaps, the route updates, and undo and redo apply to whole strokes", async ({ page }) => {
  await openEditor(page);
  await dragThroughTiles(page, [2, 0], [2, 3]);
  await dragThroughTiles(page, [5, 4], [4, 1]);
  const expectedRows = ["..*.....", "..*.*...", "..*.**..", "..*..*..", ".....*.."];
  expect(await getMazeRows(page)).toEqual(expectedRows);
  await expect(page.locator(".outcome")).toContainText("Cost 19");
  await page.keyboard.press("Control+z");
  expect((await getMazeRows(page))[4]).toBe("........");
  await getButton(page, "Undo").click();
  expect(await getMazeRows(page)).toEqual(EMPTY_MAZE.map);
  await getButton(page, "Redo").click();
  await page.keyboard.press("Control+Shift+z");
  expect(await getMazeRows(page)).toEqual(expectedRows);
});

test("a stroke keeps its initial mode, and ends on release outside the canvas", async ({ page }) => {
  await openEditor(page);
  await dragThroughTiles(page, [3, 2]);
  await dragThroughTiles(page, [1, 2], [5, 2]);
  expect((await getMazeRows(page))[2]).toBe(".*****..");
  await dragThroughTiles(page, [2, 2], [7, 2]);
  expect((await getMazeRows(page))[2]).toBe(".*......");
  const [startPoint, hoverPoint] = [await callApi(page, "toPage", 6, 1), await callApi(page, "toPage", 3, 3)];
  await page.mouse.move(startPoint.x, startPoint.y);
  await page.mouse.down();
  await page.mouse.move(1200, startPoint.y);
  await page.mouse.up();
  await page.mouse.move(hoverPoint.x, hoverPoint.y);
  expect(await getMazeRows(page)).toEqual(["........", "......**", ".*......", "........", "........"]);
});

test("the line, rectangle, fill, terrain and endpoint tools edit the maze", async ({ page }) => {
  await openEditor(page);
  await page.getByLabel("Shape").selectOption("line");
  await dragThroughTiles(page, [3, 0], [3, 4]);
  await expect(page.locator(".outcome")).toContainText("No route");
  await selectTool(page, "Terrain");
  await page.getByLabel("Shape").selectOption("fill");
  await dragThroughTiles(page, [5, 2]);
  await selectTool(page, "Floor");
  await page.getByLabel("Shape").selectOption("rectangle");
  await dragThroughTiles(page, [3, 1], [4, 2]);
  await dragThroughTiles(page, [0, 0], [1, 3]);
  await selectTool(page, "Exit");
  await dragThroughTiles(page, [6, 0]);
  await dragThroughTiles(page, [7, 4]);
  expect(await callApi(page, "maze")).toEqual({
    width: 8, height: 5, start: { x: 1, y: 3 }, end: { x: 6, y: 0 },
    map: "...*...." + "........" + "........" + "...*...." + "...*....",
    costs: "...*5555" + ".....555" + ".....555" + "...*5555" + "...*5555",
  });
});

test("the keyboard draws a line", async ({ page }) => {
  await openEditor(page);
  await page.getByLabel("Shape").selectOption("line");
  await page.locator(".pane canvas").focus();
  for (const key of ["Shift+ArrowDown", "Shift+ArrowDown", "Enter", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]) await page.keyboard.press(key);
  expect((await getMazeRows(page))[1]).toBe("***.....");
});

test("with thin walls a click toggles one wall, and resizing preserves the edits", async ({ page }) => {
  await openEditor(page);
  await getButton(page, "New or resize…").click();
  await replaceText(page.locator("#size-form [name=width]"), "7");
  await getButton(page, "New with thin walls").click();
  await expect(page.locator("#maze-size")).toHaveText("7 × 5 tiles · 3 × 2 cells");
  await dragThroughTiles(page, [2, 1]);
  expect(await getMazeRows(page)).toEqual(["*******", "*.*...*", "*.*.*.*", "*.....*", "*******"]);
  await getButton(page, "New or resize…").click();
  await replaceText(page.locator("#size-form [name=width]"), "9");
  await getButton(page, "Change this maze").click();
  expect((await getMazeRows(page))[1]).toBe("*.*...*.*");
  await dragThroughTiles(page, [2, 1]);
  expect((await getMazeRows(page))[1]).toBe("*.....*.*");
});

test("replacing the maze can be undone", async ({ page }) => {
  await openEditor(page);
  await dragThroughTiles(page, [3, 2]);
  await callApi(page, "configure", { gallery: "cup" });
  await getButton(page, "Undo").click();
  expect((await getMazeRows(page))[2]).toBe("...*....");
});

test("edits persist across a reload, a navigation and a second tab", async ({ page, context }) => {
  await openEditor(page);
  await dragThroughTiles(page, [3, 2]);
  await page.reload();
  await waitUntilReady(page);
  expect((await getMazeRows(page))[2]).toBe("...*....");
  const secondTab = await context.newPage();
  await secondTab.goto(page.url());
  await waitUntilReady(secondTab);
  for (const [tab, x] of [[secondTab, 5], [page, 1]]) {
    await tab.bringToFront();
    await getButton(tab, "Draw").click();
    await dragThroughTiles(tab, [x, 2]);
  }
  await secondTab.close();
  await openPage(page, "?gallery=cup");
  const savedTitles = await openSavedMazeTitles(page);
  await expect(savedTitles).toHaveCount(2);
  await savedTitles.last().click();
  await expect.poll(async () => (await getMazeRows(page))[2]).toBe("...*.*..");
});

test("a deleted maze can be restored, and a maze stored as version 1 opens", async ({ page }) => {
  await openPage(page, "?generate=prim&width=61&height=61");
  const maze = await callApi(page, "maze");
  await callApi(page, "open", maze);
  const packed = (await callApi(page, "link")).split("packed=")[1];
  await openPage(page, "?gallery=cup");
  await page.evaluate((text) => localStorage.setItem("clew.maze.a", text), `clew 1\n1700000000000\n61 × 61\n<b>Mine</b>\n${packed}`);
  const savedTitles = await openSavedMazeTitles(page);
  await getButton(page, "Delete <b>Mine</b>").click();
  await expect(savedTitles).toHaveCount(0);
  await getButton(page, "Undo the deletion").click();
  await savedTitles.click();
  await expect(page.locator("#maze-title")).toHaveText("<b>Mine</b>");
  expect(await callApi(page, "maze")).toEqual(maze);
});

test("the form generates a maze, whose animation can be skipped", async ({ page }) => {
  await openPage(page);
  await getButton(page, "Mazes").click();
  await page.getByRole("radio", { name: "Generate" }).check();
  await page.getByLabel("Generator").selectOption("kruskal");
  await replaceText(page.locator("#generate-tab [name=width]"), "40");
  await getButton(page, "Generate").click();
  await expect(page.locator("#notice-text")).toContainText("39 × 41");
  await getButton(page, "Skip").click();
  await expect(page.locator("#generation-replay")).toBeHidden();
  expect(await callApi(page, "link")).toContain("generate=kruskal&width=40");
});

test("the name in the form applies to the new maze", async ({ page }) => {
  await openEditor(page);
  for (const [name, action] of [["First", "Change this maze"], ["Second", "New blank maze"]]) {
    await getButton(page, "New or resize…").click();
    await page.getByLabel("Name", { exact: true }).fill(name);
    await getButton(page, action).click();
    await dragThroughTiles(page, [3, 2]);
  }
  await expect(await openSavedMazeTitles(page)).toHaveText(["Second", "First"]);
});

for (const side of [600, 2100]) {
  test(`a stroke on ${side} × ${side} tiles persists across an immediate reload`, async ({ page }) => {
    await openEditor(page);
    await getButton(page, "New or resize…").click();
    for (const field of ["#size-form [name=width]", "#size-form [name=height]"]) await replaceText(page.locator(field), String(side));
    await getButton(page, "New blank maze").click();
    await dragThroughTiles(page, [100, 300], [500, 300]);
    const countWalls = () => page.evaluate(() => window.clew.maze().map.split("*").length - 1);
    const expectedWallCount = await countWalls();
    await page.reload();
    await waitUntilReady(page);
    expect(expectedWallCount).toBeGreaterThan(300);
    expect(await countWalls()).toBe(expectedWallCount);
  });
}
