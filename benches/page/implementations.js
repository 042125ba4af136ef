// Adapts Clew and its peers to one interface.

/** @typedef {{start: Clew.Point, end: Clew.Point}} Endpoints */
/** @typedef {"never" | "no-corner-cutting"} Diagonals */

/**
 * @typedef {object} Implementation
 * @property {(endpoints: Endpoints) => any} solve the only part that is timed
 * @property {(result: any) => ArrayLike<number>} getRoute converts the result of `solve` to `[x0, y0, x1, y1, …]`
 * @property {() => void} [reset] must be called before each `solve`
 */

/** Clew's integer costs approximate √2 to within this relative error. */
const COST_TOLERANCE = 2e-6;

const importPeer = (/** @type {string} */ name) => import(`/peers/${name}.js`);
const [rustPeers, { default: PF }] = await Promise.all([importPeer("clew_peers"), importPeer("pathfinding")]);
await rustPeers.default();

/** The maze that Clew has open, converted to each peer's representation. */
export class Fixture {
  /** @param {Clew.Maze} maze with one exit */
  constructor({ width, height, map, costs, start, end }) {
    this.endpoints = /** @type {Endpoints} */ ({ start, end });
    this.width = width;
    this.hasUniformCosts = !costs;
    /** Each tile's cost, or 0 for a wall. */
    this.tileCosts = new Uint8Array(map.length).map((_, index) => (map[index] === "*" ? 0 : Number(costs?.[index]) || 1));
    this.crateMap = new rustPeers.CrateMap(width, this.tileCosts);
    this.pathFindingJsGrid = this.hasUniformCosts ? new PF.Grid(width, height) : null;
    this.pathFindingJsGrid?.nodes.forEach((/** @type {any[]} */ row, /** @type {number} */ y) =>
      row.forEach((node, x) => (node.walkable = this.tileCosts[y * width + x] > 0)),
    );
  }

  /**
   * @param {"astar" | "jps"} algorithm
   * @param {Diagonals} diagonals
   * @returns {Implementation}
   */
  createClew(algorithm, diagonals) {
    return {
      solve: (endpoints) => window.clew.solve({ algorithm, diagonals, ...(endpoints !== this.endpoints && endpoints) }),
      getRoute: ({ route }) => route,
    };
  }

  /**
   * @param {Diagonals} diagonals
   * @returns {Implementation}
   */
  createPathfindingCrate(diagonals) {
    const hasDiagonals = diagonals !== "never";
    return {
      solve: ({ start, end }) => this.crateMap.route(start.x, start.y, end.x, end.y, hasDiagonals),
      getRoute: (route) => route,
    };
  }

  /** @returns {Implementation} */
  createGridPathfindingCrate() {
    const map = new rustPeers.JumpMap(this.width, this.tileCosts);
    return { solve: ({ start, end }) => map.route(start.x, start.y, end.x, end.y), getRoute: (route) => route };
  }

  /**
   * The library's manual clones the grid for each search. This resets it instead, untimed.
   * @param {"AStarFinder" | "JumpPointFinder"} finderName
   * @param {Diagonals} diagonals
   * @returns {Implementation}
   */
  createPathFindingJs(finderName, diagonals) {
    const hasDiagonals = diagonals !== "never";
    const finder = new PF[finderName]({
      diagonalMovement: hasDiagonals ? PF.DiagonalMovement.OnlyWhenNoObstacles : PF.DiagonalMovement.Never,
      heuristic: hasDiagonals ? PF.Heuristic.octile : PF.Heuristic.manhattan,
    });
    return {
      solve: ({ start, end }) => finder.findPath(start.x, start.y, end.x, end.y, this.pathFindingJsGrid),
      getRoute: (pairs) => pairs.flat(),
      reset: () => {
        for (const row of this.pathFindingJsGrid.nodes) {
          for (const node of row) {
            node.g = node.h = node.f = 0;
            node.opened = node.closed = false;
            node.parent = null;
          }
        }
      },
    };
  }

  /**
   * Rejects unless all `implementations` find routes of equal cost between `endpoints`.
   * @param {Record<string, Implementation>} implementations
   * @param {Endpoints} endpoints
   */
  async assertEqualCosts(implementations, endpoints) {
    const costs = [];
    for (const { solve, getRoute, reset } of Object.values(implementations)) {
      reset?.();
      costs.push(this.#computeCost(getRoute(await solve(endpoints))));
    }
    const [minCost, maxCost] = [Math.min(...costs), Math.max(...costs)];
    if (!(minCost > 0 && maxCost <= minCost * (1 + COST_TOLERANCE))) {
      throw new Error(`${Object.keys(implementations)} returned costs ${costs} for ${JSON.stringify(endpoints)}.`);
    }
  }

  /**
   * Returns the cost of `route`, or `NaN` if it enters a wall.
   * @param {ArrayLike<number>} route
   */
  #computeCost(route) {
    let cost = 0;
    for (let index = 2; index < route.length; index += 2) {
      const [x, y] = [route[index], route[index + 1]];
      cost += Math.hypot(x - route[index - 2], y - route[index - 1]) * (this.tileCosts[y * this.width + x] || NaN);
    }
    return cost;
  }
}
