// Exports at the sizes where they could lose detail.

import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { callApi, expect, getButton, openBytes, openPage, test } from "./page.js";

async function exportPng(page) {
  await getButton(page, "Share").click();
  await page.getByLabel("With the run").uncheck();
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, "PNG").click()]);
  return PNG.sync.read(readFileSync(await download.path()));
}

const isDark = ({ data, width }, x, y) => data[4 * (y * width + x) + 1] < 90;

test("a PNG of a maze 9,001 tiles wide has a pixel for every tile", async ({ page }) => {
  await openPage(page, "?generate=sidewinder&width=9001&height=41&algorithm=astar");
  const [{ map, width, height }, png] = [await callApi(page, "maze"), await exportPng(page)];
  const margin = (png.width - width) / 2;
  expect([Number.isInteger(margin), png.height]).toEqual([true, height + 2 * margin]);
  // The endpoints' markers are at the left and right edges.
  const differing = [...map].filter((tile, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    return x > 2 && x < width - 3 && (tile === "*") !== isDark(png, margin + x, margin + y);
  });
  expect(differing).toHaveLength(0);
});

test("a picture with a pixel for each tile is saved at its own resolution", async ({ page }) => {
  await openPage(page, "?generate=kruskal&width=101&height=61");
  const [{ map }, image] = [await callApi(page, "maze"), new PNG({ width: 101, height: 61 })];
  image.data = Buffer.from([...map].flatMap((tile) => (tile === "*" ? [0, 0, 0, 255] : [255, 255, 255, 255])));
  await openBytes(page, PNG.sync.write(image));
  const { width, height } = await exportPng(page);
  expect([width, height]).toEqual([101, 61]);
});

test("thin walls survive a JSON file", async ({ page }) => {
  await openPage(page, "?gallery=micromouse");
  const expected = await callApi(page, "toPage", 3, 3);
  await getButton(page, "Share").click();
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, "JSON").click()]);
  await openPage(page);
  await openBytes(page, readFileSync(await download.path()));
  expect(await callApi(page, "toPage", 3, 3)).toEqual(expected);
  expect(await callApi(page, "link")).toContain("thin=1");
});

test("a link that Firefox could not open is refused", async ({ page }) => {
  await openPage(page, "?generate=obstacles&width=3101&height=3101&algorithm=astar");
  await page.evaluate(() => window.clew.open(window.clew.maze()));
  await getButton(page, "Share").click();
  await expect(page.locator("#share-status")).toContainText(/too large for a link: 1,\d{3},\d{3} characters/);
});
