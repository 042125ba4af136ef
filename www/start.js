// Loads the page's WebAssembly module, and then registers the service worker.

import { reportTrapsInMethods, reportUncaughtTraps, showFatalError } from "./fatal.js";

/** The module dispatches this event on the window, synchronously, once it has set `window.clew`. */
const READY_EVENT = "clew-ready";

// Trunk writes `js` and `wasm` into this script's tag, and scripts/release.sh adds `basePath`, the release directory.
const { js = "", wasm = "", basePath } = document.getElementById("clew-loader")?.dataset ?? {};

if (typeof WebAssembly === "object") await loadModule();
else showFatalError("unsupported");

async function loadModule() {
  reportUncaughtTraps();
  addEventListener(READY_EVENT, handleReady, { once: true });
  try {
    const bindings = await import(new URL(js, document.baseURI).href);
    await bindings.default({ module_or_path: new URL(wasm, document.baseURI) });
  } catch (error) {
    showFatalError("loadFailed");
    console.error(error);
  }
}

function handleReady() {
  reportTrapsInMethods(window.clew);
  // Registration fails over plain HTTP and where storage is blocked. Only offline use depends on it.
  if (basePath) registerServiceWorker().catch(() => {});
}

/** Registers the service worker, and tells it which release this tab runs. */
async function registerServiceWorker() {
  await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  (await navigator.serviceWorker.ready).active?.postMessage(basePath);
}
