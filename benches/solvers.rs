//! Native benchmarks of the solvers: `cargo bench --bench solvers [-- FILTER]`.
//!
//! Throughput is in ticks per second. Except in the `workspace` group, buffers are reused between iterations.

use std::hint::black_box;

use clew::generate::{Generator, Recipe};
use clew::maze::{Diagonals, Maze};
use clew::run::Run;
use clew::solve::{Algorithm, Settings, Workspace, solve, solve_with};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};

const MAZE_SIDE: u32 = 501;

fn generate_maze(generator: Generator) -> Maze {
    Recipe { generator, width: MAZE_SIDE, height: MAZE_SIDE, seed: 1, ..Recipe::default() }
        .generate()
        .unwrap()
        .maze
}

fn set_tick_throughput(group: &mut BenchmarkGroup<WallTime>, maze: &Maze, settings: &Settings) {
    group.throughput(Throughput::Elements(solve(maze, settings).unwrap().tick_count.into()));
}

fn bench_solve(group: &mut BenchmarkGroup<WallTime>, name: &str, maze: &Maze, settings: &Settings) {
    let mut workspace = Workspace::new();
    set_tick_throughput(group, maze, settings);
    group.bench_function(name, |bencher| {
        bencher.iter(|| solve_with(black_box(maze), settings, &mut workspace).unwrap())
    });
}

/// A* with each of its three frontiers, on corridors, obstacles and terrain.
fn bench_astar(criterion: &mut Criterion) {
    let astar = Settings::of(Algorithm::AStar);
    let mut group = criterion.benchmark_group("astar");
    for generator in [Generator::Backtracker, Generator::Obstacles, Generator::Terrain] {
        let maze = generate_maze(generator);
        for (variant, settings) in [
            ("four-connected", astar),
            ("eight-connected", Settings { diagonals: Diagonals::NoCornerCutting, ..astar }),
            ("weighted", Settings { weight: 1.5, ..astar }),
        ] {
            bench_solve(&mut group, &format!("{generator}/{variant}"), &maze, &settings);
        }
    }
}

/// Every algorithm with default options, on a perfect maze.
fn bench_algorithms(criterion: &mut Criterion) {
    let maze = generate_maze(Generator::Backtracker);
    let mut group = criterion.benchmark_group("algorithm");
    for algorithm in Algorithm::all() {
        bench_solve(&mut group, algorithm.name(), &maze, &Settings::of(algorithm));
    }
}

/// Recording a run, including the baseline search that a walker needs.
fn bench_recording(criterion: &mut Criterion) {
    let (maze, mut workspace) = (generate_maze(Generator::Backtracker), Workspace::new());
    let mut group = criterion.benchmark_group("record");
    for settings in [Algorithm::AStar, Algorithm::Tremaux].map(Settings::of) {
        set_tick_throughput(&mut group, &maze, &settings);
        group.bench_function(settings.algorithm.name(), |bencher| {
            bencher.iter(|| {
                let mut run = Run::with_workspace(black_box(&maze), &settings, &mut workspace).unwrap();
                while !run.advance_with(u32::MAX, &mut workspace).unwrap() {}
                run
            });
        });
    }
}

/// A query that ends at tick 0, which isolates the cost of initializing buffers.
fn bench_workspace(criterion: &mut Criterion) {
    let (maze, settings) = (generate_maze(Generator::Backtracker), Settings::of(Algorithm::AStar));
    let (maze, mut workspace) =
        (maze.with_endpoints(maze.start(), vec![maze.start()]).unwrap(), Workspace::new());
    let mut group = criterion.benchmark_group("workspace");
    group.bench_function("new", |bencher| bencher.iter(|| solve(black_box(&maze), &settings).unwrap()));
    group.bench_function("reused", |bencher| {
        bencher.iter(|| solve_with(black_box(&maze), &settings, &mut workspace).unwrap());
    });
}

criterion_group!(benches, bench_astar, bench_algorithms, bench_recording, bench_workspace);
criterion_main!(benches);
