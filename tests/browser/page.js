// Fixtures and helpers for the browser tests. Every test fails on an uncaught error or a cross-origin request.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";

/** @import { Locator, Page } from "@playwright/test" */

export { expect };

export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /panicked|Content.Security.Policy/.test(message.text()) && errors.push(message.text()));
    page.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      if (!url.startsWith(new URL(baseURL).origin) && !url.startsWith("data:")) errors.push(`cross-origin request to ${url}`);
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** The light palette. A `reached` tile is open or marked once, and a `finished` tile is closed or marked twice. */
export const COLORS = { wall: "#2b3545", floor: "#fffdf8", reached: "#ffcf5e", finished: "#a9cdee", route: "#d42a55", fog: "#0c1018" };

/** Has a dead end to the south of (1, 1), and the exit to the east. */
export const SMALL_MAZE = { start: { x: 1, y: 0 }, end: { x: 5, y: 4 }, map: ["*.*****", "*.....*", "*.***.*", "*.***.*", "*****.*"] };

/** @param {Page} page */
export const waitUntilReady = (page) => page.waitForFunction(() => window.clew);

/**
 * Navigates to `link`, and waits for `window.clew`.
 * @param {Page} page
 * @param {string} link relative to the base URL
 */
export async function openPage(page, link = "?play=0") {
  await page.goto(`./${link}`);
  await waitUntilReady(page);
}

/**
 * Returns the query string that opens `maze`.
 * @param {object} maze
 * @param {string} extraParameters each with its leading `&`
 */
export const createMazeLink = (maze, extraParameters = "") => `?maze=${encodeURIComponent(JSON.stringify(maze))}${extraParameters}`;

/**
 * Calls a method of `window.clew`, and returns its result. A `Uint32Array` is converted to an array.
 * @param {Page} page
 * @param {keyof Clew.Api} methodName
 * @param {unknown[]} args
 */
export const callApi = (page, methodName, ...args) =>
  page.evaluate(
    async (request) => {
      const result = await window.clew[request.methodName](...request.args);
      return result instanceof Uint32Array ? [...result] : result;
    },
    { methodName, args },
  );

/**
 * @param {Page} page
 * @param {string} name the exact accessible name
 */
export const getButton = (page, name) => page.getByRole("button", { name, exact: true });

/**
 * Replaces the value of a number field. In Firefox, Playwright's `fill` appends to it.
 * @param {Locator} field
 * @param {string} text
 */
export async function replaceText(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
}

/** @param {Page} page */
export const waitForFrame = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

/**
 * Returns the canvas's color in tile (`x`, `y`) as `#rrggbb`.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @param {{ inset?: number, pane?: number }} options `inset` is the distance left of the center, in tiles; the default avoids glyphs
 */
export async function getTileColor(page, x, y, { inset = 0.36, pane = 0 } = {}) {
  await waitForFrame(page);
  return page.evaluate(
    (tile) => {
      const [center, nextCenter] = [0, 1].map((offset) => window.clew.toPage(tile.x + offset, tile.y, tile.pane));
      const canvas = document.querySelectorAll(".pane canvas")[tile.pane];
      const bounds = canvas.getBoundingClientRect();
      const point = [center.x - (nextCenter.x - center.x) * tile.inset - bounds.left, center.y - bounds.top];
      const [r, g, b] = canvas.getContext("2d").getImageData(...point.map((coordinate) => Math.floor(coordinate * devicePixelRatio)), 1, 1).data;
      return `#${((r << 16) | (g << 8) | b).toString(16).padStart(6, "0")}`;
    },
    { x, y, inset, pane },
  );
}

/**
 * Drags the mouse through the centers of `tiles`, with one move event for each.
 * @param {Page} page
 * @param {[x: number, y: number][]} tiles
 */
export async function dragThroughTiles(page, ...tiles) {
  for (const [index, [x, y]] of tiles.entries()) {
    const point = await callApi(page, "toPage", x, y);
    await page.mouse.move(point.x, point.y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await waitForFrame(page);
}

/**
 * Returns the open maze's map, as one string for each row.
 * @param {Page} page
 */
export async function getMazeRows(page) {
  const { map, width } = await callApi(page, "maze");
  return map.match(new RegExp(`.{${width}}`, "g"));
}

/**
 * Returns a path under `CLEW_CORPUS`. Skips the test if that variable is unset, and fails it if the path is missing.
 * @param {string[]} segments
 */
export function getCorpusPath(...segments) {
  test.skip(!process.env.CLEW_CORPUS, "needs CLEW_CORPUS");
  const path = join(process.env.CLEW_CORPUS, ...segments);
  expect(existsSync(path), path).toBe(true);
  return path;
}

/**
 * Passes `bytes` to `window.clew.open` as a `File`.
 * @param {Page} page
 * @param {Uint8Array | string} bytes
 * @param {string} fileName
 */
export const openBytes = (page, bytes, fileName = "file") =>
  page.evaluate(
    ([base64, name]) => window.clew.open(new File([Uint8Array.fromBase64(base64)], name)),
    [Buffer.from(bytes).toString("base64"), fileName],
  );
