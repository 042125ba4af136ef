// Renders www/icons/ from www/icon.svg: `./dev node scripts/icons.js`.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";

const ICONS = [
  { name: "192", size: 192, style: "" },
  { name: "512", size: 512, style: "" },
  // A launcher crops a maskable icon to its own shape, so the artwork is padded.
  { name: "maskable", size: 512, style: "background: #2b3545; padding: 14%" },
];

const browser = await chromium.launch({ executablePath: process.env.CLEW_CHROMIUM });
for (const { name, size, style } of ICONS) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; ${style}">${readFileSync("www/icon.svg", "utf8")}`);
  await page.screenshot({ path: `www/icons/${name}.png`, omitBackground: true });
}
await browser.close();
