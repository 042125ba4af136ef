// The worker's entry point. It loads the worker's WebAssembly module, and passes it each message.

const bindings = loadBindings();

// A rejected promise does not fire the page's `error` listener, so a failed load or a trap is reported explicitly.
addEventListener("message", ({ data }) => bindings.then(({ handleMessage }) => handleMessage(data)).catch(reportError));

/** @returns {Promise<{ handleMessage: (message: unknown) => void }>} */
async function loadBindings() {
  const module = await import(new URL("worker.js", import.meta.url).href);
  await module.default({ module_or_path: new URL("worker_bg.wasm", import.meta.url) });
  return module;
}
