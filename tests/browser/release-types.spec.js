// Checks dist/clew.d.ts against the real `window.clew`.

import { resolve } from "node:path";
import { API, SymbolFlags } from "typescript/sync";
import { SMALL_MAZE, callApi, expect, openPage, test } from "./page.js";
import { usage } from "./usage.ts";

/**
 * Maps each member of an interface in the `Clew` namespace to the string literals in its type.
 * @param {string} interfaceName
 * @returns {Record<string, string[]>}
 */
function getDeclaredMembers(interfaceName) {
  using compiler = new API();
  const { checker } = compiler.createProgram([resolve("dist/clew.d.ts")], { types: [], lib: ["lib.es5.d.ts"] }).getProject();
  const symbol = checker.resolveName("Clew", SymbolFlags.Namespace).getExports().get(interfaceName);
  const getLiterals = (type) => (type.getTypes() ?? [type]).filter((variant) => variant.isStringLiteralType()).map(({ value }) => value);
  const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties();
  return Object.fromEntries(members.map((member) => [member.name, getLiterals(checker.getTypeOfSymbol(member))]));
}

/** @param {object} object */
const getSortedKeys = (object) => Object.keys(object).toSorted();

test("window.clew and its results have the declared keys", async ({ page }) => {
  await openPage(page);
  // Only a lattice keeps `thinWalls`, so every cell has to be floor.
  const map = SMALL_MAZE.map.with(3, "*.*...*");
  const actualValues = {
    Api: await page.evaluate(() => ({ ...window.clew })),
    Opened: await callApi(page, "open", { ...SMALL_MAZE, map, thinWalls: true, costs: map.map((row) => row.replaceAll(".", "2")) }),
    Maze: await callApi(page, "maze"),
    State: await callApi(page, "state"),
    Tile: await callApi(page, "tile", 1, 1),
    Solution: await callApi(page, "solve"),
    Point: await callApi(page, "toPage", 1, 1),
  };
  for (const [name, actual] of Object.entries(actualValues)) {
    expect(getSortedKeys(actual), name).toEqual(getSortedKeys(getDeclaredMembers(name)));
  }
});

test("each declared option exists and accepts the declared values", async ({ page }) => {
  await openPage(page);
  for (const [name, declaredValues] of Object.entries(getDeclaredMembers("Options"))) {
    const message = await page.evaluate((option) => window.clew.configure({ [option]: "?" }).catch((error) => error.message), name);
    expect(message, name).not.toContain("no parameter");
    // These also accept numbers, so their error messages are not plain lists.
    if (declaredValues.length === 0 || ["tick", "speed"].includes(name)) continue;
    const acceptedValues = message.match(/Use (.*)\.$/)[1].split(/, | or /);
    expect(acceptedValues.toSorted(), name).toEqual(declaredValues.toSorted());
  }
});

test("the usage example runs", async ({ page }) => {
  await openPage(page);
  expect(await page.evaluate(`(${usage})(window.clew)`)).toBe("4.0 against 2.8, then 3 tiles");
});
