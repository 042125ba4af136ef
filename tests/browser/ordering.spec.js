// Calls take effect in order, and no view outlives the state that it describes.

import { openEditor } from "./editor.js";
import { callApi, dragThroughTiles, expect, getButton, getMazeRows, openPage, test } from "./page.js";

const SHORT = "#####\n#S.E#\n#####";
const LONG = "#######\n#S...E#\n#######";

test("calls that are not awaited take effect in order", async ({ page }) => {
  await openPage(page);
  const results = await page.evaluate(async ([short, long]) => {
    const { clew } = window;
    await Promise.all([clew.open(new File([long], "a.txt")), clew.open(short)]);
    const { width } = clew.maze();
    await Promise.all([clew.open(new File([long], "a.txt")), clew.seek(Infinity)]);
    const { tick } = clew.state();
    await Promise.all([clew.configure({ generate: "prim", width: 801, algorithm: "astar" }), clew.configure({ algorithm: "bfs" })]);
    return [width, tick, new URL(clew.link()).search];
  }, [SHORT, LONG]);
  expect(results).toEqual([5, 4, "?generate=prim&width=801&algorithm=bfs"]);
});

test("a picture that arrives late does not replace a later choice", async ({ page }) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route("**/sketch.jpg", (route) => released.then(() => route.continue()));
  await openPage(page);
  await getButton(page, "Mazes").click();
  for (const name of ["Pen and paper", "The cup"]) await page.getByRole("button", { name }).click();
  await expect(page.locator("#maze-title")).toHaveText("The cup");
  release();
  // This scan starts after the dropped one would have, and takes as long.
  const otherTab = await page.context().newPage();
  await openPage(otherTab, "?gallery=sketch");
  await page.bringToFront();
  await expect(page.locator("#maze-title")).toHaveText("The cup");
});

for (const file of ["start-worker.js", "worker.js", "worker_bg.wasm"]) {
  test(`a 503 for ${file} is an error, and the next call tries again`, { tag: "@chromium" }, async ({ page, context }) => {
    await context.route(`**/${file}`, (route) => route.fulfill({ status: 503 }));
    await openPage(page);
    await expect(callApi(page, "open", SHORT)).rejects.toThrow("could not be loaded");
    await context.unrouteAll();
    expect((await callApi(page, "open", SHORT)).width).toBe(5);
  });
}

test("the trace table shows the run of an order that was typed just before", async ({ page }) => {
  await openPage(page, "?gallery=cup&algorithm=bfs");
  await page.getByText("Options", { exact: true }).click();
  await page.getByLabel("Neighbour order").fill("wsen");
  await getButton(page, "Trace table").click();
  await expect(page.locator("#trace-table tbody tr")).toHaveCount(100);
  await callApi(page, "seek", 2);
  const { at } = await callApi(page, "state");
  await expect(page.locator("#trace-table tbody tr").nth(1).locator("td").first()).toHaveText(`(${at.x}, ${at.y})`);
  expect(await callApi(page, "link")).toContain("order=wsen");
});

test("Share follows a script's change, and Back closes it", async ({ page }) => {
  await openPage(page, "?gallery=cup");
  await getButton(page, "Share").click();
  await callApi(page, "configure", { gallery: "mud" });
  await expect(page.locator("#share-link")).toHaveValue(/gallery=mud/);
  await page.goBack();
  await expect(page.locator("dialog[open]")).toHaveCount(0);
  await expect(page.locator("#maze-title")).toHaveText("The cup");
});

test("an error and a lesson's card end with the next change", async ({ page }) => {
  await openPage(page, "?gallery=mud&algorithm=bfs&versus=dijkstra");
  await page.getByText("Options", { exact: true }).first().click();
  await page.getByLabel("Neighbour order").first().fill("nnnn");
  await page.keyboard.press("Enter");
  await expect(page.locator("#error, #lesson").filter({ visible: true })).toHaveCount(2);
  await expect(page.getByLabel("Neighbour order").first()).toHaveValue("nesw");
  await page.getByLabel("Algorithm").selectOption("dfs");
  await expect(page.locator("#error, #lesson").filter({ visible: true })).toHaveCount(0);
});

test("Ctrl+Z works on a Cyrillic layout, and goes by the letter on a German one", async ({ page }) => {
  await openEditor(page);
  const press = (key, code) => page.locator("body").dispatchEvent("keydown", { key, code, ctrlKey: true, bubbles: true });
  await dragThroughTiles(page, [3, 2]);
  await press("я", "KeyZ");
  expect((await getMazeRows(page))[2]).toBe("........");
  await press("y", "KeyZ");
  expect((await getMazeRows(page))[2]).toBe("...*....");
});

test("after a click in an embed, the scroll keys still scroll its host", { tag: "@chromium" }, async ({ page, baseURL }) => {
  const body = `<!doctype html><iframe src="./?gallery=cup&embed=1" width="700" height="560"></iframe><div style="height: 9000px"></div>`;
  await page.route(`${baseURL}host.html`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("host.html");
  await page.waitForFunction(() => frames[0].clew);
  await page.frameLocator("iframe").locator(".pane canvas").click();
  for (const key of ["ArrowDown", "PageDown", "End"]) {
    const before = await page.evaluate(() => new Promise((resolve) => setTimeout(() => resolve(scrollY), 400)));
    await page.keyboard.press(key);
    await page.waitForFunction((previous) => scrollY > previous, before);
  }
  await page.keyboard.press("ArrowRight");
  expect(await page.evaluate(() => frames[0].clew.state().tick)).toBe(1);
});
