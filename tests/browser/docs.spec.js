// Runs the manual's examples. Its Rust snippets run as doc tests.

import { execSync } from "node:child_process";
import { existsSync, globSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { callApi, expect, openPage, test } from "./page.js";

const MARKDOWN_FILES = ["README.md", "CHANGELOG.md", ...readdirSync("docs").filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];

const findCaptures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const findSnippets = (text, language) => findCaptures(text, new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, "g"));
const listAnchors = (text) => findCaptures(text, /^#+ (.*)/gm).map((heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

for (const file of MARKDOWN_FILES) {
  const text = readFileSync(file, "utf8");

  test(`${file} names only files, headings and examples that exist`, () => {
    for (const target of findCaptures(text, /\]\((?!http)([^)]+)\)/g)) {
      const [path, anchor] = target.split("#");
      const linkedFile = path ? join(dirname(file), path) : file;
      expect(existsSync(linkedFile), target).toBe(true);
      if (anchor) expect(listAnchors(readFileSync(linkedFile, "utf8"))).toContain(anchor);
    }
    for (const path of findCaptures(text, /`((?:src|crates|tests|www|scripts|benches|examples)\/[\w./-]*)`/g)) expect(existsSync(path), path).toBe(true);
    for (const name of findCaptures(text, /--example (\w+)/g)) expect(globSync(`{.,crates/*}/examples/${name}.rs`), name).toHaveLength(1);
  });

  test(`${file}'s links, mazes and scripts work`, async ({ page }) => {
    for (const link of [...findCaptures(text, /localhost:8080\/(\?[^\s)]+)/g), ...findCaptures(text, /`(\?\w+=[^`…]+)`/g)]) {
      await openPage(page, link);
      await expect(page.locator("#error, #notice").filter({ visible: true }), link).toHaveCount(0);
    }
    await openPage(page);
    for (const maze of [...findSnippets(text, "json"), ...findSnippets(text, "text")]) {
      await callApi(page, "open", maze);
      expect((await callApi(page, "solve")).status, maze).toBe("found");
    }
    for (const script of findSnippets(text, "js")) {
      await page.evaluate(`(async (console) => { ${script} })({ assert(condition) { if (!condition) throw new Error("an assertion failed"); } })`);
    }
    // Only examples whose input file is in the repository can be run.
    for (const command of findCaptures(text, /^\.\/dev (cargo run --example \w+(?: -- www\/.*)?)$/gm)) {
      test.setTimeout(600_000);
      expect(execSync(command, { stdio: "pipe" }).length, command).toBeGreaterThan(0);
    }
  });
}

test("every value in the tables of link parameters is accepted", async ({ page }) => {
  await openPage(page);
  const rows = [...readFileSync("docs/links.md", "utf8").matchAll(/^\| `([\w-]+)` \| (`.*) \|$/gm)];
  expect(rows.length).toBeGreaterThan(15);
  for (const [, name, values] of rows) {
    for (const value of findCaptures(values, /`([^`]+)`/g)) await callApi(page, "configure", { algorithm: "tremaux", view: "above", [name]: value });
  }
});
