// A smoke test of dist/ in WebKitGTK, over WebDriver. Playwright can drive only its own build of WebKit.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { serveDirectory, startServer } from "./serve.js";

const TIMEOUT_MS = 60_000;

const driverOrigin = await findFreeOrigin();
const driver = spawn("WebKitWebDriver", [`--port=${new URL(driverOrigin).port}`], { stdio: "ignore" });
const server = await serveDirectory("dist");
try {
  await waitUntil("WebKitWebDriver", () => sendCommand("/status"));
  const { sessionId, capabilities } = await sendCommand("/session", { capabilities: {} });
  const sessionPath = `/session/${sessionId}`;
  await runSmokeTest(sessionPath).finally(() => sendCommand(sessionPath, undefined, "DELETE"));
  console.log(`WebKit ${capabilities.browserVersion} passed: a link, the canvas, a click, and an image scanned offline.`);
} finally {
  driver.kill();
  server.close();
}

/** @param {string} sessionPath */
async function runSmokeTest(sessionPath) {
  /** @param {string} expression */
  const evaluate = (expression) => sendCommand(`${sessionPath}/execute/sync`, { script: `return (async () => ${expression})()`, args: [] });
  /** @param {string} link */
  const openPage = async (link) => {
    await sendCommand(`${sessionPath}/url`, { url: server.url + link });
    await waitUntil("window.clew", () => evaluate("'clew' in window"));
  };
  const getStatus = () => evaluate("clew.state().status");

  await openPage("?generate=cave&algorithm=jps&tick=end");
  assert.equal(await getStatus(), "found");
  const imageData = `document.querySelector("canvas[role=img]").getContext("2d").getImageData(0, 0, 999, 999)`;
  const colorCount = await evaluate(`new Set(new Uint32Array(${imageData}.data.buffer)).size`);
  assert(colorCount > 10, `The canvas has ${colorCount} colors; expected more than 10.`);
  // WebKit cannot claim a page that is loading while the worker activates, so this precedes the next navigation.
  await waitUntil("the service worker", () => evaluate("Boolean(navigator.serviceWorker.controller)"));

  await openPage("?gallery=first-steps");
  const stepButton = await sendCommand(`${sessionPath}/element`, { using: "css selector", value: "button[aria-label=Step]" });
  await sendCommand(`${sessionPath}/element/${Object.values(stepButton)[0]}/click`, {});
  assert.equal(await evaluate("clew.state().tick"), 1);

  server.close();
  await openPage("?gallery=sketch&tick=end");
  assert.equal(await evaluate(`Array.from(document.querySelectorAll("[role=alert]"), (alert) => alert.textContent).join("")`), "");
  assert.equal(await getStatus(), "found");
  assert(await evaluate("clew.toPicture(1, 1)"));
}

/** Returns a loopback origin whose port is free. */
async function findFreeOrigin() {
  const { origin, close } = await startServer(() => {});
  close();
  return origin;
}

/**
 * Sends a WebDriver command, and returns its value. Rejects if the driver reports an error.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function sendCommand(path, body, method = body ? "POST" : "GET") {
  const response = await fetch(driverOrigin + path, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${path} failed: ${value.error} ${value.message}`);
  return value;
}

/**
 * Polls until `predicate` resolves to a truthy value. Rejects after `TIMEOUT_MS`.
 * @param {string} description what is awaited, for the error message
 * @param {() => Promise<unknown>} predicate
 */
async function waitUntil(description, predicate) {
  const deadline = performance.now() + TIMEOUT_MS;
  while (!(await predicate().catch(() => false))) {
    assert(performance.now() < deadline, `Timed out after ${TIMEOUT_MS} ms waiting for ${description}.`);
    await sleep(100);
  }
}
