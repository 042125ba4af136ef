// The solver measurements. Each runs in a new page, and uses only `window.clew`.

import { Fixture } from "./implementations.js";
import { timeInterleaved } from "./interleaved_timing.js";
import { startStallMonitor } from "./timing.js";

/** @import { Diagonals, Endpoints, Implementation } from "./implementations.js" */
/** @import { TimingBudget } from "./interleaved_timing.js" */

const { clew } = window;

/** @type {Diagonals[]} */
const DIAGONAL_MODES = ["never", "no-corner-cutting"];

/**
 * Times each implementation of A*, for each diagonal mode.
 * @param {Clew.Options} recipe
 * @param {TimingBudget} budget
 */
export async function measureAStar(recipe, budget) {
  await clew.configure({ ...recipe, algorithm: "astar" });
  const fixture = await createFixture();
  const results = [];
  for (const diagonals of DIAGONAL_MODES) {
    const implementations = {
      astar: fixture.createClew("astar", diagonals),
      pathfinding: fixture.createPathfindingCrate(diagonals),
      ...(fixture.hasUniformCosts && { "PathFinding.js": fixture.createPathFindingJs("AStarFinder", diagonals) }),
    };
    const { ticks } = await implementations.astar.solve(fixture.endpoints);
    results.push({ diagonals, ticks, ms: await timeQuery(fixture, implementations, fixture.endpoints, budget) });
  }
  return results;
}

/**
 * Times Clew's A* with each set of options in `variants`.
 * @param {Clew.Options} recipe
 * @param {Record<string, string>[]} variants
 * @param {TimingBudget} budget
 */
export async function measureAStarOptions(recipe, variants, budget) {
  await clew.configure({ ...recipe, algorithm: "astar", tick: "end" });
  const tasks = Object.fromEntries(variants.map((options, index) => [index, { run: () => clew.solve(options) }]));
  const ms = await timeInterleaved(tasks, budget);
  return Promise.all(variants.map(async (options, index) => ({ options, ticks: (await clew.solve(options)).ticks, ms: ms[index] })));
}

/**
 * Returns Clew's fastest solver and the fastest peer, by total time over `queries`, for each diagonal mode.
 * @param {string} mapText in the Moving AI format
 * @param {Endpoints[]} queries
 * @param {TimingBudget} budget
 */
export async function measureScenario(mapText, queries, budget) {
  await clew.open(mapText);
  const fixture = await createFixture();
  // A query runs once per round. Repeating it would train the branch predictor.
  const queryBudget = { ...budget, maxRounds: Math.min(budget.maxRounds, 3), roundMs: 0 };
  const results = [];
  for (const diagonals of DIAGONAL_MODES) {
    const clewSolvers = { astar: fixture.createClew("astar", diagonals), jps: fixture.createClew("jps", diagonals) };
    const peers = {
      pathfinding: fixture.createPathfindingCrate(diagonals),
      "PathFinding.js A*": fixture.createPathFindingJs("AStarFinder", diagonals),
      "PathFinding.js JPS": fixture.createPathFindingJs("JumpPointFinder", diagonals),
      ...(diagonals === "never" && { grid_pathfinding: fixture.createGridPathfindingCrate() }),
    };
    /** @type {Record<string, number>} */
    const totalMs = {};
    for (const endpoints of queries) {
      for (const [name, ms] of Object.entries(await timeQuery(fixture, { ...clewSolvers, ...peers }, endpoints, queryBudget))) {
        totalMs[name] = (totalMs[name] ?? 0) + ms;
      }
    }
    const findFastest = (/** @type {object} */ implementations) =>
      Object.keys(implementations)
        .map((name) => ({ name, ms: totalMs[name] }))
        .sort((a, b) => a.ms - b.ms)[0];
    results.push({ diagonals, clew: findFastest(clewSolvers), peer: findFastest(peers) });
  }
  return results;
}

/**
 * Times solving, recording with rendering, and rendering alone, for each diagonal mode.
 * @param {Clew.Options} recipe
 * @param {TimingBudget} budget
 */
export async function measureRecording(recipe, budget) {
  await clew.configure({ ...recipe, algorithm: "astar" });
  const results = [];
  for (const diagonals of DIAGONAL_MODES) {
    let runCount = 0;
    // A* ignores `walk-seed`, but changing any option starts a new run.
    const recordRun = () => clew.configure({ diagonals, "walk-seed": ++runCount, tick: "end" });
    await recordRun();
    const tasks = {
      solve: { run: () => clew.solve({}) },
      record: { run: recordRun },
      render: { reset: () => clew.seek(0), run: () => clew.seek(Infinity) },
    };
    results.push({ diagonals, ms: await timeInterleaved(tasks, budget) });
  }
  return results;
}

/**
 * Returns a generated maze's endpoints. `clew.maze()` allocates, so `measureTimeAndMemory` cannot call it.
 * @param {Clew.Options} recipe
 */
export async function getEndpoints(recipe) {
  await clew.configure(recipe);
  const { start, end } = clew.maze();
  return /** @type {Endpoints} */ ({ start, end });
}

/**
 * Measures A*'s time and longest stall, and the growth of memory after solving and after recording.
 * @param {Clew.Options} recipe
 * @param {Endpoints} endpoints
 * @param {TimingBudget} budget
 */
export async function measureTimeAndMemory(recipe, { start, end }, budget) {
  const initialBytes = clew.memory();
  // With the exit on the start, the page's own run records nothing.
  await clew.configure({ ...recipe, algorithm: "astar", start, end: start });
  const stopMonitor = startStallMonitor();
  const { ticks } = await clew.solve({ end });
  const solveBytes = clew.memory() - initialBytes;
  const { solve: ms } = await timeInterleaved({ solve: { run: () => clew.solve({ end }) } }, budget);
  await clew.configure({ end, tick: "end" });
  const recordBytes = clew.memory() - initialBytes;
  return { ticks, ms, solveBytes, recordBytes, maxStallMs: await stopMonitor() };
}

/** Waits for background recording to finish, and returns a fixture of the open maze. */
async function createFixture() {
  await clew.seek(Infinity);
  return new Fixture(clew.maze());
}

/**
 * Checks that all `implementations` agree on the cost, and returns each one's time in milliseconds.
 * @param {Fixture} fixture
 * @param {Record<string, Implementation>} implementations
 * @param {Endpoints} endpoints
 * @param {TimingBudget} budget
 */
async function timeQuery(fixture, implementations, endpoints, budget) {
  await fixture.assertEqualCosts(implementations, endpoints);
  const tasks = Object.entries(implementations).map(([name, { solve, reset }]) => [name, { run: () => solve(endpoints), reset }]);
  return timeInterleaved(Object.fromEntries(tasks), budget);
}
