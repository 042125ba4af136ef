import { readFileSync } from "node:fs";
import { callApi, dragThroughTiles, expect, getButton, getCorpusPath, openBytes, openPage, test } from "./page.js";

/** Renders the open maze with 12 pixels per tile and a 30-pixel margin, and returns the bytes of an image of MIME type `type`. */
async function renderImage(page, type, [wall, floor] = ["black", "white"]) {
  const bytes = await page.evaluate(async ([mimeType, foreground, background]) => {
    const { width, height, map } = window.clew.maze();
    const canvas = new OffscreenCanvas(width * 12 + 60, height * 12 + 60);
    const context = canvas.getContext("2d");
    context.fillStyle = background;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = foreground;
    [...map].forEach((tile, index) => tile === "*" && context.fillRect(30 + (index % width) * 12, 30 + Math.floor(index / width) * 12, 12, 12));
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: mimeType })).arrayBuffer())];
  }, [type, wall, floor]);
  return Buffer.from(bytes);
}

const selectFile = (page, buffer) => page.locator("#file-input").setInputFiles({ name: "maze.txt", mimeType: "text/plain", buffer });

for (const [type, colors] of [["image/png", ["black", "transparent"]], ["image/jpeg"], ["image/webp", ["white", "navy"]]]) {
  test(`a maze is scanned from ${type}`, async ({ page }) => {
    await openPage(page, "?generate=kruskal&width=31&height=21&algorithm=astar");
    const maze = await callApi(page, "maze");
    await openBytes(page, await renderImage(page, type, colors));
    expect((await callApi(page, "maze")).map).toBe(maze.map);
    const center = await callApi(page, "toPicture", 5, 3);
    expect(Math.hypot(center.x - 96, center.y - 72)).toBeLessThan(2);
    expect(await callApi(page, "fromPicture", 97, 70)).toEqual({ x: 5, y: 3 });
  });
}

test("the EXIF orientation is applied", async ({ page }) => {
  await openPage(page, "?generate=kruskal&width=31&height=21");
  const jpeg = await renderImage(page, "image/jpeg");
  const exifRotate90 = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
  const opened = await openBytes(page, Buffer.concat([jpeg.subarray(0, 2), exifRotate90, jpeg.subarray(2)]));
  expect([opened.width, opened.height]).toEqual([21, 31]);
});

const getSizeLabel = (page) => page.locator("#maze-size");
const UNCROPPED_SIZE = "31 × 21 tiles · 15 × 10 cells";

async function openScanReview(page) {
  await openPage(page, "?generate=kruskal&width=31&height=21&algorithm=astar");
  const [{ map }, image] = [await callApi(page, "maze"), await renderImage(page, "image/jpeg")];
  await selectFile(page, image);
  await expect(page.locator(".legend")).toContainText("Read as wall");
  return { map, image };
}

/** Drags the crop handle at the right end of `row` to the left by `tileCount` tiles. */
async function dragHandle(page, row, tileCount) {
  const [center, next] = [await callApi(page, "toPage", 30, row), await callApi(page, "toPage", 29, row)];
  const tileSize = center.x - next.x;
  const [x, y] = [center.x + tileSize / 2 + 12, center.y + (tileSize / 2 + 12) * (row ? 1 : -1)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - tileCount * tileSize, y);
  await page.mouse.up();
}

test("the scan result is shown first, and can be corrected", async ({ page }) => {
  const { map } = await openScanReview(page);
  await expect(page.locator("#scan-warnings")).toContainText("The start is the opening at the top.");
  await dragThroughTiles(page, [29, 20], [15, 11]);
  await page.getByLabel("Invert").check();
  await expect.poll(async () => (await callApi(page, "maze")).map).not.toBe(map);
  await page.getByLabel("Invert").uncheck();
  await page.getByLabel("Threshold").fill("0.6");
  await expect.poll(() => callApi(page, "maze")).toMatchObject({ map, end: { x: 15, y: 11 } });
  await expect(page.locator("#progress")).toBeHidden();
  await getButton(page, "Solve it").click();
  await expect(page.locator(".legend")).not.toContainText("Read as wall");
});

