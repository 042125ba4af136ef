import AxeBuilder from "@axe-core/playwright";
import { callApi, createMazeLink, expect, getButton, getMazeRows, openPage, test, waitForFrame } from "./page.js";

const DIALOGS = ["mazes", "lessons", "share", "help", "comparison", "trace", "resize", "new-maze", "symbols", "scenario"];
const SCENARIO = "version 1\n0\tm.map\t4\t4\t0\t0\t3\t3\t6\n";

async function openPageWithAllPanels(page) {
  await openPage(page, "?algorithm=astar&versus=tarry&play=0");
  await callApi(page, "open", "0,0,1,0\n1,0,1,0\n1,0,0,0\n1,1,1,0");
  await callApi(page, "open", SCENARIO);
  await callApi(page, "seek", 3);
  await page.keyboard.press("Shift+ArrowDown");
}

/** Calls `check` with no dialog open, and then for each dialog and each of its tabs. */
async function checkEveryView(page, check) {
  await waitForFrame(page);
  await check("page");
  for (const name of DIALOGS) {
    await page.locator(`#show-${name}`).dispatchEvent("click");
    await waitForFrame(page);
    await check(name);
    for (const tab of await page.locator("dialog[open] .tabs input:not(:checked)").evaluateAll((tabs) => tabs.map(({ value }) => value))) {
      await page.locator(`[name=tab][value=${tab}]`).check();
      await check(tab);
    }
    await page.keyboard.press("Escape");
  }
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe reports no violations in the ${colorScheme} page or its dialogs`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await openPageWithAllPanels(page);
    const check = async (viewName) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), viewName).toEqual([]);
    };
    await checkEveryView(page, check);
    await callApi(page, "configure", { gallery: "sketch", versus: null });
    await getButton(page, "Draw").click();
    await page.locator("#file-input").setInputFiles({ name: "empty", mimeType: "text/plain", buffer: Buffer.from("?") });
    await expect(page.getByRole("alert")).toBeVisible();
    await check("drawing on a picture, with an error");
  });
}

test("the live region announces steps and the result, and nothing during playback", async ({ page }) => {
  await openPage(page, "?gallery=first-steps&speed=20");
  await getButton(page, "Step").click();
  await expect(page.locator("#announcer")).toContainText((await callApi(page, "state")).says);
  await page.evaluate(() => {
    window.announcements = [];
    const announcer = document.getElementById("announcer");
    new MutationObserver(() => window.announcements.push(announcer.textContent)).observe(announcer, { childList: true });
  });
  await getButton(page, "Play").click();
  await expect(page.locator("#announcer")).toContainText("Route found");
  expect(await page.evaluate(() => window.announcements.length)).toBe(1);
});

test("the result is announced while a tile is inspected", async ({ page }) => {
  await openPage(page, "?gallery=cup&algorithm=astar");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(page.locator("#announcer")).toContainText("Ground: floor");
  await page.keyboard.press("End");
  await expect(page.locator("#announcer")).toContainText("Route found");
});

test("an embed shows only the maze and playback, and does not capture the wheel", async ({ page }) => {
  await openPage(page, "?gallery=cup&embed=1");
  for (const selector of [".app-header", "#side-panel"]) await expect(page.locator(selector)).toBeHidden();
  for (const selector of [".legend", ".explanation", "#playback-bar"]) await expect(page.locator(selector)).toBeVisible();
  const isWheelPrevented = (ctrlKey) => page.locator(".pane canvas").evaluate((canvas, hasCtrlKey) => !canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: 50, ctrlKey: hasCtrlKey, bubbles: true, cancelable: true })), ctrlKey);
  expect([await isWheelPrevented(false), await isWheelPrevented(true)]).toEqual([false, true]);
});

for (const viewport of [{ width: 360, height: 640 }, { width: 640, height: 360 }]) {
  test.describe(`at ${viewport.width} × ${viewport.height}`, () => {
    // Playwright's taps do nothing in a stock Firefox, so tests for both browsers click.
    test.use({ viewport, hasTouch: true });

    test("touch targets are 44 px, nothing overflows horizontally, and the maze is the largest element", async ({ page }) => {
      const check = async (viewName) => {
        const violations = await page.evaluate(() => {
          const scope = document.querySelector("dialog[open]") ?? document.body;
          const controls = [...scope.querySelectorAll("button, select, input, textarea, summary, a")].filter((control) => control.checkVisibility());
          const undersized = controls.filter((control) => {
            const { width, height, right } = (control.closest("label") ?? control).getBoundingClientRect();
            return width < 43.5 || height < 43.5 || (right > innerWidth && !control.closest(".table-scroller"));
          });
          return [...undersized, ...[scope].filter((box) => box.scrollWidth > box.clientWidth)].map((node) => node.outerHTML.slice(0, 90));
        });
        expect.soft(violations, viewName).toEqual([]);
      };
      const getMazeAreaFraction = () => page.locator(".viewport").evaluateAll((surfaces) => surfaces.reduce((sum, box) => sum + box.clientWidth * box.clientHeight, 0) / innerWidth / innerHeight);
      await openPage(page);
      expect(await getMazeAreaFraction()).toBeGreaterThan(0.45);
      await getButton(page, "Draw").click();
      await check("drawing");
      expect(await getMazeAreaFraction()).toBeGreaterThan(0.4);
      await openPageWithAllPanels(page);
      await getButton(page, "Solver").click();
      await checkEveryView(page, check);
    });

    test("a race shows both explanations, and the inspector does not overlap the playback bar", async ({ page }) => {
      await openPage(page, "?gallery=mud&algorithm=astar&versus=bidirectional&tick=40");
      for (const pane of [0, 1]) await expect(page.locator(".explanation").nth(pane)).toBeInViewport({ ratio: 0.99 });
      const { at } = await callApi(page, "state");
      const { x, y } = await callApi(page, "toPage", at.x, at.y);
      await page.mouse.click(x, y);
      await getButton(page, "Solver").click();
      const [inspectorBounds, playbackBounds] = await Promise.all(["#inspector", "#playback-bar"].map((selector) => page.locator(selector).boundingBox()));
      expect(inspectorBounds.y + inspectorBounds.height).toBeLessThanOrEqual(playbackBounds.y);
    });

    test("one finger draws and two zoom, without drawing", { tag: "@chromium" }, async ({ page, context }) => {
      await openPage(page, createMazeLink({ start: { x: 0, y: 0 }, end: { x: 7, y: 2 }, map: Array(3).fill("........") }));
      await getButton(page, "Draw").tap();
      const session = await context.newCDPSession(page);
      const points = await Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map((x) => callApi(page, "toPage", x, 1)));
      const dispatchTouch = (type, ...columns) => session.send("Input.dispatchTouchEvent", { type, touchPoints: columns.map((x, id) => ({ ...points[x], id })) });
      for (const event of [["touchStart", 1], ["touchMove", 2], ["touchEnd"], ["touchStart", 4], ["touchStart", 4, 5], ["touchMove", 3, 6], ["touchEnd"]]) await dispatchTouch(...event);
      await waitForFrame(page);
      expect((await getMazeRows(page))[1]).toBe(".**.....");
      expect((await callApi(page, "toPage", 5, 1)).x - (await callApi(page, "toPage", 4, 1)).x).toBeGreaterThan(1.5 * (points[5].x - points[4].x));
    });
  });
}

test("Play has the focus after selecting a lesson or reaching the last one", async ({ page }) => {
  await openPage(page);
  await getButton(page, "Lessons").press("Enter");
  await page.locator("#lesson-list a").nth(-2).press("Enter");
  await expect(page.locator("#play")).toBeFocused();
  await getButton(page, "Next lesson").press("Enter");
  await expect(page.locator("#next-lesson")).toBeHidden();
  await expect(page.locator("#play")).toBeFocused();
});
