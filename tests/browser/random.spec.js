import { expect, openPage, test } from "./page.js";

/** Runs in the page: operates visible controls at random, and checks the invariants after each action. */
async function runRandomActions([seed, actionCount]) {
  const { clew } = window;
  let rngState = seed;
  const randomBelow = (count) => Math.floor(((rngState = (Math.imul(rngState, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  const pickRandom = (list) => list[randomBelow(list.length)];
  const pickVisible = (selector) =>
    pickRandom([...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].filter((node) => !node.disabled && node.checkVisibility()));
  const setField = (field, getValue) => {
    if (!field) return;
    field.value = getValue(field);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const dispatchPointer = (type) => {
    const canvas = pickRandom([...document.querySelectorAll(".pane canvas")]);
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const init = { bubbles: true, cancelable: true, clientX: left + randomBelow(width + 40) - 20, clientY: top + randomBelow(height + 40) - 20, pointerId: randomBelow(9) ? 1 : 2, deltaY: randomBelow(1600) - 900 };
    canvas.dispatchEvent(type === "wheel" ? new WheelEvent(type, init) : new PointerEvent(type, init));
  };
  const allowRejection = (promise) => promise.catch((error) => assertInvariant(error.constructor === Error, error));
  const actions = [
    () => pickVisible("button:not([id*=export], #export-text *, [id*=print], [id*=copy]), summary, [type=radio], [type=checkbox]")?.click(),
    () => pickVisible("#toolbar input, #toggle-drawing, #toolbar button")?.click(),
    () => setField(pickVisible("select"), (field) => pickRandom([...field.options]).value),
    () => setField(pickVisible("input:not([type=radio], [type=checkbox], [type=file])"), () => pickRandom(["0", "1", "2", "7", "33", "-1", "0.5", "", "swen", "1e99"])),
    () => ["pointerdown", "pointermove", "pointermove", "pointerup"].forEach(dispatchPointer),
    () => dispatchPointer(pickRandom(["pointerdown", "pointermove", "pointerup", "pointercancel", "wheel"])),
    () => {
      const key = pickRandom([" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "PageDown", "z", "Enter", "+", "0", "Escape"]);
      document.querySelector(".pane canvas").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, shiftKey: !randomBelow(3), ctrlKey: key === "z" }));
    },
    () => clew.seek(pickRandom([0, 5, 50, 500, Infinity])),
    () => !randomBelow(6) && allowRejection(clew.configure({ generate: pickRandom(["prim", "cave", "terrain", "rooms", "division"]), width: 5 + randomBelow(40), height: 5 + randomBelow(40), seed: randomBelow(99) })),
    () => !randomBelow(3) && document.querySelector("dialog[open]")?.close(),
  ];
  let actionIndex = 0;
  function assertInvariant(condition, message) {
    if (!condition) throw new Error(`after action ${actionIndex}: ${message}`);
  }
  for (; actionIndex < actionCount; actionIndex++) {
    await pickRandom(actions)();
    if (actionIndex % 8 === 0) await new Promise(requestAnimationFrame);
    // A solve waits for any maze that is still being opened.
    const solution = clew.state().status === "found" ? await clew.solve() : undefined;
    const [{ start, end, width, height, map }, { status, cost, shortest, says }, route] = [clew.maze(), clew.state(), clew.route()];
    const isFloor = ({ x, y }) => x < width && y < height && map[y * width + x] === ".";
    const tiles = Array.from({ length: route.length / 2 }, (_, index) => ({ x: route[2 * index], y: route[2 * index + 1] }));
    const getDistance = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
    assertInvariant([start, end].flat().every(isFloor), "an endpoint is a wall");
    assertInvariant(says && !says.includes("{"), `the explanation is "${says}"`);
    assertInvariant((status === "found") === tiles.length > 0, "the route does not match the status");
    if (status === "found") {
      assertInvariant(getDistance(tiles[0], start) === 0 && [end].flat().some((exit) => getDistance(exit, tiles.at(-1)) === 0), "the route does not join the endpoints");
      assertInvariant(tiles.every((tile, index) => isFloor(tile) && (index === 0 || getDistance(tile, tiles[index - 1]) === 1)), "the route is not contiguous floor");
      assertInvariant(cost >= shortest, `cost ${cost} is less than shortest ${shortest}`);
      assertInvariant((solution ?? (await clew.solve())).cost === cost, `cost ${cost} differs from the result of solve`);
    }
  }
}

for (const seed of [1, 2, 3]) {
  test(`a thousand random actions preserve the invariants, seed ${seed}`, async ({ page }) => {
    test.slow();
    await openPage(page);
    await page.evaluate(runRandomActions, [seed, 1000]);
    await expect(page.locator("#fatal")).toBeHidden();
  });
}
