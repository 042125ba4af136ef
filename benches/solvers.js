// The solver tables: their inputs and formatting. page/solvers.js takes the measurements.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { formatNumber, formatRatio, formatRatioSummary, printHeader, printRow } from "./table.js";

/** @import { Harness } from "./harness.js" */

/** @type {Record<string, Clew.Options>} */
const MAZE_KINDS = {
  perfect: { generate: "backtracker" },
  braided: { generate: "kruskal", braid: 0.5 },
  rooms: { generate: "rooms" },
  cave: { generate: "cave" },
  obstacles: { generate: "obstacles" },
  terrain: { generate: "terrain" },
};
const MOVE_LABELS = { never: "4-way", "no-corner-cutting": "8-way" };

/** Smaller mazes measure the overhead of a call, and are left out of the summary. */
const MIN_SUMMARY_SIDE = 201;

/**
 * Compares A* with that of the `pathfinding` crate and of PathFinding.js.
 * @param {Harness} harness
 */
export async function reportAStar(harness) {
  printHeader("A* against other A*", ["Maze", "Side", "Moves", "Ticks", "Clew, ms", "ns per tick", "vs crate", "vs PathFinding.js"]);
  const [crateRatios, javaScriptRatios] = /** @type {number[][]} */ ([[], []]);
  for (const { kind, side, recipe } of listInputs(harness, harness.isQuick ? [21] : [21, 201, 1023, 4095])) {
    for (const { diagonals, ticks, ms } of await harness.callInPage("solvers", "measureAStar", recipe, getTimingBudget(harness))) {
      const [crateRatio, javaScriptRatio] = [ms.pathfinding / ms.astar, ms["PathFinding.js"] / ms.astar];
      const times = [ms.astar, (ms.astar * 1e6) / ticks].map(formatNumber);
      printRow([kind, side, MOVE_LABELS[diagonals], ticks, ...times, formatRatio(crateRatio), formatRatio(javaScriptRatio)]);
      if (side < MIN_SUMMARY_SIDE) continue;
      crateRatios.push(crateRatio);
      javaScriptRatios.push(javaScriptRatio);
    }
  }
  if (crateRatios.length === 0) return;
  console.log(`\nFrom ${MIN_SUMMARY_SIDE}² up: the crate ${formatRatioSummary(crateRatios)}; PathFinding.js ${formatRatioSummary(javaScriptRatios)}.`);
}

/**
 * Times A* with the options that need a binary heap.
 * @param {Harness} harness
 */
export async function reportAStarOptions(harness) {
  printHeader("A* with other options, 4-way", ["Maze", "Side", "Options", "Ticks", "ns per tick"]);
  /** @type {Record<string, string>[]} */
  const variants = [{}, { weight: "1.1" }, { ties: "oldest" }, { heuristic: "euclidean" }];
  for (const { kind, side, recipe } of listInputs(harness, harness.isQuick ? [21] : [1023], ["braided", "cave"])) {
    for (const { options, ticks, ms } of await harness.callInPage("solvers", "measureAStarOptions", recipe, variants, getTimingBudget(harness))) {
      printRow([kind, side, String(new URLSearchParams(options)) || "default", ticks, formatNumber((ms * 1e6) / ticks)]);
    }
  }
}

/**
 * Compares Clew's fastest optimal solver with the fastest peer, on a sample of each scenario's entries.
 * @param {Harness} harness
 */
export async function reportMovingAi(harness) {
  if (!process.env.CLEW_CORPUS) return console.log("\nMoving AI maps are skipped: CLEW_CORPUS is not set.");
  const directory = join(process.env.CLEW_CORPUS, "movingai");
  printHeader("Moving AI maps", ["Map", "Moves", "Clew's best", "ms per query", "Best peer", "ms per query", "vs peer"]);
  const scenarioFiles = readdirSync(directory).filter((name) => name.endsWith(".scen") && (!harness.isQuick || name.includes("32-32")));
  for (const scenarioFile of scenarioFiles) {
    const { mapFile, queries } = sampleScenario(join(directory, scenarioFile), harness.isQuick ? 2 : 50, harness.seed);
    const mapText = readFileSync(join(directory, mapFile), "utf8");
    for (const { diagonals, clew, peer } of await harness.callInPage("solvers", "measureScenario", mapText, queries, getTimingBudget(harness))) {
      const cells = [clew, peer].flatMap(({ name, ms }) => [name, formatNumber(ms / queries.length)]);
      printRow([mapFile, MOVE_LABELS[diagonals], ...cells, formatRatio(peer.ms / clew.ms)]);
    }
  }
}