test("corners crop, by pointer or by key, and undo reverts the crop", async ({ page }) => {
  await openScanReview(page);
  await dragHandle(page, 0, 10);
  await expect(getSizeLabel(page)).not.toHaveText(UNCROPPED_SIZE);
  await getButton(page, "Undo").click();
  await expect(getSizeLabel(page)).toHaveText(UNCROPPED_SIZE);
  await expect(page.locator(".legend")).toContainText("Read as wall");
  for (const corner of ["Top right", "Bottom right"]) {
    await getButton(page, corner).focus();
    for (let press = 0; press < 28; press++) await page.keyboard.press("ArrowLeft");
  }
  // The maze's right edge was at 402 of the picture's 432 pixels, and each press is a hundredth of those.
  const getRightEdge = async () => (await callApi(page, "toPicture", (await callApi(page, "maze")).width - 1, 1)).x;
  await expect.poll(async () => Math.abs((await getRightEdge()) - (402 - 28 * 4.32))).toBeLessThan(12);
});

test("clicking a corner without dragging preserves edits", async ({ page }) => {
  const { map } = await openScanReview(page);
  await page.getByRole("radio", { name: "Wall", exact: true }).check();
  await dragThroughTiles(page, [15, 11]);
  const editedMap = (await callApi(page, "maze")).map;
  await page.getByRole("radio", { name: "Move" }).check();
  await dragHandle(page, 0, 0);
  await expect(page.locator("#progress")).toBeHidden();
  expect(editedMap).not.toBe(map);
  expect((await callApi(page, "maze")).map).toBe(editedMap);
});

test("a second picture shows its route too, and opening a maze cancels a scan in progress", async ({ page }) => {
  const { image } = await openScanReview(page);
  await page.locator("#file-input").setInputFiles({ name: "again", mimeType: "image/jpeg", buffer: image });
  await expect(page.locator("#maze-title")).toHaveText("again");
  await expect(page.locator(".outcome")).toContainText("Route found");
  await page.evaluate(async (bytes) => {
    const scan = window.clew.open(new Blob([Uint8Array.from(bytes)]));
    await Promise.all([scan, window.clew.configure({ gallery: "cup" })]);
  }, [...image]);
  await expect(page.locator("#progress")).toBeHidden();
  await expect(page.locator("#maze-title")).toHaveText("The cup");
});

test("a picture without a maze shows an error, and the open maze is unchanged", async ({ page }) => {
  await openPage(page, "?gallery=cup");
  await selectFile(page, await renderImage(page, "image/png", ["white", "white"]));
  await expect(page.getByRole("alert")).toContainText("No maze was found");
  await expect(page.locator("#maze-title")).toHaveText("The cup");
});

test("a picture over the size limit is rejected before it is decoded", async ({ page }) => {
  await openPage(page);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="10001" height="10000"/>';
  await expect(openBytes(page, svg)).rejects.toThrow("100 megapixels");
});

test("the gallery's picture is solved, and saved at its own resolution", async ({ page }) => {
  await openPage(page, "?gallery=sketch&algorithm=astar&tick=end");
  expect((await callApi(page, "state")).status).toBe("found");
  expect(await callApi(page, "link")).toContain("gallery=sketch");
  await getButton(page, "Share").click();
  const [file] = await Promise.all([page.waitForEvent("download"), getButton(page, "PNG").click()]);
  const png = readFileSync(await file.path());
  const size = await page.evaluate(async () => {
    const { width, height } = await createImageBitmap(await (await fetch("gallery/sketch.jpg")).blob());
    return [width, height];
  });
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(size);
});

test("the corpus's pictures have their labelled lengths, as the browser decodes them", async ({ page }) => {
  test.slow();
  await openPage(page, "?algorithm=astar&play=0");
  for (const { file, entrance, exit, shortest } of JSON.parse(readFileSync(getCorpusPath("pictures", "expected.json")))) {
    await openBytes(page, readFileSync(getCorpusPath("pictures", file)));
    const [start, end] = [await callApi(page, "fromPicture", entrance.x, entrance.y), await callApi(page, "fromPicture", exit.x, exit.y)];
    const { status, cost } = await callApi(page, "solve", { start, end });
    expect.soft(status, file).toBe("found");
    // Stepping out through an opening adds a move at each end.
    if (shortest) expect.soft([0, 1, 2], `${file} costs ${cost}`).toContain(cost - shortest);
  }
});
