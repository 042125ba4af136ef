// The types of `window.clew`. Use them with: /// <reference path="clew.d.ts" />

interface Window {
  /** There once the link's maze is open at the link's tick, or its error is showing. */
  clew: Clew.Api;
}

declare namespace Clew {
  /**
   * Calls that only read answer at once. The rest resolve when the canvas shows the change.
   * A failure throws or rejects with an `Error` that holds the page's message, and changes nothing.
   */
  interface Api {
    /** Opens a maze object, text in any format, a whole link, or a file of text or a picture. */
    open(source: MazeInput | string | Blob): Promise<Opened>;
    /** Sets link parameters. The rest keep their values. */
    configure(options: Options): Promise<void>;
    /** Runs the open maze to the end, without changing the page. */
    solve(options?: RunOptions & Ends): Promise<Solution>;
    /** Pauses `ticks` further on, or back if negative. */
    step(ticks?: number): Promise<void>;
    /** Pauses at a tick. `Infinity` is the last too. */
    seek(tick: number | "end"): Promise<void>;
    play(): Promise<void>;
    pause(): Promise<void>;
    maze(): Maze;
    /** An address that reopens this maze, these options and this tick. */
    link(): string;
    state(pane?: Pane): State;
    /** `[x0, y0, x1, y1, …]` from start to exit once found, and otherwise empty. */
    route(pane?: Pane): Uint32Array;
    tile(x: number, y: number, pane?: Pane): Tile;
    /** A tile's centre in the viewport's CSS pixels. */
    toPage(x: number, y: number, pane?: Pane): Point;
    /** A tile's centre in the pixels of the picture that the maze was read from. */
    toPicture(x: number, y: number): Point;
    /** The floor tile nearest to a pixel of that picture. */
    fromPicture(x: number, y: number): Point | null;
    /** The size of the page's WebAssembly memory, in bytes. */
    memory(): number;
  }

  /** Column and row, from 0 at the top left. */
  interface Point {
    x: number;
    y: number;
  }

  /** The second pane is there only in a race. */
  type Pane = 0 | 1;
  type Status = "running" | "found" | "no-route" | "looping";

  interface Ends {
    start?: Point;
    /** Reaching any one of several finishes. */
    end?: Point | Point[];
  }

  interface Maze extends Required<Ends> {
    width: number;
    height: number;
    /** Row after row: `*` is wall and `.` is floor. */
    map: string;
    /** Shaped like `map`. A digit is the cost of entering that tile. */
    costs?: string;
    /** Present if the maze is shown with thin walls by default. */
    thinWalls?: true;
  }

  interface MazeInput extends Required<Ends> {
    /** Optional where `map` is a list of rows. */
    width?: number;
    height?: number;
    /** `*` is wall, and every other character is floor. */
    map: string | string[];
    costs?: string | string[];
    thinWalls?: boolean;
    /** Milliseconds per tick. */
    speed?: number;
  }

  interface Opened extends Required<Ends> {
    width: number;
    height: number;
    /** A sentence for each thing that had to be guessed. */
    notes: string[];
  }

  interface State {
    tick: number;
    status: Status;
    /** The walker, or the tile just closed. */
    at: Point | null;
    /** Distinct tiles entered or closed. */
    explored: number;
    /** The route's cost, once found. */
    cost: number | null;
    /** The least possible cost with the same moves, once found. */
    shortest: number | null;
    /** The sentence that explains this tick. */
    says: string;
  }

  interface Tile {
    wall: boolean;
    cost: number | null;
    marks: 0 | 1 | 2;
    set: "open" | "closed" | null;
    g: number | null;
    /** Unweighted. */
    h: number | null;
    f: number | null;
    /** The tile that it was reached from. */
    parent: Point | null;
    /** The tick at which it was first entered or opened. */
    reached: number | null;
    /** The tick at which it was closed, filled or given its second mark. */
    finished: number | null;
  }

  interface Solution {
    status: Exclude<Status, "running">;
    ticks: number;
    explored: number;
    cost: number | null;
    route: Uint32Array;
  }

  type Walker = "tremaux" | "tremaux-passages" | "tarry" | "right-hand" | "left-hand";
  type Search = "astar" | "dijkstra" | "bfs" | "dfs" | "greedy" | "bidirectional" | "jps";
  type Algorithm = Walker | Search | "dead-end-filling";
  type Corridors = "backtracker" | "prim" | "kruskal" | "wilson" | "eller" | "division" | "sidewinder" | "hunt-and-kill";
  type Ground = "rooms" | "cave" | "obstacles" | "terrain";
  type Flag = boolean | 0 | 1;

  /** A change to one of these goes back to tick 0. */
  interface RunOptions {
    algorithm?: Algorithm;
    heading?: "north" | "east" | "south" | "west" | "random";
    "walk-seed"?: number;
    diagonals?: "never" | "no-corner-cutting" | "corner-cutting" | "always";
    "diagonal-cost"?: "sqrt2" | "1.4" | "1" | 1.4 | 1;
    heuristic?: "auto" | "manhattan" | "diagonal" | "octile" | "euclidean";
    /** From 0 to 100. */
    weight?: number;
    /** Any order of the letters `nesw`. */
    order?: string;
    ties?: "newest" | "oldest" | "lowest-h" | "reading";
  }

  /** The second pane's own options. With `null`, one follows the first pane's again. */
  type VersusOptions = { [Name in keyof RunOptions as `versus.${Name}`]: RunOptions[Name] | null };

  interface Options extends RunOptions, VersusOptions, Ends {
    maze?: MazeInput | string;
    /** Whether `maze` is drawn with thin walls. */
    thin?: Flag;
    gallery?: string;
    generate?: Corridors | Ground;
    width?: number;
    height?: number;
    seed?: number;
    /** The share of dead ends opened into loops, from 0 to 1. */
    braid?: number;
    /** Whether a generated maze is shown being made. */
    watch?: Flag;
    /** A second algorithm to race. `null` ends the race. */
    versus?: Algorithm | null;
    view?: "above" | "underground";
    labels?: "auto" | "none" | "ghf" | "order" | "contours";
    look?: "auto" | "tiles" | "thin-walls";
    /** Whether a shortest route is drawn beside a longer one. */
    shortest?: Flag;
    tick?: number | "end";
    /** Ticks per second. */
    speed?: number | "auto" | "instant";
    play?: Flag;
    embed?: Flag;
  }
}
