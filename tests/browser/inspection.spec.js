import { COLORS, SMALL_MAZE, callApi, createMazeLink, expect, getButton, getTileColor, openPage, replaceText, test } from "./page.js";

test("a race has two panes on one timeline, each with its own options", async ({ page }) => {
  await openPage(page, "?gallery=rocks&algorithm=dijkstra");
  await getButton(page, "Race").click();
  await page.locator(".solver").nth(1).getByText("Options").click();
  await page.locator(".solver").nth(1).getByLabel("Diagonals").selectOption("always");
  await page.getByRole("slider", { name: "Timeline" }).fill("500");
  const [first, second] = [await callApi(page, "state", 0), await callApi(page, "state", 1)];
  expect([first.tick, first.status, second.status]).toEqual([500, "running", "found"]);
  expect(second.cost).toBeLessThan((await callApi(page, "solve")).cost);
  expect((await callApi(page, "toPage", 3, 3, 1)).y).toBe((await callApi(page, "toPage", 3, 3, 0)).y);
  expect((await page.locator(".race-line.is-second").getAttribute("points")).split(" ").length).toBeGreaterThan(40);
  await getButton(page, "End race").click();
  await expect(page.locator(".pane")).toHaveCount(1);
});

test("the underground view hides unobserved tiles, and searches are unavailable", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE, "&algorithm=astar"));
  await page.getByRole("radio", { name: "Underground" }).check();
  await expect(page.getByLabel("Algorithm")).toHaveValue("tremaux");
  await expect(page.getByLabel("Algorithm").locator("[value=astar]")).toHaveJSProperty("disabled", true);
  await expect(page.locator(".solver-unavailable")).toContainText("need the map");
  await callApi(page, "seek", 2);
  expect([await getTileColor(page, 2, 1), await getTileColor(page, 3, 1), await getTileColor(page, 5, 4, { inset: 0 })]).toEqual([COLORS.floor, COLORS.fog, COLORS.fog]);
  await expect(page.locator(".counters")).toContainText("Tiles thought about0Steps walked2");
  await page.getByRole("radio", { name: "Above" }).check();
  await expect(page.locator(".counters")).toContainText("Tiles thought about3Steps walked0");
});

test("the inspector follows the pointer and the keys, and jumps to a tick", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE, "&algorithm=astar&tick=end"));
  const [point, inspector] = [await callApi(page, "toPage", 3, 1), page.getByRole("region", { name: "Inspector" })];
  await page.mouse.move(point.x, point.y);
  await expect(inspector).toContainText("g 3 · h 5 · f 8");
  await expect(inspector).toContainText("Parent(2, 1)");
  await page.mouse.click(point.x, point.y);
  await page.keyboard.press("Shift+ArrowLeft");
  await expect(inspector).toContainText("Tile (2, 1)");
  await inspector.getByRole("button", { name: "tick 2" }).click();
  expect((await callApi(page, "state")).tick).toBe(2);
  await expect(page.locator(".open-list tbody tr")).toHaveText(["(1, 2)268", "(2, 1)268"]);
  await expect(page.locator(".open-list")).toContainText("Of equals, the newest.");
});

test("Next decision goes from junction to dead end", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE, "&algorithm=tremaux-passages"));
  const explanations = [];
  for (let decision = 0; decision < 4; decision++) {
    await getButton(page, "Next decision").click();
    explanations.push((await callApi(page, "state")).says.split(":")[0]);
  }
  expect(explanations).toEqual(["(1, 0) is a new place", "(1, 1) is a new place", "Dead end at (1, 3)", "Back at (1, 1) by a passage marked twice"]);
});

test("a row of the trace table jumps to its tick, and all rows print", async ({ page }) => {
  await openPage(page, "?gallery=cup&algorithm=astar");
  await page.evaluate(() => (window.print = () => {}));
  await getButton(page, "Trace table").click();
  await getButton(page, "Print all").click();
  await expect(page.locator("#print-page tbody tr")).toHaveCount((await callApi(page, "solve")).ticks);
  await getButton(page, "Later").click();
  await getButton(page, "120").click();
  const { tick, at } = await callApi(page, "state");
  expect(tick).toBe(120);
  await expect(page.locator("#trace-table tbody tr").nth(19)).toContainText(`(${at.x}, ${at.y})`);
});

test("Compare all sorts, and a row opens its run", async ({ page }) => {
  await openPage(page, "?gallery=mud");
  await getButton(page, "Compare all").click();
  const table = page.locator("#comparison-rows tr");
  await expect(table).toHaveCount(13);
  await expect(table.filter({ hasText: "Breadth-first" })).toContainText("% longer");
  await expect(table.filter({ hasText: "Jump point" })).toContainText("needs uniform costs");
  await getButton(page, "Cost").click();
  await expect(table.first()).toContainText("shortest");
  await expect(table.last()).not.toContainText("longer");
  await getButton(page, "Dijkstra").click();
  await expect(page.locator(".pane h2")).toHaveText("Dijkstra");
});

test("each lesson applies its maze and options", async ({ page }) => {
  await openPage(page, "?gallery=cup&algorithm=greedy&ties=oldest");
  await getButton(page, "Lessons").click();
  const links = await page.locator("#lesson-list a").evaluateAll((anchors) => anchors.map((link) => link.href));
  await page.locator("#lesson-list a").first().click();
  for (const [index, link] of links.entries()) {
    const parameters = new URL(link).searchParams;
    await expect(page.locator("#lesson")).toBeVisible();
    await expect(page.getByLabel("Algorithm")).toHaveValue(parameters.get("algorithm") ?? "tremaux");
    await expect(page.locator(".pane")).toHaveCount(parameters.has("versus") ? 2 : 1);
    expect(await callApi(page, "link")).toContain(`gallery=${parameters.get("gallery")}`);
    expect(await callApi(page, "link")).not.toContain("ties=oldest");
    if (index + 1 < links.length) await getButton(page, "Next lesson").click();
  }
});

test("a setting that can give a suboptimal route shows a warning", async ({ page }) => {
  await openPage(page, "?gallery=rocks&algorithm=astar");
  await expect(page.locator(".solver-warning")).toBeHidden();
  await page.locator("summary").click();
  await replaceText(page.getByLabel("Weight"), "2");
  await page.getByLabel("Weight").press("Enter");
  await expect(page.locator(".solver-warning")).toContainText("may not be the shortest");
});

test("a lesson's card follows Back and a reload", async ({ page }) => {
  await openPage(page);
  await getButton(page, "Lessons").click();
  await page.locator("#lesson-list a").first().click();
  const title = await page.locator("#lesson-title").textContent();
  await getButton(page, "Next lesson").click();
  await expect(page).toHaveURL(/no-route/);
  await page.goBack();
  await expect(page.locator("#lesson-title")).toHaveText(title);
  await page.reload();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
});

test("an algorithm that races itself is labeled with the options that differ", async ({ page }) => {
  await openPage(page, "?gallery=cup&algorithm=astar&versus=astar&versus.diagonals=no-corner-cutting");
  await expect(page.locator(".pane h2")).toHaveText(["A* · diagonals: never", "A* · diagonals: no corner cutting"]);
});

test("on a large maze the open list shows once the tick stops changing", async ({ page }) => {
  await openPage(page, "?generate=cave&width=800&height=800&algorithm=dijkstra&tick=5000");
  const { x, y } = (await callApi(page, "step").then(() => callApi(page, "state"))).at;
  await callApi(page, "step", -1);
  await expect(page.locator(".open-list td").first()).toHaveText(`(${x}, ${y})`);
});
