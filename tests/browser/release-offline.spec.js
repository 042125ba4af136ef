// The service worker: offline use, updates, cache repair, and other applications on the same origin.

import { readFileSync } from "node:fs";
import { RELEASE, createRelease, test } from "./host.js";
import { SMALL_MAZE, callApi, createMazeLink, expect, openPage, waitUntilReady } from "./page.js";

/** @import { Page } from "@playwright/test" */

test.use({ serviceWorkers: "allow" });

/** @param {Page} page */
const listCacheNames = (page) => page.evaluate(() => caches.keys());

/** @param {Page} page */
const listCachedReleases = async (page) => (await listCacheNames(page)).map((name) => name.split(" ").at(-1));

/** @param {Page} page */
const listCachedUrls = (page) =>
  page.evaluate(async () => {
    const [name] = await caches.keys();
    return name ? (await (await caches.open(name)).keys()).map(({ url }) => url).toSorted() : [];
  });

/**
 * Returns the releases that `page` has loaded files from.
 * @param {Page} page
 */
const listLoadedReleases = (page) =>
  page.evaluate(() => [...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/release-\w+/) ?? []))]);

/** @param {Page} page */
const countRegistrations = (page) => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);

/**
 * Waits until the service worker of `release` controls `page`.
 * @param {Page} page
 */
async function waitUntilControlled(page, release = RELEASE) {
  const isControlled = async (releaseName) => {
    const { scope, installing, waiting, active } = (await navigator.serviceWorker.getRegistration()) ?? {};
    const isActive = !installing && !waiting && active?.state === "activated" && active === navigator.serviceWorker.controller;
    return isActive && scope === new URL(".", location).href && caches.has(`clew ${scope} ${releaseName}`);
  };
  await expect.poll(() => page.evaluate(isControlled, release), { timeout: 30_000 }).toBe(true);
}

/**
 * Solves the gallery's image, which loads the worker and a file outside the release directory.
 * @param {Page} page
 */
async function expectImageSolved(page) {
  await callApi(page, "configure", { gallery: "sketch", algorithm: "jps", tick: "end" });
  expect((await callApi(page, "state")).status).toBe("found");
}

/** @param {Page} page */
async function expectLinkOpens(page) {
  await openPage(page, "?gallery=cup&tick=3");
  expect((await callApi(page, "state")).tick).toBe(3);
}

test("any link works offline after one visit", async ({ page, host }) => {
  host.cacheControl = "no-store";
  await openPage(page);
  await waitUntilControlled(page);
  host.goOffline();
  for (const link of ["?generate=prim&tick=end", `index.html${createMazeLink(SMALL_MAZE, "&tick=end")}`]) {
    await openPage(page, link);
    expect((await callApi(page, "state")).status).toBe("found");
  }
  await expectImageSolved(page);
});

for (const [name, intercept] of Object.entries({
  "times out": () => true,
  "returns status 503": (_, response) => response.writeHead(503).end(),
  "returns status 429": (_, response) => response.writeHead(429).end(),
})) {
  test(`serves the cached release when the host ${name}`, async ({ page, host }) => {
    host.cacheControl = "no-store";
    await openPage(page);
    await waitUntilControlled(page);
    host.intercept = intercept;
    await expectLinkOpens(page);
    expect(await countRegistrations(page)).toBe(1);
  });
}

test("works offline when the host redirects index.html to its directory", async ({ page, host }) => {
  host.intercept = ({ url }, response) => url.endsWith("index.html") && response.writeHead(308, { location: "./" }).end();
  await openPage(page);
  await waitUntilControlled(page);
  await openPage(page, "index.html?play=0");
  host.goOffline();
  await expectLinkOpens(page);
});

