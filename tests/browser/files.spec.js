import { readFileSync } from "node:fs";
import { SMALL_MAZE, callApi, createMazeLink, expect, getButton, getCorpusPath, getMazeRows, openBytes, openPage, test } from "./page.js";

const MAZE_TEXT = "#S###\n#   #\n###E#\n";
const EXPECTED_ROWS = ["*.***", "*...*", "***.*"];

async function downloadFile(page, buttonName) {
  const [file] = await Promise.all([page.waitForEvent("download"), getButton(page, buttonName).click()]);
  return readFileSync(await file.path());
}

test("a file opens by picker, by drop and by paste, in any common encoding", async ({ page }) => {
  await openPage(page);
  await page.locator("#file-input").setInputFiles({ name: "<i>maze.png", mimeType: "image/png", buffer: Buffer.from(`\ufeff${MAZE_TEXT.replaceAll("\n", "\r\n")}`, "utf16le") });
  await expect(page.locator("#maze-title")).toHaveText("<i>maze.png");
  expect(await getMazeRows(page)).toEqual(EXPECTED_ROWS);
  for (const [eventType, title] of [["drop", "dropped.txt"], ["paste", "Pasted maze"]]) {
    await page.evaluate(([type, text]) => {
      const data = new DataTransfer();
      if (type === "drop") data.items.add(new File([text], "dropped.txt"));
      else data.setData("text/plain", text);
      document.body.dispatchEvent(Object.defineProperties(new Event(type, { bubbles: true }), { dataTransfer: { value: data }, clipboardData: { value: data } }));
    }, [eventType, MAZE_TEXT]);
    await expect(page.locator("#maze-title")).toHaveText(title);
  }
});

test("a guessed symbol gives a warning, and one click changes its role", async ({ page }) => {
  await openPage(page);
  const { notes } = await callApi(page, "open", "0,0,1,0\n1,0,1,0\n1,0,0,0\n1,1,1,0");
  expect(notes.length).toBeGreaterThan(0);
  expect((await getMazeRows(page))[0]).toBe("..*.");
  await getButton(page, "Change…").click();
  await page.getByRole("group", { name: "0", exact: true }).getByRole("button", { name: "Wall" }).click();
  await expect.poll(async () => (await getMazeRows(page))[0]).toBe("**.*");
});

test("every text maze in the corpus has the expected start and cost", async ({ page }) => {
  await openPage(page, "?algorithm=astar&play=0");
  for (const { file, start, shortest } of JSON.parse(readFileSync(getCorpusPath("text", "expected.json")))) {
    const opened = await openBytes(page, readFileSync(getCorpusPath("text", file)));
    expect([file, opened.start, (await callApi(page, "solve")).cost]).toEqual([file, start, shortest]);
  }
});

test("a scenario lists its entries with the published lengths", async ({ page }) => {
  await openPage(page);
  await page.locator("#file-input").setInputFiles([getCorpusPath("movingai", "den520d.map.scen"), getCorpusPath("movingai", "den520d.map")]);
  await getButton(page, "Later").click();
  await expect(page.locator("#scenario-rows tr", { hasText: "agrees" })).toHaveCount(50);
  const publishedCost = await page.locator("#scenario-rows tr").nth(9).locator("td").nth(2).textContent();
  await getButton(page, "60").click();
  await expect(page.locator(".outcome")).toContainText(`Cost ${publishedCost},`);
  await expect(openBytes(page, readFileSync(getCorpusPath("movingai", "oth999d.map.scen")))).rejects.toThrow("49 × 32");
});

test("every export format round-trips", async ({ page }) => {
  await openPage(page, "?gallery=micromouse&algorithm=astar&tick=end");
  const [{ map }, route] = [await callApi(page, "maze"), await callApi(page, "route")];
  await getButton(page, "Share").click();
  expect(await page.locator("#share-link").inputValue()).toBe(await callApi(page, "link"));
  const csv = String(await downloadFile(page, "The route as CSV")).trim().split("\r\n");
  expect(csv.slice(1).flatMap((line) => line.split(",").slice(1, 3).map(Number))).toEqual(route);
  await page.getByLabel("With the run").uncheck();
  const files = [];
  for (const name of ["JSON", "Text", "Micromouse", "Moving AI", "PNG", "SVG"]) files.push([name, await downloadFile(page, name)]);
  for (const [name, bytes] of files) {
    await callApi(page, "open", SMALL_MAZE);
    await openBytes(page, bytes);
    // Scanning a thin-walled maze adds a post at every lattice point, including the center of the goal.
    const expected = ["PNG", "SVG"].includes(name) ? [...map].with(16 * 33 + 16, "*").join("") : map;
    expect([name, (await callApi(page, "maze")).map]).toEqual([name, expected]);
  }
});

test("a file's name is escaped in an SVG and on the print page", { tag: "@chromium" }, async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE));
  const name = "</title><script>alert(1)</script>&.txt";
  await openBytes(page, MAZE_TEXT, name);
  await getButton(page, "Share").click();
  const parsed = await page.evaluate((svg) => {
    const file = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [file.querySelector("title").textContent, file.querySelectorAll("script, parsererror").length];
  }, String(await downloadFile(page, "SVG")));
  expect(parsed).toEqual([name, 0]);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("#print-page svg")).toBeVisible();
  await expect(page.locator("#print-page h2")).toHaveText(name);
  await expect(page.locator("main")).toBeHidden();
});

test("with two files, a scenario is detected by content, and a second maze is an error", async ({ page }) => {
  await openPage(page);
  const selectFiles = (...texts) => page.locator("#file-input").setInputFiles(texts.map((text, index) => ({ name: `${index}.txt`, mimeType: "text/plain", buffer: Buffer.from(text) })));
  await selectFiles(MAZE_TEXT, MAZE_TEXT);
  await expect(page.getByRole("alert")).toContainText("one maze at a time");
  await selectFiles("version 1\n0\tm.map\t3\t2\t0\t0\t2\t0\t4\n", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
  await expect(page.locator("#scenario-rows tr", { hasText: "agrees" })).toHaveCount(1);
});

test("a file's name persists across a reload", async ({ page }) => {
  await openPage(page);
  await openBytes(page, MAZE_TEXT, "homework.txt");
  await page.reload();
  await expect(page.locator("#maze-title")).toHaveText("homework.txt");
});
