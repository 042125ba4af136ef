// Keyboard shortcuts keep working after a control has been clicked.

import { callApi, createMazeLink, expect, getButton, getMazeRows, openPage, test } from "./page.js";

test("Space pauses after a maze is selected, and does not end a race", async ({ page }) => {
  await openPage(page);
  await getButton(page, "Mazes").click();
  await page.locator(".gallery-card", { hasText: "Classic" }).click();
  await expect(getButton(page, "Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(getButton(page, "Play")).toBeVisible();
  await getButton(page, "Race").click();
  await page.keyboard.press("Space");
  await expect(getButton(page, "Pause")).toBeVisible();
  await expect(page.locator(".pane")).toHaveCount(2);
});

test("a button that was reached by keyboard keeps the focus", async ({ page }) => {
  await openPage(page);
  await getButton(page, "Step").focus();
  for (let press = 0; press < 3; press++) await page.keyboard.press("Enter");
  expect((await callApi(page, "state")).tick).toBe(3);
});

test("Page Down advances after a click on the timeline", async ({ page }) => {
  await openPage(page, "?gallery=classic");
  await page.getByLabel("Timeline").click();
  const { tick } = await callApi(page, "state");
  await page.keyboard.press("PageDown");
  expect((await callApi(page, "state")).tick).toBeGreaterThan(tick);
});

test("Shift and an arrow key move the focus from the tools to the maze", async ({ page }) => {
  await openPage(page, createMazeLink({ start: { x: 0, y: 0 }, end: { x: 2, y: 2 }, map: ["...", "...", "..."] }));
  await getButton(page, "Draw").focus();
  for (const key of ["Enter", "Shift+ArrowDown", "Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  expect((await getMazeRows(page)).join("")).toMatch(/^\.*\*\.*$/);
});
