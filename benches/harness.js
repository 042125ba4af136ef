// Launches Chromium, and serves it the built page, the peers and the measuring code in page/.

import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";

import { chromium } from "@playwright/test";

import { serveDirectory } from "../scripts/serve.js";
import { buildRustPeers, bundlePathFindingJs } from "./peers.js";

/** @import { Browser, Page } from "@playwright/test" */

/** @typedef {{distDirectory: string, isQuick: boolean, seed: number}} HarnessOptions */
/** @typedef {typeof import("./page/solvers.js") & typeof import("./page/interface.js")} Measurements */

const PAGE_SCRIPT_DIRECTORY = join(import.meta.dirname, "page");

/** Cross-origin isolation improves the resolution of `performance.now()` from 100 µs to 5 µs. */
const ISOLATION_HEADERS = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

export class Harness {
  #peersDirectory;
  #server;

  /** @param {HarnessOptions} options */
  static async start(options) {
    const { distDirectory } = options;
    if (!existsSync(join(distDirectory, "index.html"))) throw new Error(`${distDirectory} has no index.html. Run ./dev build.`);
    const peersDirectory = buildRustPeers();
    const browser = await chromium.launch({ executablePath: findChromium() });
    return new Harness(options, peersDirectory, await serveDirectory(distDirectory, 0, ISOLATION_HEADERS), browser);
  }

  /**
   * @param {HarnessOptions} options
   * @param {string} peersDirectory
   * @param {Awaited<ReturnType<typeof serveDirectory>>} server
   * @param {Browser} browser
   */
  constructor({ isQuick, seed }, peersDirectory, server, browser) {
    this.isQuick = isQuick;
    this.seed = seed;
    this.browser = browser;
    this.#peersDirectory = peersDirectory;
    this.#server = server;
  }

  /**
   * Calls a function of a module in page/. Each call has a new page, so that it inherits no memory from another.
   * @template {keyof Measurements} Name
   * @param {"solvers" | "interface"} moduleName
   * @param {Name} functionName
   * @param {Parameters<Measurements[Name]>} args
   * @returns {Promise<Awaited<ReturnType<Measurements[Name]>>>}
   */
  async callInPage(moduleName, functionName, ...args) {
    const page = await this.browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
    try {
      await this.#addRoutes(page);
      await page.goto(`${this.#server.url}?gallery=first-steps`);
      await page.waitForFunction(() => window.clew);
      const expression = `import("/bench/${moduleName}.js").then((module) => module.${functionName}(...${JSON.stringify(args)}))`;
      return /** @type {any} */ (await page.evaluate(expression));
    } finally {
      await page.close();
    }
  }

  async stop() {
    await this.browser.close();
    this.#server.close();
  }

  /** @param {Page} page */
  async #addRoutes(page) {
    for (const [prefix, directory] of Object.entries({ bench: PAGE_SCRIPT_DIRECTORY, peers: this.#peersDirectory })) {
      await page.route(`**/${prefix}/*`, (route) => route.fulfill({ path: join(directory, basename(route.request().url())) }));
    }
    await page.route("**/peers/pathfinding.js", (route) => route.fulfill({ contentType: "text/javascript", body: bundlePathFindingJs() }));
  }
}

/** Returns `CLEW_CHROMIUM`, or else the first Chromium on `PATH`. */
function findChromium() {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => directories.map((directory) => join(directory, name)));
  return process.env.CLEW_CHROMIUM ?? candidates.find((path) => existsSync(path));
}
