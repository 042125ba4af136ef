// Benchmarks the built page in Chromium against other path finders, and prints Markdown tables.
//
//   node benches/run.js [--quick] [--seed N] [--dist DIRECTORY] [SECTION…]

import { cpus } from "node:os";
import { parseArgs } from "node:util";

import { Harness } from "./harness.js";
import { reportFrameTimes, reportLatencies, reportPhotoScan } from "./interface.js";
import { reportAStar, reportAStarOptions, reportMovingAi, reportRecordingOverhead, reportScaling } from "./solvers.js";

const SECTIONS = {
  astar: reportAStar,
  options: reportAStarOptions,
  "moving-ai": reportMovingAi,
  recording: reportRecordingOverhead,
  growth: reportScaling,
  frames: reportFrameTimes,
  waits: reportLatencies,
  photo: reportPhotoScan,
};

const { values, positionals: sectionNames } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean", default: false },
    seed: { type: "string", default: String(Date.now() % 1_000_000) },
    dist: { type: "string", default: "dist" },
  },
});
if (sectionNames.some((name) => !Object.hasOwn(SECTIONS, name)) || !/^\d+$/.test(values.seed)) {
  console.error(`usage: run.js [--quick] [--seed N] [--dist DIRECTORY] [${Object.keys(SECTIONS).join(" | ")}]…`);
  process.exit(2);
}

const harness = await Harness.start({ distDirectory: values.dist, isQuick: values.quick, seed: Number(values.seed) });
try {
  console.log(`Seed ${harness.seed}, Chromium ${harness.browser.version()}, ${cpus().length} cores of ${cpus()[0].model}.`);
  for (const [name, reportSection] of Object.entries(SECTIONS)) {
    if (sectionNames.length === 0 || sectionNames.includes(name)) await reportSection(harness);
  }
} finally {
  await harness.stop();
}
