// Operates the page's controls. They are found by role and label, so that ids and classes are free to change.

/**
 * Returns the first button whose text or `aria-label` is `name`.
 * @param {string} name
 * @param {ParentNode} root
 */
export function getButton(name, root = document) {
  const button = root.querySelectorAll("button").values().find((element) => (element.ariaLabel ?? element.textContent.trim()) === name);
  if (!button) throw new Error(`No button is named "${name}".`);
  return button;
}

/**
 * Returns the first `tagName` element whose label or `aria-label` starts with `label`.
 * @template {"input" | "select"} TagName
 * @param {TagName} tagName
 * @param {string} label
 */
export function getField(tagName, label) {
  const fields = document.querySelectorAll(tagName).values();
  const field = fields.find((element) => (element.ariaLabel ?? element.labels?.[0]?.textContent.trim())?.startsWith(label));
  if (!field) throw new Error(`No ${tagName} is labeled "${label}".`);
  return field;
}

/**
 * Returns the option values of the `select` with `label`.
 * @param {string} label
 */
export function listOptionValues(label) {
  return Array.from(getField("select", label).options, (option) => option.value);
}

/**
 * Dispatches a pointer or wheel event at the center of `tile` in the first pane.
 * @param {string} eventType
 * @param {Clew.Point} tile
 * @param {number} deltaY for a wheel event
 */
export function dispatchAtTile(eventType, tile, deltaY = 0) {
  const { x, y } = window.clew.toPage(tile.x, tile.y);
  const init = { bubbles: true, cancelable: true, clientX: x, clientY: y, pointerId: 1, deltaY };
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas[role=img]"));
  canvas.dispatchEvent(eventType === "wheel" ? new WheelEvent(eventType, init) : new PointerEvent(eventType, init));
}

/**
 * Clicks an export button, and returns the file instead of downloading it.
 * @param {string} buttonName
 * @returns {Promise<Blob>}
 */
export function captureDownload(buttonName) {
  const { createObjectURL } = URL;
  return new Promise((resolve) => {
    URL.createObjectURL = (blob) => {
      URL.createObjectURL = createObjectURL;
      document.addEventListener("click", (event) => event.preventDefault(), { once: true });
      resolve(/** @type {Blob} */ (blob));
      return "#";
    };
    getButton(buttonName).click();
  });
}
