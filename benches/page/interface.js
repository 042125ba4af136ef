// The user interface measurements. They operate the page's controls while it renders frames.

import { captureDownload, dispatchAtTile, getButton, getField, listOptionValues } from "./controls.js";
import { measureFrameMs, measureLatency, sleep, waitForFrame, waitUntil } from "./timing.js";

/** @import { Latency } from "./timing.js" */

const { clew } = window;

/** In CSS pixels: the whole maze, and then the sizes at which each kind of glyph is densest. */
const TILE_SIZES = [0, 2, 11, 17, 44];

/** The label of each format's export button. */
const EXPORT_BUTTONS = { json: "JSON", text: "Text", "moving-ai": "Moving AI", png: "PNG", svg: "SVG", csv: "The route as CSV" };

/** Long enough for the page to store an edit. */
const AUTOSAVE_WAIT_MS = 700;

/**
 * Returns the mean frame times while idle, playing and scrubbing, at each of `TILE_SIZES`.
 * @param {Clew.Options} options
 * @param {number} frameCount
 */
export async function measureFrameTimes(options, frameCount) {
  await clew.configure({ ...options, tick: "end" });
  const timeline = getField("input", "Timeline");
  const lastTick = Number(timeline.max);
  const results = [];
  for (const minTileSize of TILE_SIZES) {
    await clew.seek(Math.floor(lastTick / 3));
    const position = /** @type {Clew.Point} */ (clew.state().at);
    const getTileSize = () => clew.toPage(position.x + 1, position.y).x - clew.toPage(position.x, position.y).x;
    while (getTileSize() < minTileSize) dispatchAtTile("wheel", position, -20);
    const idleMs = await measureFrameMs(frameCount);
    await clew.play();
    const playingMs = await measureFrameMs(frameCount);
    const scrubbingMs = await measureFrameMs(frameCount, (index) => {
      // Steps of the golden ratio cover the timeline evenly.
      timeline.value = String(Math.floor(lastTick * ((index * 0.618) % 1)));
      timeline.dispatchEvent(new Event("input", { bubbles: true }));
    });
    results.push({ tileSize: getTileSize(), idleMs, playingMs, scrubbingMs });
  }
  return results;
}

/**
 * Returns the latency of each operation that a user waits for, on a maze of `side` × `side` tiles.
 * @param {number} side
 * @param {number} seed
 */
export async function measureOperations(side, seed) {
  /** @type {Record<string, Latency>} */
  const latencies = {};
  /** @type {(name: string, task: () => unknown) => Promise<Latency>} */
  const measureOperation = async (name, task) => (latencies[name] = await measureLatency(task));
  const recipe = { width: side, height: side, seed };
  const center = { x: (side >> 1) | 1, y: (side >> 1) | 1 };

  for (const generate of /** @type {Clew.Options["generate"][]} */ (listOptionValues("Generator"))) {
    await measureOperation(`Generate: ${generate}`, () => clew.configure({ generate, ...recipe }));
  }
  await clew.configure({ generate: "backtracker", ...recipe, algorithm: "left-hand" });
  for (const algorithm of /** @type {Clew.Algorithm[]} */ (listOptionValues("Algorithm"))) {
    await measureOperation(`Record: ${algorithm}`, () => clew.configure({ algorithm, tick: "end" }));
  }
  await measureOperation("Race", () => clew.configure({ algorithm: "astar", versus: "tremaux", tick: "end" }));
  await clew.configure({ versus: null, tick: "end" });
  await measureOperation("Step back, with the open list", () => clew.step(-1));
  await measureOperation("Compare all", compareAllSolvers);
  getButton("Close", document.querySelector("dialog[open]") ?? document).click();
  await clew.seek(Infinity);
  await measureOperation("Zoom in and out, 20 frames", () => measureFrameMs(20, (index) => dispatchAtTile("wheel", center, index < 10 ? -200 : 200)));

  /** @type {Record<string, Blob>} */
  const files = {};
  const withRunCheckbox = getField("input", "With the run");
  if (withRunCheckbox.checked) withRunCheckbox.click();
  for (const [format, buttonName] of Object.entries(EXPORT_BUTTONS)) {
    await measureOperation(`Save: ${format}`, async () => (files[format] = await captureDownload(buttonName)));
  }

  getButton("Draw").click();
  await measureOperation("A stroke of 20 frames, and the new route", () => drawStroke(center, side / 3));
  await measureOperation("Storing the drawing", () => sleep(AUTOSAVE_WAIT_MS));
  await measureOperation("Undo", () => {
    getButton("Undo").click();
    return clew.seek(Infinity);
  });
  getButton("Draw").click();
  await sleep(AUTOSAVE_WAIT_MS);

  let link = "";
  await measureOperation("Make a link", () => (link = clew.link()));
  await measureOperation("Open: link", () => clew.open(link.replace(/&tick=\d+/, "")));
  for (const format of ["json", "text", "moving-ai", "png"]) await measureOperation(`Open: ${format}`, () => clew.open(files[format]));
  return latencies;
}

