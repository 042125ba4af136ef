// The `host` fixture: a static server for one test, which logs its requests and can change its responses or go offline.

import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readStaticFile, startServer } from "../../scripts/serve.js";
import { test as base } from "./page.js";

/** @import { IncomingMessage, ServerResponse } from "node:http" */

/**
 * @typedef {object} Host
 * @property {string} origin
 * @property {Record<string, string>} mounts the directory that each base path serves
 * @property {string} cacheControl with "no-store", the HTTP cache cannot mask a miss in the service worker's
 * @property {{ path: string, body?: Buffer | null }[]} requests every request that was not intercepted, with its response's body
 * @property {(contentType: string) => string} mapContentType
 * @property {(request: IncomingMessage, response: ServerResponse) => unknown} intercept truthy if it handles the request
 * @property {() => void} goOffline resets every later connection
 */

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  host: async ({}, use) => {
    const { origin, close } = await startServer(async (request, response) => {
      if (host.intercept(request, response)) return;
      const path = request.url.split("?")[0];
      const basePath = Object.keys(host.mounts).findLast((prefix) => path.startsWith(prefix));
      const { body, contentType } = basePath ? await readStaticFile(host.mounts[basePath], path.slice(basePath.length)) : {};
      host.requests.push({ path, body });
      if (!body) return response.writeHead(404).end();
      response.writeHead(200, { "content-type": host.mapContentType(contentType), "cache-control": host.cacheControl }).end(body);
    });
    /** @type {Host} */
    const host = {
      origin,
      mounts: { "/clew/": "dist" },
      // As on GitHub Pages.
      cacheControl: "max-age=600",
      requests: [],
      mapContentType: (contentType) => contentType,
      intercept: () => false,
      goOffline: () => (host.intercept = (request) => request.socket.destroy()),
    };
    await use(host);
    close();
  },
  baseURL: ({ host }, use) => use(`${host.origin}/clew/`),
});

/** The name of the release directory in dist/. */
export const RELEASE = readdirSync("dist").find((name) => name.startsWith("release-"));

/**
 * Copies dist/ as a release named `releaseName`, and returns the copy's directory.
 * @param {string} releaseName
 */
export function createRelease(releaseName) {
  const directory = test.info().outputPath(releaseName);
  cpSync("dist", directory, { recursive: true });
  renameSync(join(directory, RELEASE), join(directory, releaseName));
  for (const file of ["index.html", "service-worker.js"]) {
    writeFileSync(join(directory, file), readFileSync(join(directory, file), "utf8").replaceAll(RELEASE, releaseName));
  }
  return directory;
}
