// Records a race in the built page as docs/race.gif: `./dev build && ./dev node scripts/animate.js`.

import { writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
// @ts-expect-error gifenc has no type declarations.
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { serveDirectory } from "./serve.js";

const LAST_FRAME = 48;
/** Pixels that are unchanged from the previous frame are transparent, which keeps the file small. */
const TRANSPARENT_INDEX = 255;

writeFileSync("docs/race.gif", encodeGif(await captureFrames()));

/** Returns screenshots at evenly spaced ticks of a race. */
async function captureFrames() {
  const server = await serveDirectory("dist");
  const browser = await chromium.launch({ executablePath: process.env.CLEW_CHROMIUM });
  const page = await browser.newPage({ viewport: { width: 1280, height: 680 } });
  await page.goto(`${server.url}?gallery=garden&versus=astar&tick=end`);
  await page.waitForFunction(() => window.clew);
  const lastTick = Number(await page.getByRole("slider", { name: "Timeline" }).getAttribute("max"));
  const frames = [];
  for (let index = 0; index <= LAST_FRAME; index++) {
    await page.evaluate((tick) => window.clew.seek(tick), Math.round((lastTick * index) / LAST_FRAME));
    frames.push(PNG.sync.read(await page.screenshot()));
  }
  await browser.close();
  server.close();
  return frames;
}

/**
 * @param {PNG[]} frames
 * @returns {Uint8Array}
 */
function encodeGif(frames) {
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat([frames[LAST_FRAME / 2].data, frames[LAST_FRAME].data])), TRANSPARENT_INDEX);
  const encoder = gifenc.GIFEncoder();
  let previousPixels = new Uint8Array();
  for (const [index, { data, width, height }] of frames.entries()) {
    /** @type {Uint8Array<ArrayBuffer>} */
    const pixels = gifenc.applyPalette(new Uint8Array(data), palette);
    const changedPixels = pixels.map((color, offset) => (color === previousPixels[offset] ? TRANSPARENT_INDEX : color));
    const options = { delay: index === LAST_FRAME ? 3000 : 140, transparent: true, transparentIndex: TRANSPARENT_INDEX, dispose: 1 };
    encoder.writeFrame(changedPixels, width, height, index === 0 ? { ...options, palette: [...palette, [0, 0, 0]] } : options);
    previousPixels = pixels;
  }
  encoder.finish();
  return encoder.bytes();
}
