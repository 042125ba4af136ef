// Measures frame times, latency and stalls of the main thread.

/** @typedef {{elapsedMs: number, maxStallMs: number}} Latency */

const WAIT_TIMEOUT_MS = 120_000;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @returns {Promise<number>} the frame's timestamp */
export const waitForFrame = () => new Promise(requestAnimationFrame);

/**
 * Polls until `predicate` returns a truthy value. Rejects after `WAIT_TIMEOUT_MS`.
 * @param {() => unknown} predicate
 */
export async function waitUntil(predicate) {
  const deadline = performance.now() + WAIT_TIMEOUT_MS;
  while (!predicate()) {
    if (performance.now() > deadline) throw new Error(`Timed out after ${WAIT_TIMEOUT_MS} ms waiting for ${predicate}`);
    await sleep(4);
  }
}

/**
 * Returns the mean interval between frames, in milliseconds.
 * @param {number} frameCount
 * @param {(index: number) => void} onFrame called before each frame
 */
export async function measureFrameMs(frameCount, onFrame = () => {}) {
  const startTime = await waitForFrame();
  let endTime = startTime;
  for (let index = 0; index < frameCount; index++) {
    onFrame(index);
    endTime = await waitForFrame();
  }
  return (endTime - startTime) / frameCount;
}

/**
 * Returns the duration of `task`, and the longest stall until its result is rendered.
 * @param {() => unknown} task
 * @returns {Promise<Latency>}
 */
export async function measureLatency(task) {
  const stopMonitor = startStallMonitor();
  const startTime = performance.now();
  await task();
  const elapsedMs = performance.now() - startTime;
  await waitForFrame();
  return { elapsedMs, maxStallMs: await stopMonitor() };
}

/** Starts a repeating timer. Returns a function that stops it and resolves to its longest interval, in milliseconds. */
export function startStallMonitor() {
  let [previousTime, maxStallMs] = [performance.now(), 0];
  const timer = setInterval(() => {
    maxStallMs = Math.max(maxStallMs, performance.now() - previousTime);
    previousTime = performance.now();
  }, 1);
  return async () => {
    // Lets the timer record a stall that has just ended.
    await sleep(10);
    clearInterval(timer);
    return maxStallMs;
  };
}
