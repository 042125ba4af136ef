import { SMALL_MAZE, callApi, createMazeLink, expect, openPage, test } from "./page.js";

test("open, step, tile, route and solve agree", async ({ page }) => {
  await openPage(page, "?algorithm=astar&play=0");
  expect(await callApi(page, "open", SMALL_MAZE)).toEqual({ width: 7, height: 5, start: SMALL_MAZE.start, end: SMALL_MAZE.end, notes: [] });
  expect(await callApi(page, "state")).toEqual({ tick: 0, status: "running", at: null, explored: 0, cost: null, shortest: null, says: "Only the start, (1, 0), is open." });
  await callApi(page, "step", 2);
  expect(await callApi(page, "tile", 2, 1)).toMatchObject({ wall: false, cost: 1, marks: 0, set: "open", g: 2, h: 6, f: 8 });
  expect(await callApi(page, "tile", -1, 0)).toMatchObject({ wall: true, set: null, g: null });
  expect(await callApi(page, "route")).toEqual([]);
  const solution = await page.evaluate(async () => {
    const { route, ...rest } = await window.clew.solve({ algorithm: "bfs", end: { x: 1, y: 3 } });
    return { ...rest, route: [...route] };
  });
  expect(solution).toEqual({ status: "found", ticks: 6, explored: 6, cost: 3, route: [1, 0, 1, 1, 1, 2, 1, 3] });
  expect((await callApi(page, "state")).tick).toBe(2);
  await callApi(page, "step", 1000);
  await callApi(page, "step", -1);
  await callApi(page, "step");
  expect(await callApi(page, "state")).toMatchObject({ status: "found", cost: 8, shortest: 8 });
  expect(await callApi(page, "route")).toHaveLength(18);
});

test("a display parameter keeps the tick, and a run parameter resets it to 0", async ({ page }) => {
  await openPage(page, "?gallery=garden&tick=40");
  await callApi(page, "configure", { labels: "order", speed: 5, view: "underground" });
  expect((await callApi(page, "state")).tick).toBe(40);
  await callApi(page, "configure", { heading: "north" });
  expect((await callApi(page, "state")).tick).toBe(0);
});

test("a call that fails changes nothing", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE, "&tick=3"));
  const expectedLink = await callApi(page, "link");
  for (const [name, value, message] of [
    ["configure", { algorithm: "astar", weight: 101 }, "from 0 to 100"],
    ["configure", { generate: "terrain", algorithm: "jps" }, "uniform costs"],
    ["configure", { algorithm: "bfs", start: { x: 0, y: 0 } }, "start (0, 0) is a wall"],
    ["configure", { colour: "red" }, "no parameter called “colour”"],
    ["open", "Dear reader, this is no maze.", ""],
    ["open", 7, "open takes"],
    ["seek", "soon", "a whole number"],
    ["state", 1, "no race"],
    ["solve", { gallery: "cup" }, "the open maze"],
  ]) {
    await expect(callApi(page, name, value)).rejects.toThrow(message);
    expect(await callApi(page, "link")).toBe(expectedLink);
  }
});

test("a new maze that the algorithm does not support switches to A*, with a warning", async ({ page }) => {
  await openPage(page, "?gallery=rocks&algorithm=jps");
  await callApi(page, "configure", { gallery: "mud" });
  await expect(page.getByLabel("Algorithm")).toHaveValue("astar");
  await expect(page.locator("#notice-text")).toContainText("Switched to A*");
  await expect(page.locator(".solver-unavailable")).toContainText("needs uniform costs");
});

test("a long job shows progress and can be cancelled", async ({ page }) => {
  await openPage(page, "?gallery=cup");
  const pendingError = callApi(page, "configure", { generate: "wilson", width: 8191, height: 8191 }).catch(String);
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await pendingError).toContain("cancelled");
  await expect(page.locator("#progress")).toBeHidden();
  await expect(page.locator("#maze-title")).toHaveText("The cup");
});

test("opening large mazes repeatedly does not grow memory", async ({ page }) => {
  await openPage(page);
  const generateMazes = (startSeed, endSeed) =>
    page.evaluate(async ([first, last]) => {
      for (let seed = first; seed < last; seed++) {
        await window.clew.configure({ generate: "sidewinder", width: 1001 + 2 * (seed % 3), height: 1001, seed, algorithm: seed % 2 ? "dijkstra" : "tremaux", tick: "end" });
      }
      return window.clew.memory();
    }, [startSeed, endSeed]);
  const baselineBytes = await generateMazes(0, 12);
  expect(await generateMazes(12, 50)).toBeLessThan(baselineBytes * 1.15);
});

test("concurrent solves share one buffer, and each keeps its own maze and outcome", async ({ page }) => {
  await openPage(page, "?generate=sidewinder&width=3001&height=3001&algorithm=astar&tick=end");
  const { cost, bytesBefore, bytesAfter, outcomes } = await page.evaluate(async () => {
    const { clew } = window;
    const [{ cost: expectedCost }, initialBytes] = [await clew.solve(), clew.memory()];
    const calls = Array.from({ length: 12 }, (_, index) => clew.solve({ algorithm: index === 3 ? "none" : "dijkstra" }));
    void clew.open("#####\n#S.E#\n#####");
    const results = await Promise.allSettled([...calls, clew.solve()]);
    return { cost: expectedCost, bytesBefore: initialBytes, bytesAfter: clew.memory(), outcomes: results.map(({ value }) => value?.cost ?? "rejected") };
  });
  expect(outcomes).toEqual([cost, cost, cost, "rejected", ...Array(8).fill(cost), 2]);
  expect(bytesAfter - bytesBefore).toBeLessThan(4 * 3001 ** 2);
});
