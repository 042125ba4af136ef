// The size of the first load, and what the page needs from its host.

import { gzipSync } from "node:zlib";
import { test } from "./host.js";
import { callApi, expect, openPage } from "./page.js";

const MAX_GZIPPED_BYTES = 400_000;

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("the first load is within its size budget", async ({ page, host }) => {
    await page.addInitScript(() => {
      const set = (value) => {
        // Synchronous, so that the host logs this request before any that follows `window.clew`.
        const request = new XMLHttpRequest();
        request.open("GET", "/ready", false);
        request.overrideMimeType("text/plain");
        request.send();
        Object.defineProperty(window, "clew", { value });
      };
      Object.defineProperty(window, "clew", { configurable: true, set });
    });
    await openPage(page, "");
    const requests = host.requests.slice(0, host.requests.findIndex(({ path }) => path === "/ready"));
    const sizes = requests.map(({ path, body }) => [path, gzipSync(body).length]);
    const totalBytes = sizes.reduce((sum, [, size]) => sum + size, 0);
    console.log(`\nFirst load: ${(totalBytes / 1000).toFixed(1)} kB gzipped in ${sizes.length} files, of ${MAX_GZIPPED_BYTES / 1000} kB.`);
    expect(requests.map(({ path }) => path)).toContainEqual(expect.stringMatching(/_bg\.wasm$/));
    expect(totalBytes, sizes.join("\n")).toBeLessThanOrEqual(MAX_GZIPPED_BYTES);
  });
});

test("the page starts when .wasm files have the wrong content type", async ({ page, host }) => {
  host.mapContentType = (contentType) => contentType.replace("wasm", "octet-stream");
  await openPage(page, "?generate=cave&tick=end");
  expect((await callApi(page, "state")).status).toBe("found");
});
