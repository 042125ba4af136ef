// Shows a message over the page when Clew cannot start, or when its WebAssembly instance has trapped.
//
// A panic, a failed allocation and a stack overflow all end in a trap, after which Rust's state is unusable.
// wasm-bindgen's abort hook needs `panic = "unwind"`, so traps are detected where they reach JavaScript.

const RECOVERY_HINT = "Your maze is kept, in the address or under My mazes.";

const MESSAGES = {
  unsupported: `Clew needs WebAssembly, which this browser lacks or has switched off. ${RECOVERY_HINT}`,
  loadFailed: `Clew could not be loaded. ${RECOVERY_HINT} Reload to try again, or use a newer browser.`,
  trapped: `Clew has stopped because of a fault. ${RECOVERY_HINT} Reload to go on.`,
};

/**
 * Shows the message for `cause`. Later calls do nothing, as later errors follow from the first.
 * @param {keyof typeof MESSAGES} cause
 */
export function showFatalError(cause) {
  const element = document.getElementById("fatal");
  if (!element?.hidden) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  element.hidden = false;
  element.setAttribute("role", "alert");
  element.textContent = MESSAGES[cause];
}

/** Reports traps in event handlers, animation frames and futures, which reach the window uncaught. */
export function reportUncaughtTraps() {
  /** @param {unknown} error */
  const reportIfTrap = (error) => {
    // A user's script can overflow the stack too, and that leaves the instance intact.
    const isOverflowInWasm = isStackOverflow(error) && error.stack?.includes("wasm-function");
    if (error instanceof WebAssembly.RuntimeError || isOverflowInWasm) showFatalError("trapped");
  };
  addEventListener("error", (event) => reportIfTrap(event.error));
  addEventListener("unhandledrejection", (event) => reportIfTrap(event.reason));
}

/**
 * Wraps each method of `api` in place, to report a trap even if the calling script catches it.
 * @param {Clew.Api} api
 */
export function reportTrapsInMethods(api) {
  /** @param {unknown} error */
  const reportIfTrap = (error) => {
    if (error instanceof WebAssembly.RuntimeError || isStackOverflow(error)) showFatalError("trapped");
  };
  for (const [name, method] of Object.entries(api)) {
    /** @param {unknown[]} args */
    const wrapper = (...args) => {
      try {
        return method(...args);
      } catch (error) {
        // Deferred, because the stack may be full.
        setTimeout(reportIfTrap, 0, error);
        throw error;
      }
    };
    Reflect.set(api, name, wrapper);
  }
}

/**
 * @param {unknown} error
 * @returns {error is Error} `true` for the `RangeError` of Chromium and WebKit, and the `InternalError` of Firefox
 */
function isStackOverflow(error) {
  return error instanceof Error && ["RangeError", "InternalError"].includes(error.name);
}
