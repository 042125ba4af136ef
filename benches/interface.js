// The user interface tables: frame times and latencies. page/interface.js takes the measurements.

import { formatNumber, formatRatio, printHeader, printRow } from "./table.js";

/** @import { Harness } from "./harness.js" */
/** @import { Latency } from "./page/timing.js" */

/** @type {Clew.Options[]} */
const SCENES = [
  { generate: "backtracker", algorithm: "tremaux" },
  { generate: "cave", algorithm: "dijkstra" },
  { generate: "terrain", algorithm: "astar", labels: "contours" },
  { generate: "obstacles", algorithm: "jps", versus: "bidirectional" },
  { generate: "kruskal", algorithm: "astar", versus: "tremaux" },
];

/** @param {Harness} harness */
export async function reportFrameTimes(harness) {
  printHeader("Frame time relative to idle", ["Maze", "Solver", "Pixels per tile", "Idle, ms", "Playing", "Scrubbing"]);
  const [side, frameCount, scenes] = harness.isQuick ? [101, 2, SCENES.slice(0, 1)] : [4095, 90, SCENES];
  for (const scene of scenes) {
    const options = { ...scene, width: side, height: side, seed: harness.seed };
    const solver = scene.versus ? `${scene.algorithm} racing ${scene.versus}` : `${scene.algorithm}`;
    for (const { tileSize, idleMs, playingMs, scrubbingMs } of await harness.callInPage("interface", "measureFrameTimes", options, frameCount)) {
      const ratios = [playingMs / idleMs, scrubbingMs / idleMs].map(formatRatio);
      printRow([`${scene.generate} ${side}²`, solver, formatNumber(tileSize), formatNumber(idleMs), ...ratios]);
    }
  }
}

/** @param {Harness} harness */
export async function reportLatencies(harness) {
  const sides = harness.isQuick ? [21] : [41, 1295, 4095];
  const columns = [];
  for (const side of sides) columns.push(await harness.callInPage("interface", "measureOperations", side, harness.seed));
  printHeader("Latency in ms, with the longest stall in brackets", ["Operation", ...sides.map((side) => `${side}²`)]);
  for (const name of Object.keys(columns[0])) printRow([name, ...columns.map((column) => formatLatency(column[name]))]);
}

/** @param {Harness} harness */
export async function reportPhotoScan(harness) {
  const width = harness.isQuick ? 1000 : 4000;
  printHeader("Scanning a photo, in ms, with the longest stall in brackets", ["Megapixels", "From file to maze on screen"]);
  printRow([(width * width * 0.75) / 1e6, formatLatency(await harness.callInPage("interface", "measurePhotoScan", width, harness.seed))]);
}

/** @param {Latency} latency */
function formatLatency({ elapsedMs, maxStallMs }) {
  return `${formatNumber(Math.round(elapsedMs))} (${formatNumber(Math.round(maxStallMs))})`;
}
