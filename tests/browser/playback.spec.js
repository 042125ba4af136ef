import { COLORS, SMALL_MAZE, callApi, createMazeLink, expect, getButton, getTileColor, openPage, test, waitForFrame } from "./page.js";

const getTick = async (page) => (await callApi(page, "state")).tick;

test("a first visit plays automatically, and does not change the URL", async ({ page, baseURL }) => {
  await openPage(page, "");
  await expect(getButton(page, "Pause")).toBeVisible();
  await expect.poll(() => getTick(page)).toBeGreaterThan(10);
  expect(page.url()).toBe(baseURL);
});

test("with reduced motion a first visit is paused", { tag: "@chromium" }, async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openPage(page, "");
  await expect(getButton(page, "Play")).toBeVisible();
});

test("the buttons step Trémaux forwards and backwards, and the canvas shows the marks", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE));
  expect(await getTileColor(page, 1, 2)).toBe(COLORS.floor);
  expect(await getTileColor(page, 3, 2)).toBe(COLORS.wall);
  for (let step = 0; step < 5; step++) await getButton(page, "Step").click();
  expect(await callApi(page, "state")).toMatchObject({ tick: 5, at: { x: 1, y: 1 }, explored: 4, status: "running" });
  expect([await getTileColor(page, 1, 2), await getTileColor(page, 1, 3)]).toEqual([COLORS.finished, COLORS.finished]);
  await expect(page.locator(".explanation")).toHaveText("No unmarked floor beside (1, 2): mark it twice and go back north to (1, 1).");
  await expect(page.locator(".rules [aria-current]")).toContainText("mark this tile twice");
  await getButton(page, "Step back").click();
  await getButton(page, "Step back").click();
  expect(await getTileColor(page, 1, 2)).toBe(COLORS.reached);
});

test("A* shows its open and closed sets, and then the route", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE, "&algorithm=astar&tick=2&labels=none"));
  expect([await getTileColor(page, 2, 1), await getTileColor(page, 1, 2), await getTileColor(page, 4, 1)]).toEqual([COLORS.reached, COLORS.reached, COLORS.floor]);
  await page.keyboard.press("End");
  expect(await getTileColor(page, 5, 2)).toBe(COLORS.finished);
  expect(await getTileColor(page, 5, 2, { inset: 0 })).toBe(COLORS.route);
  await expect(page.locator(".outcome")).toHaveText("Route found. Cost 8, the shortest possible.");
});

test("keys and the timeline set the tick", async ({ page }) => {
  await openPage(page, "?gallery=garden");
  for (const [key, expected] of [["ArrowRight", 1], ["ArrowRight", 2], ["ArrowLeft", 1], ["End", 622], ["ArrowRight", 622], ["ArrowLeft", 621], ["Home", 0], ["ArrowLeft", 0]]) {
    await page.keyboard.press(key);
    expect(await getTick(page)).toBe(expected);
  }
  await page.getByRole("slider", { name: "Timeline" }).fill("300");
  expect(await getTick(page)).toBe(300);
  await page.keyboard.press("Space");
  await expect.poll(() => getTick(page)).toBeGreaterThan(300);
  await page.keyboard.press("Space");
  await expect(getButton(page, "Play")).toBeVisible();
});

test("instant speed plays to the end, and compares the cost with the shortest", async ({ page }) => {
  await openPage(page, "?gallery=garden");
  await page.getByLabel("Speed").selectOption("instant");
  await getButton(page, "Play").click();
  await expect(page.locator(".run-summary")).toContainText("Cost 132, 43% longer than the shortest, 92.");
  await expect(getButton(page, "Play")).toBeVisible();
  await page.getByLabel("Draw the shortest route").check();
  await expect(page.locator(".legend")).toContainText("Shortest route");
});

test("a maze's speed is the default, and a link's speed overrides it", async ({ page }) => {
  await openPage(page, createMazeLink({ ...SMALL_MAZE, speed: 250 }));
  await expect(page.getByLabel("Speed")).toHaveValue("4");
  await callApi(page, "open", SMALL_MAZE);
  await expect(page.getByLabel("Speed")).toHaveValue("auto");
  await openPage(page, createMazeLink({ ...SMALL_MAZE, speed: 250 }, "&speed=30"));
  await expect(page.getByLabel("Speed")).toHaveValue("30");
});

test("an unreachable exit is a result, not an error", async ({ page }) => {
  await openPage(page, "?gallery=no-route&tick=end");
  await expect(page.locator(".outcome")).toContainText("No route.");
  await expect(page.getByRole("alert")).toBeHidden();
  await callApi(page, "configure", { algorithm: "jps", tick: "end" });
  await expect(page.locator(".legend")).toContainText("Within reach");
});

test("the wheel zooms about the pointer, a drag pans, and Fit and a resize show the whole maze", async ({ page }) => {
  await openPage(page, "?gallery=garden");
  const getTileSize = async () => (await callApi(page, "toPage", 11, 5)).x - (await callApi(page, "toPage", 10, 5)).x;
  const [initialPoint, initialTileSize] = [await callApi(page, "toPage", 10, 5), await getTileSize()];
  await page.mouse.move(initialPoint.x, initialPoint.y);
  await page.mouse.wheel(0, -400);
  await expect.poll(getTileSize).toBeGreaterThan(2 * initialTileSize);
  expect(Math.abs((await callApi(page, "toPage", 10, 5)).x - initialPoint.x)).toBeLessThan(3);
  await page.mouse.down();
  await page.mouse.move(initialPoint.x + 80, initialPoint.y + 40, { steps: 3 });
  await page.mouse.up();
  expect(Math.abs((await callApi(page, "toPage", 10, 5)).x - initialPoint.x - 80)).toBeLessThan(4);
  await getButton(page, "Fit the whole maze").click();
  expect(await callApi(page, "toPage", 10, 5)).toEqual(initialPoint);
  await page.setViewportSize({ width: 900, height: 600 });
  await waitForFrame(page);
  expect(await getTileSize()).toBeLessThan(initialTileSize);
});

test("zoomed out, a lattice is neither all wall nor all floor, and the route shows", async ({ page }) => {
  await openPage(page, "?generate=backtracker&width=2001&height=2001&algorithm=astar");
  expect(Object.values(COLORS)).not.toContain(await getTileColor(page, 1000, 1000));
  await callApi(page, "seek", 1e9);
  const [x, y] = await page.evaluate(() => [...window.clew.route().subarray(20_000, 20_002)]);
  expect(await getTileColor(page, x, y, { inset: 0 })).toBe(COLORS.route);
});

test("every gallery maze opens from its card", async ({ page }) => {
  await openPage(page);
  await getButton(page, "Mazes").click();
  const names = await page.locator(".gallery-card strong").allTextContents();
  expect(names).toHaveLength(14);
  for (const [index, name] of names.entries()) {
    await page.locator(".gallery-card").nth(index).click();
    await expect(page.locator("#maze-title")).toHaveText(name);
    await getButton(page, "Mazes").click();
  }
});
