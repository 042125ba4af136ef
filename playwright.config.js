import { defineConfig } from "@playwright/test";
import { BASE_PATH } from "./scripts/serve.js";

/** Set CLEW_PORT to run the tests in two checkouts at once. */
const port = Number(process.env.CLEW_PORT ?? 8417);
const baseURL = `http://127.0.0.1:${port}${BASE_PATH}`;

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: "dot",
  use: { baseURL, viewport: { width: 1280, height: 800 }, serviceWorkers: "block" },
  webServer: { command: `node scripts/serve.js ${port}`, url: baseURL },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: process.env.CLEW_CHROMIUM } } },
    {
      name: "firefox",
      // These tests need the DevTools protocol, or another feature that Playwright lacks in a stock Firefox.
      grepInvert: /@chromium/,
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.CLEW_FIREFOX } },
    },
  ],
});
