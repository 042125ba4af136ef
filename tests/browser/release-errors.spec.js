// The fatal error message, and the content security policy.

// The `test` of page.js fails on the errors that these tests cause.
import { test } from "@playwright/test";
import { SMALL_MAZE, callApi, createMazeLink, expect, getButton, openPage, waitForFrame, waitUntilReady } from "./page.js";

/** @param {import("@playwright/test").Page} page */
const getFatalMessage = (page) => page.locator("#fatal[role=alert]");

test("shows a message and preserves the URL without WebAssembly", async ({ page, baseURL }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(`./${createMazeLink(SMALL_MAZE)}`);
  await expect(getFatalMessage(page)).toContainText("Clew needs WebAssembly");
  expect(page.url()).toBe(baseURL + createMazeLink(SMALL_MAZE));
});

test("shows a message when the module returns status 404", async ({ page }) => {
  await page.route("**/*_bg.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(getFatalMessage(page)).toContainText("could not be loaded");
});

/** Each function runs in the page, and traps. */
const TRAPS = {
  // The app is borrowed while it renders, so a re-entrant call panics.
  "a panic": () => {
    CanvasRenderingContext2D.prototype.putImageData = () => window.clew.state();
    return window.clew.step();
  },
  // With all 4 GB in use, the string cannot be copied into the module. That aborts without running the panic hook.
  "a failed allocation": async () => {
    const bindings = await import(new URL(document.getElementById("clew-loader").dataset.js, document.baseURI));
    const { memory } = await bindings.default();
    memory.grow(65_536 - memory.buffer.byteLength / 65_536);
    return window.clew.configure({ maze: "*".repeat(20e6) });
  },
  "a stack overflow": function recurse() {
    window.clew.state();
    recurse();
  },
  // No method of `window.clew` is on the stack. The module's only function is `unreachable`.
  "a trap in an animation frame": () => {
    const bytes = Uint8Array.fromHex("0061736d0100000001040160000003020100070801047472617000000a05010300000b");
    requestAnimationFrame(new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.trap);
  },
};

for (const [name, causeTrap] of Object.entries(TRAPS)) {
  test(`shows a message after ${name}, and a reload restores the maze`, async ({ page }) => {
    await openPage(page);
    await callApi(page, "open", SMALL_MAZE);
    const expectedMaze = await callApi(page, "maze");
    await getButton(page, "Share").click();
    await expect(page.locator("dialog[open]")).toHaveCount(1);
    // The script catches what it can, so that those errors do not reach the window.
    await page.evaluate(`void (async () => (${causeTrap})())().catch(() => {})`);
    await expect(getFatalMessage(page)).toContainText("stopped because of a fault");
    await expect(page.locator("dialog[open]")).toHaveCount(0);
    await page.reload();
    await waitUntilReady(page);
    expect(await callApi(page, "maze")).toEqual(expectedMaze);
  });
}

test("shows no message for an invalid argument, or a stack overflow in a user's script", async ({ page }) => {
  await openPage(page);
  await page.evaluate(() => {
    const recurse = () => recurse() + 1;
    setTimeout(recurse);
    Promise.resolve().then(recurse);
    setTimeout(() => window.clew.tile("x", "y"));
  });
  await waitForFrame(page);
  await callApi(page, "step");
  await expect(getFatalMessage(page)).toHaveCount(0);
});

test("the content security policy blocks cross-origin requests and inline scripts", async ({ page, baseURL }) => {
  await openPage(page);
  // The test's own server, under a host name that makes it another origin.
  const crossOriginUrl = baseURL.replace("127.0.0.1", "localhost");
  await page.evaluate((url) => {
    window.violations = [];
    document.addEventListener("securitypolicyviolation", (event) => window.violations.push(event.effectiveDirective));
    fetch(url).catch(() => {});
    new Image().src = url;
    document.body.append(Object.assign(document.createElement("script"), { text: "window.hasRun = true" }));
  }, crossOriginUrl);
  await expect.poll(() => page.evaluate(() => window.violations.toSorted())).toEqual(["connect-src", "img-src", "script-src-elem"]);
  expect(await page.evaluate(() => window.hasRun)).toBeUndefined();
});
