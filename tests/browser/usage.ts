// A script written against the published declarations. tsc checks it, and release-types.spec.js runs it.

// oxlint-disable-next-line triple-slash-reference -- The declarations are global, so this is how they are used.
/// <reference path="../../www/clew.d.ts" />

export async function usage(clew: Window["clew"]): Promise<string> {
  await clew.open({ start: { x: 1, y: 0 }, end: [{ x: 3, y: 0 }], map: ["*.*.*", "*...*"] });
  await clew.configure({ algorithm: "astar", versus: "astar", "versus.diagonals": "always", play: false, embed: 0 });
  await clew.seek(Infinity);
  const states: Clew.State[] = [clew.state(), clew.state(1)];
  await clew.configure({ versus: null });
  const { route } = await clew.solve({ algorithm: "bfs", end: { x: 2, y: 1 } });
  return `${states.map(({ cost }) => cost?.toFixed(1)).join(" against ")}, then ${route.length / 2} tiles`;
}

export function rejectedCalls(clew: Clew.Api) {
  // @ts-expect-error There is no such algorithm.
  clew.configure({ algorithm: "a-star" });
  // @ts-expect-error `solve` takes no source.
  clew.solve({ gallery: "cup" });
  // @ts-expect-error `at` is null for a search at tick 0.
  return clew.state().at.x;
}
