//! File names and CSV.

use clew::solve::Algorithm;
use clew_render::export::{build_file_name, format_route_csv};

use crate::fixtures::{build_open_maze, run_algorithm};

#[test]
fn file_names_are_portable_and_keep_the_words_of_the_title() {
    let names = ["../a b:c.txt", "Лабиринт 2", "???"].map(|title| build_file_name(title, "png"));
    assert_eq!(names, ["a-b-c.png", "Лабиринт-2.png", "maze.png"]);
}

#[test]
fn route_csv_has_a_row_for_each_tile() {
    let run = run_algorithm(&build_open_maze(3, 1), Algorithm::AStar);
    let csv = format_route_csv(&run.route_at(u32::MAX).unwrap().points, run.maze().grid());
    assert_eq!(csv, "step,x,y,tile cost\r\n0,0,0,1\r\n1,1,0,1\r\n2,2,0,1\r\n");
}