/**
 * Compares recording a run of A* with only solving it.
 * @param {Harness} harness
 */
export async function reportRecordingOverhead(harness) {
  printHeader("Recording against solving", ["Maze", "Side", "Moves", "Solve, ms", "Record and render, ms", "Render, ms", "Record / solve"]);
  for (const { kind, side, recipe } of listInputs(harness, harness.isQuick ? [21] : [1023, 4095])) {
    for (const { diagonals, ms } of await harness.callInPage("solvers", "measureRecording", recipe, getTimingBudget(harness))) {
      // If rendering takes longer than solving, its noise dominates the difference.
      const ratio = ms.solve > ms.render ? (ms.record - ms.render) / ms.solve : NaN;
      printRow([kind, side, MOVE_LABELS[diagonals], ...[ms.solve, ms.record, ms.render].map(formatNumber), formatRatio(ratio)]);
    }
  }
}

/**
 * Reports time and memory by maze size. Memory is the growth of the module's, so it includes the maze and its generator.
 * @param {Harness} harness
 */
export async function reportScaling(harness) {
  printHeader("Growth", ["Maze", "Side", "Moves", "Ticks", "Solve, ms", "ns per tick", "Bytes per tile", "With the recording", "Longest stall, ms"]);
  for (const { kind, side, recipe } of listInputs(harness, harness.isQuick ? [101] : [1295, 4095, 8192], ["cave", "terrain"])) {
    const endpoints = await harness.callInPage("solvers", "getEndpoints", recipe);
    for (const diagonals of /** @type {const} */ (["never", "no-corner-cutting"])) {
      const result = await harness.callInPage("solvers", "measureTimeAndMemory", { ...recipe, diagonals }, endpoints, getTimingBudget(harness));
      const { ticks, ms, solveBytes, recordBytes, maxStallMs } = result;
      const metrics = [ms, (ms * 1e6) / ticks, solveBytes / side ** 2, recordBytes / side ** 2, maxStallMs];
      printRow([kind, side, MOVE_LABELS[diagonals], ticks, ...metrics.map(formatNumber)]);
    }
  }
}

/**
 * Returns at most `maxCount` evenly spaced entries of a scenario. Entries are sorted by length, so all lengths are covered.
 * @param {string} path of a `.scen` file
 * @param {number} maxCount
 * @param {number} seed selects the offset of the sample
 */
function sampleScenario(path, maxCount, seed) {
  const lines = readFileSync(path, "utf8").trim().split("\n").slice(1);
  const stride = Math.ceil(lines.length / maxCount);
  const rows = lines.filter((_, index) => (index + seed) % stride === 0).map((line) => line.trim().split(/\s+/));
  const queries = rows
    .map((row) => row.slice(4).map(Number))
    .filter(([, , , , length]) => length > 0)
    .map(([startX, startY, endX, endY]) => ({ start: { x: startX, y: startY }, end: { x: endX, y: endY } }));
  return { mapFile: basename(rows[0][1]), queries };
}

/**
 * Returns a recipe for each kind of maze at each side length. A quick run has only caves.
 * @param {Harness} harness
 * @param {number[]} sides
 * @param {string[]} kinds keys of `MAZE_KINDS`
 */
function listInputs({ isQuick, seed }, sides, kinds = Object.keys(MAZE_KINDS)) {
  return (isQuick ? ["cave"] : kinds).flatMap((kind) =>
    sides.map((side) => ({ kind, side, recipe: { ...MAZE_KINDS[kind], width: side, height: side, seed } })),
  );
}

/** @param {Harness} harness */
function getTimingBudget({ isQuick }) {
  return isQuick ? { maxRounds: 1, roundMs: 0, timeLimitMs: 0 } : { maxRounds: 15, roundMs: 15, timeLimitMs: 3000 };
}
