// Builds the peers, the other path-finding libraries, for the browser.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const WASM_TARGET = "wasm32-unknown-unknown";

/** Compiles the Rust peers, and returns the directory of their module and its bindings. */
export function buildRustPeers() {
  const crateDirectory = join(import.meta.dirname, "peers");
  const targetDirectory = join(import.meta.dirname, "../target/peers");
  const outputDirectory = join(targetDirectory, "bindings");
  /** @type {(program: string, ...args: string[]) => void} */
  const runCommand = (program, ...args) => void execFileSync(program, args, { cwd: crateDirectory, stdio: "inherit" });
  runCommand("cargo", "build", "--quiet", "--locked", "--release", "--target", WASM_TARGET, "--target-dir", targetDirectory);
  runCommand("wasm-bindgen", "--target", "web", "--out-dir", outputDirectory, join(targetDirectory, WASM_TARGET, "release/clew_peers.wasm"));
  return outputDirectory;
}

/** Returns the source of PathFinding.js as one ES module. The package's own browser bundle is out of date. */
export function bundlePathFindingJs() {
  /** @type {Map<string, string>} The source of each CommonJS module, by file. */
  const sources = new Map();
  /** @type {(specifier: string, importer: string) => string} Returns the expression that replaces `require(specifier)`. */
  const addModule = (specifier, importer) => {
    const file = createRequire(importer).resolve(specifier);
    if (!sources.has(file)) {
      sources.set(file, "");
      const source = readFileSync(file, "utf8");
      sources.set(file, source.replace(/require\('(.+?)'\)/g, (_, dependency) => addModule(dependency, file)));
    }
    return `loadModule(${[...sources.keys()].indexOf(file)})`;
  };
  const entryExpression = addModule("pathfinding", import.meta.url);
  return `
    const factories = [${[...sources.values()].map((source) => `function (module, exports) {${source}\n}`)}];
    const modules = [];
    function loadModule(index) {
      if (!modules[index]) {
        const module = (modules[index] = { exports: {} });
        factories[index].call(module.exports, module, module.exports);
      }
      return modules[index].exports;
    }
    export default ${entryExpression};`;
}