test("never caches a link's parameters", async ({ page }) => {
  await openPage(page, createMazeLink(SMALL_MAZE));
  await waitUntilControlled(page);
  await openPage(page, "?gallery=cup");
  const [cacheName, ...otherCacheNames] = await listCacheNames(page);
  const urls = await page.evaluate(async (name) => {
    const cache = await caches.open(name);
    return [...(await cache.keys()), ...(await cache.matchAll())].map(({ url }) => url);
  }, cacheName);
  expect(otherCacheNames).toEqual([]);
  expect(urls).toContainEqual(expect.stringContaining("index.html"));
  expect(urls.filter((url) => /[?#]/.test(url))).toEqual([]);
});

test("a new release loads completely at the next visit, and replaces the cached one", async ({ page, host }) => {
  await openPage(page);
  await waitUntilControlled(page);
  host.mounts["/clew/"] = createRelease("release-next");
  await openPage(page);
  await expectImageSolved(page);
  expect(await listLoadedReleases(page)).toEqual(["release-next"]);

  await waitUntilControlled(page, "release-next");
  host.goOffline();
  await openPage(page);
  expect(await listLoadedReleases(page)).toEqual(["release-next"]);
  await expect.poll(() => listCachedReleases(page)).toEqual(["release-next"]);
});

test("an open tab continues with its own release", async ({ page, context, host }) => {
  host.cacheControl = "no-store";
  await openPage(page);
  await waitUntilControlled(page);
  host.mounts["/clew/"] = createRelease("release-next");
  const secondTab = await context.newPage();
  await openPage(secondTab);
  await waitUntilControlled(secondTab, "release-next");
  await openPage(secondTab);

  await expectImageSolved(page);
  expect(await listLoadedReleases(page)).toEqual([RELEASE]);
  expect(await listCachedReleases(page)).toEqual([RELEASE, "release-next"]);
});

for (const [name, urlSuffix, respond] of [
  ["a missing file", "worker_bg.wasm", (response) => response.writeHead(404).end()],
  ["a stale index.html", "index.html", (response) => response.end(readFileSync("dist/index.html"))],
]) {
  test(`does not install a release with ${name}`, async ({ page, host }) => {
    await openPage(page);
    await waitUntilControlled(page);
    host.mounts["/clew/"] = createRelease("release-next");
    host.intercept = ({ url }, response) => url.endsWith(urlSuffix) && respond(response);
    const workerState = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
      return new Promise((resolve) => installing.addEventListener("statechange", () => resolve(installing.state)));
    });
    expect(workerState).toBe("redundant");
    expect(await listCachedReleases(page)).toEqual([RELEASE]);
  });
}

for (const [name, deleteFromCache] of Object.entries({
  "the cache": async () => caches.delete((await caches.keys())[0]),
  "one entry": async () => (await caches.open((await caches.keys())[0])).delete("index.html"),
})) {
  test(`refills the cache at the next visit after ${name} is deleted`, async ({ page, host }) => {
    host.cacheControl = "no-store";
    await openPage(page);
    await waitUntilControlled(page);
    await openPage(page);
    const expectedUrls = await listCachedUrls(page);
    expect(await page.evaluate(deleteFromCache)).toBe(true);
    await openPage(page);
    await expect.poll(() => listCachedUrls(page)).toEqual(expectedUrls);
    host.goOffline();
    await expectLinkOpens(page);
    await expectImageSolved(page);
  });
}

test("two copies on one origin are independent, even when nested", async ({ page, host }) => {
  host.cacheControl = "no-store";
  host.mounts["/clew/inner/"] = createRelease("release-inner");
  const copies = [["", RELEASE], ["inner/", "release-inner"]];
  for (const [path, release] of [...copies, ...copies]) {
    await openPage(page, path);
    await waitUntilControlled(page, release);
  }
  host.goOffline();
  for (const [path, release] of copies) {
    await openPage(page, path);
    await expectImageSolved(page);
    expect(await listLoadedReleases(page)).toEqual([release]);
  }
});

test.describe("when another application replaces Clew", () => {
  /** Responds with a page whose text is the request's URL. */
  const echoUrl = ({ url }, response, status = 200) => response.writeHead(status, { "content-type": "text/html" }).end(`Other ${url}`);

  /** @param {Page} page */
  async function expectUnregistered(page) {
    await expect.poll(() => countRegistrations(page)).toBe(0);
    await expect.poll(() => listCacheNames(page)).toEqual([]);
  }

  test.beforeEach(async ({ page, host }) => {
    host.cacheControl = "no-store";
    await openPage(page);
    await waitUntilControlled(page);
  });

  for (const [name, path, expectedPath, intercept] of [
    ["responds to every path", "?q=1", "?q=1", echoUrl],
    ["has no index.html", "?q=1", "?q=1", (request, response) => echoUrl(request, response, request.url.includes(".") ? 404 : 200)],
    ["returns status 404", "", "", (request, response) => echoUrl(request, response, 404)],
    ["is opened at another path", "dashboard", "dashboard", echoUrl],
    ["redirects", "", "login", (request, response) => (request.url.endsWith("login") ? echoUrl(request, response) : response.writeHead(302, { location: "login" }).end())],
  ]) {
    test(`the worker unregisters if it ${name}`, async ({ page, host }) => {
      host.intercept = intercept;
      await page.goto(`./${path}`);
      await expect(page.locator("body")).toHaveText(`Other /clew/${expectedPath}`);
      expect(await page.evaluate(async () => (await fetch("manifest.json")).text())).toContain("Other");
      await expectUnregistered(page);
    });
  }

  test("the worker unregisters if it redirects to another origin", async ({ context, page, host }) => {
    // The test's own server, under a host name that makes it another origin.
    const location = `${host.origin.replace("127.0.0.1", "localhost")}/login`;
    host.intercept = (request, response) => (request.url === "/login" ? echoUrl(request, response) : response.writeHead(302, { location }).end());
    // `page` would fail the test on a cross-origin request.
    const secondTab = await context.newPage();
    await secondTab.goto("./");
    await expect(secondTab.locator("body")).toHaveText("Other /login");
    await expectUnregistered(page);
  });

  test("the worker unregisters if it responds after the timeout", async ({ page, host }) => {
    const { promise: isReleased, resolve: releaseResponses } = Promise.withResolvers();
    host.intercept = (request, response) => isReleased.then(() => echoUrl(request, response));
    await expectLinkOpens(page);
    releaseResponses();
    await expectUnregistered(page);
    await page.goto("./");
    await expect(page.locator("body")).toHaveText("Other /clew/");
  });

  test("Clew works offline again once it is back", async ({ page, host }) => {
    host.intercept = echoUrl;
    await page.goto("./");
    await expectUnregistered(page);
    host.intercept = () => false;
    await openPage(page);
    await waitUntilControlled(page);
    host.goOffline();
    await expectLinkOpens(page);
  });
});

test("the page is installable @chromium", async ({ playwright, launchOptions, baseURL }) => {
  // The default context is a private window, from which nothing can be installed.
  const context = await playwright.chromium.launchPersistentContext(test.info().outputPath("profile"), launchOptions);
  const page = await context.newPage();
  await page.goto(baseURL);
  await waitUntilReady(page);
  const session = await context.newCDPSession(page);
  expect(await session.send("Page.getAppManifest")).toMatchObject({ errors: [], manifest: { startUrl: baseURL, scope: baseURL } });
  expect(await session.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  await context.close();
});
