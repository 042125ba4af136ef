// Helpers for tests that draw mazes and use My mazes.

import { callApi, createMazeLink, expect, getButton, openPage, replaceText } from "./page.js";

export const EMPTY_MAZE = { start: { x: 0, y: 0 }, end: { x: 7, y: 4 }, map: Array(5).fill("........") };
export const selectTool = (page, name) => page.getByRole("radio", { name, exact: true }).check();

export async function openEditor(page, link = createMazeLink(EMPTY_MAZE, "&algorithm=astar")) {
  await openPage(page, link);
  await getButton(page, "Draw").click();
}

export async function openSavedMazeTitles(page) {
  await getButton(page, "Mazes").click();
  await page.getByRole("radio", { name: "My mazes" }).check();
  return page.locator("#catalog .catalog-open:enabled strong");
}

/** Fills the open "Name and size" dialog. */
export async function fillSizeForm(page, name, side) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  for (const field of ["width", "height"]) await replaceText(page.locator(`#size-form [name=${field}]`), String(side));
}

/** Creates a blank maze with the toolbar, which must be open. */
export async function createBlankMaze(page, name, side) {
  await getButton(page, "New or resize…").click();
  await fillSizeForm(page, name, side);
  await getButton(page, "New blank maze").click();
  await expect(page.locator("#maze-title")).toHaveText(name);
}

/** Returns the open maze's title and a SHA-256 of its JSON, which may be too large to transfer. */
export const getMazeDigest = (page) =>
  page.evaluate(async () => {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(window.clew.maze())));
    await new Promise(requestAnimationFrame);
    return [document.getElementById("maze-title").textContent, new Uint8Array(digest).toHex()];
  });

export const countWalls = async (page) => (await callApi(page, "maze")).map.split("*").length - 1;
