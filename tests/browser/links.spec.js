import { readFileSync } from "node:fs";
import { SMALL_MAZE, callApi, createMazeLink, expect, getButton, getCorpusPath, getMazeRows, openPage, test, waitUntilReady } from "./page.js";

const MAZE_FIELDS = "start:{x:1,y:0},end:{x:3,y:0},width:5,height:3";

for (const [variant, link] of Object.entries({
  "raw": `?maze={${MAZE_FIELDS},map:"*.*.**...******"}`,
  "with #, & and + in the map": `?maze={${MAZE_FIELDS},map:'*#*&**+#&******'}&algorithm=astar`,
  "with a stray %": `?maze={${MAZE_FIELDS},map:"*%*%**%z%******"}`,
  "with rows joined by spaces": `?maze={${MAZE_FIELDS},map:"*.*.*   *...*   *****"}`,
  "form-encoded": `?${new URLSearchParams({ maze: `{ ${MAZE_FIELDS}, map: "* * **   ******" }` })}`,
  "in the fragment": `#maze={${MAZE_FIELDS},map:"*.*.**...******"}`,
  "encoded twice": `?maze=${encodeURIComponent(encodeURIComponent(`{${MAZE_FIELDS},map:"*.*.**...******"}`))}`,
  "with tracking parameters": `?utm_source=mail&maze={${MAZE_FIELDS},map:"*.*.**...******"}&fbclid=x`,
})) {
  test(`a link opens ${variant}`, async ({ page }) => {
    await openPage(page, link);
    expect(await getMazeRows(page)).toEqual(["*.*.*", "*...*", "*****"]);
    await expect(getButton(page, "Play")).toBeVisible();
    await expect(page.getByRole("alert")).toBeHidden();
  });
}

test("the original demo's mazes have the expected tick counts", async ({ page }) => {
  await openPage(page);
  for (const { file, tremaux_ticks: tick, shortest, error } of JSON.parse(readFileSync(getCorpusPath("demo", "expected.json")))) {
    const pendingOpen = callApi(page, "open", `http://old.example/maze/?maze=${readFileSync(getCorpusPath("demo", file))}`);
    if (error) {
      await expect(pendingOpen).rejects.toThrow("is a wall");
    } else {
      await pendingOpen;
      await page.evaluate(() => window.clew.seek(Infinity));
      expect(await callApi(page, "state")).toMatchObject({ status: "found", tick, shortest });
    }
  }
});

for (const [link, message] of [
  [createMazeLink({ ...SMALL_MAZE, start: { x: 4, y: 0 } }), "start (4, 0) is a wall"],
  ["?gallery=island&algorithm=<img src=x>", "algorithm cannot be “<img src=x>”. Use tremaux, tremaux-passages,"],
  ["?gallery=mud&algorithm=jps", "needs uniform costs"],
  ["?gallery=cup&algorithm=astar&view=underground", "Only a walker"],
  ["?generate=prim&width=8193&height=8193", "the limit is 67,108,864"],
  ["?generate=cave&width=65536&height=5", "the limit is 65,535"],
  [`?maze=${"[".repeat(40)}`, ""],
  ["?packed=nonsense", ""],
]) {
  test(`an invalid link shows its error: ${link.slice(0, 50)}`, async ({ page }) => {
    await openPage(page, link);
    await expect(page.getByRole("alert")).toBeVisible();
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.locator("#maze-title")).toHaveText("Hedge garden");
  });
}

test("invalid pasted text preserves the text and the open maze", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE));
  await getButton(page, "Mazes").click();
  await page.getByRole("radio", { name: "Open" }).check();
  const textArea = page.getByLabel("Or paste a maze or a link");
  await textArea.fill('{"start": {"x": 1,, }');
  await getButton(page, "Open").click();
  await expect(page.getByRole("alert")).toContainText("column");
  await expect(textArea).toHaveValue('{"start": {"x": 1,, }');
  expect(await getMazeRows(page)).toEqual(SMALL_MAZE.map);
  await textArea.fill("https://elsewhere.example/?gallery=cup&algorithm=greedy");
  await getButton(page, "Open").click();
  await expect(page.locator("#maze-title")).toHaveText("The cup");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("the URL tracks the state, survives a reload, and adds a history entry only for a new maze", async ({ page, baseURL }) => {
  await openPage(page, "?gallery=cup");
  await page.getByLabel("Algorithm").selectOption("dijkstra");
  await expect(page).toHaveURL(`${baseURL}?gallery=cup&algorithm=dijkstra`);
  await callApi(page, "configure", { generate: "prim", width: 21, seed: 7 });
  await callApi(page, "seek", 30);
  await expect(page).toHaveURL(`${baseURL}?generate=prim&width=21&seed=7&algorithm=dijkstra`);
  const maze = await callApi(page, "maze");
  await page.reload();
  await waitUntilReady(page);
  expect(await callApi(page, "maze")).toEqual(maze);
  await page.goBack();
  await expect(page.locator("#maze-title")).toHaveText("The cup");
  await expect(page.getByLabel("Algorithm")).toHaveValue("dijkstra");
});

test("a link reopens the maze, every option and the tick", async ({ page }) => {
  await openPage(page, createMazeLink({ ...SMALL_MAZE, costs: ["1111111", "1151111", "1111111", "1111111", "1111111"] }));
  const options = { algorithm: "astar", diagonals: "always", weight: 1.5, order: "wsen", ties: "oldest", versus: "greedy", "versus.heuristic": "euclidean", labels: "order" };
  await callApi(page, "configure", { ...options, tick: 3 });
  const getSnapshot = async () => [await callApi(page, "maze"), await callApi(page, "state"), await callApi(page, "state", 1), await callApi(page, "link")];
  const expected = await getSnapshot();
  expect(expected[3]).toContain("?maze=");
  await page.goto("about:blank");
  await page.goto(expected[3]);
  await waitUntilReady(page);
  expect(await getSnapshot()).toEqual(expected);
});

test("a large maze is packed into the fragment", async ({ page, baseURL }) => {
  await openPage(page, "?generate=wilson&width=501&height=501");
  const maze = await callApi(page, "maze");
  await callApi(page, "open", maze);
  const link = await callApi(page, "link");
  expect(link.startsWith(`${baseURL}#packed=`)).toBe(true);
  expect(link.length).toBeLessThan(40_000);
  await page.reload();
  await waitUntilReady(page);
  expect(await callApi(page, "maze")).toEqual(maze);
});

test("a pasted link reproduces its run, regardless of the current options", async ({ page }) => {
  await openPage(page, "?gallery=rocks&tick=30");
  const [link, state] = [await callApi(page, "link"), await callApi(page, "state")];
  await openPage(page, "?gallery=cup&algorithm=bfs&diagonals=always&versus=dfs");
  await getButton(page, "Mazes").click();
  await page.getByRole("radio", { name: "Open" }).check();
  await page.locator("#paste-input").fill(link);
  await getButton(page, "Open").click();
  await expect.poll(() => callApi(page, "link")).toBe(link);
  expect(await callApi(page, "state")).toEqual(state);
});
