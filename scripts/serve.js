// A static file server for tests and benchmarks. `node scripts/serve.js PORT` serves dist/ under BASE_PATH.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

/** The page must work under any base path, so it is never served from the root. */
export const BASE_PATH = "/base/path/";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".jpg": "image/jpeg",
  ".png": "image/png",
};

/**
 * Returns a file's content type and body. The body is `null` if the file cannot be read.
 * @param {string} rootDirectory
 * @param {string} path relative to `rootDirectory`; "" is index.html
 */
export async function readStaticFile(rootDirectory, path) {
  const file = join(rootDirectory, normalize(`/${path || "index.html"}`));
  return { body: await readFile(file).catch(() => null), contentType: CONTENT_TYPES[extname(file)] ?? "application/octet-stream" };
}

/**
 * Starts an HTTP server on the loopback interface.
 * @param {import("node:http").RequestListener} handleRequest
 * @param {number} port 0 for any free port
 */
export async function startServer(handleRequest, port = 0) {
  const server = createServer(handleRequest);
  await new Promise((resolve) => server.listen(port, "127.0.0.1", () => resolve(null)));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${address.port}`, close: () => server.close().closeAllConnections() };
}

/**
 * Serves `rootDirectory` under `BASE_PATH`.
 * @param {string} rootDirectory
 * @param {number} port 0 for any free port
 * @param {Record<string, string>} headers added to every file's response
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serveDirectory(rootDirectory, port = 0, headers = {}) {
  const { origin, close } = await startServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const { body, contentType } = await readStaticFile(rootDirectory, path.slice(BASE_PATH.length));
    if (body && path.startsWith(BASE_PATH)) response.writeHead(200, { ...headers, "content-type": contentType }).end(body);
    else response.writeHead(404).end();
  }, port);
  return { url: origin + BASE_PATH, close };
}

if (import.meta.main) {
  console.log((await serveDirectory("dist", Number(process.argv[2] ?? 0))).url);
}