/** Opens the comparison dialog, and waits until no row is pending. */
async function compareAllSolvers() {
  getButton("Compare all").click();
  await waitUntil(() => {
    const text = document.querySelector("dialog[open] tbody")?.textContent;
    return text && !text.includes("…");
  });
}

/**
 * Draws eastwards from `startTile` over 20 frames, and waits until the new run is recorded.
 * @param {Clew.Point} startTile
 * @param {number} tileCount the stroke's length
 */
async function drawStroke(startTile, tileCount) {
  dispatchAtTile("pointerdown", { x: startTile.x + 1, y: startTile.y + 1 });
  await measureFrameMs(20, (index) => dispatchAtTile("pointermove", { x: startTile.x + Math.floor((index * tileCount) / 20), y: startTile.y }));
  dispatchAtTile("pointerup", startTile);
  await waitForFrame();
  await clew.seek(Infinity);
}

/**
 * Returns the latency of opening a photo of a maze. Rejects if the scan changes the shortest route's cost.
 * @param {number} imageWidth in pixels
 * @param {number} seed
 */
export async function measurePhotoScan(imageWidth, seed) {
  await clew.configure({ generate: "backtracker", width: 61, height: 41, seed, algorithm: "astar" });
  const { cost: expectedCost } = await clew.solve();
  const file = await renderPhoto(clew.maze(), imageWidth);
  const latency = await measureLatency(() => clew.open(file));
  const { cost } = await clew.solve();
  if (cost !== expectedCost) throw new Error(`The scanned maze's route costs ${cost}; expected ${expectedCost}.`);
  return latency;
}

/**
 * Returns a 4:3 JPEG of `maze` with thin walls, unevenly lit and rotated by 3°.
 * @param {Clew.Maze} maze
 * @param {number} imageWidth in pixels
 */
function renderPhoto({ map, width }, imageWidth) {
  const canvas = new OffscreenCanvas(imageWidth, imageWidth * 0.75);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const gradient = context.createLinearGradient(0, 0, imageWidth, imageWidth);
  gradient.addColorStop(0, "#f4efe4");
  gradient.addColorStop(1, "#8f8a80");
  context.fillStyle = gradient;
  context.fillRect(0, 0, imageWidth, imageWidth);
  context.setTransform(new DOMMatrix().translate(imageWidth * 0.13, imageWidth * 0.08).rotate(3).scale(imageWidth / 80));
  Object.assign(context, { strokeStyle: "#222", lineWidth: 0.25, lineCap: "square" });
  for (let index = 0; index < map.length; index++) {
    const [x, y] = [index % width, Math.floor(index / width)];
    if (map[index] !== "*" || (x + y) % 2 === 0) continue;
    context.moveTo(x - (x % 2), y - (y % 2));
    context.lineTo(x + (x % 2), y + (y % 2));
  }
  context.stroke();
  return canvas.convertToBlob({ type: "image/jpeg" });
}
