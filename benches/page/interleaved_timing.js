// Times several tasks in interleaved rounds, so that load on the machine affects them equally.

import { sleep } from "./timing.js";

/**
 * @typedef {object} TimingBudget
 * @property {number} maxRounds
 * @property {number} roundMs each task repeats for about this long in a round
 * @property {number} timeLimitMs after the first two rounds, no round starts later than this
 */

/**
 * @typedef {object} Task
 * @property {() => unknown} run
 * @property {() => unknown} [reset] called before each `run`, and not timed
 */

/**
 * Returns each task's mean milliseconds per run, in its fastest round.
 * @param {Record<string, Task>} tasks
 * @param {TimingBudget} budget
 */
export async function timeInterleaved(tasks, { maxRounds, roundMs, timeLimitMs }) {
  const minMs = Object.fromEntries(Object.keys(tasks).map((name) => [name, Infinity]));
  const deadline = performance.now() + timeLimitMs;
  for (let round = 0; round < maxRounds && (round < 2 || performance.now() < deadline); round++) {
    for (const [name, task] of Object.entries(tasks)) {
      minMs[name] = Math.min(minMs[name], await measureMeanMs(task, roundMs));
    }
    // Yields to the event loop, so that the browser can install optimized code.
    await sleep(0);
  }
  return minMs;
}

/**
 * Runs `task` repeatedly for `durationMs`, and at least once.
 * @param {Task} task
 * @param {number} durationMs
 */
async function measureMeanMs({ run, reset }, durationMs) {
  let [totalMs, runCount] = [0, 0];
  const deadline = performance.now() + durationMs;
  do {
    if (reset) await reset();
    const startTime = performance.now();
    const result = run();
    if (result instanceof Promise) await result;
    totalMs += performance.now() - startTime;
    runCount++;
  } while (performance.now() < deadline);
  return totalMs / runCount;
}
