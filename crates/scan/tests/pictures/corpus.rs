//! Third-party images, in the directory that `CLEW_CORPUS` names. Their labels are model-labelled.

use std::path::PathBuf;

use clew::maze::Point;
use clew_scan::{CellCount, GridKind, Hints, RgbaImage, Samples, Scan};
use serde_json::Value;

use crate::geometry::distance;
use crate::image_io::load_image;
use crate::scoring::{
    BfsTree, CheckResult, build_endpoint_hints, check_tiles, nearest_floor, scan_confidently,
    scan_with_hints, scan_without_hints, tile_center,
};

fn get_corpus_directory() -> PathBuf {
    std::env::var_os("CLEW_CORPUS").expect("CLEW_CORPUS must name the corpus directory").into()
}

/// Returns the label of each image in `imports/`, by file name.
fn load_import_labels() -> serde_json::Map<String, Value> {
    let json = std::fs::read(get_corpus_directory().join("imports/expected.json")).unwrap();
    let mut labels: serde_json::Map<String, Value> = serde_json::from_slice(&json).unwrap();
    labels.retain(|file_name, _| file_name.ends_with(".png") || file_name.ends_with(".jpg"));
    assert!(!labels.is_empty());
    labels
}

fn load_import(file_name: &str) -> RgbaImage {
    load_image(&get_corpus_directory().join("imports").join(file_name))
}

fn parse_map(label: &Value) -> Vec<Vec<bool>> {
    let parse_row = |row: &Value| row.as_str().unwrap().chars().map(|tile| tile == '*').collect();
    label["map"].as_array().unwrap().iter().map(parse_row).collect()
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn every_import_is_exact_or_ambiguous_as_labeled() {
    let check_import = |file_name: &str, label: &Value| {
        let scan = scan_without_hints(&load_import(file_name))?;
        if scan.is_ambiguous() {
            return if label["outcome"] == "exact" { Err(scan.warnings[0].to_string()) } else { Ok(()) };
        }
        check_tiles(scan.maze.grid(), &parse_map(label))?;
        let endpoints = [scan.maze.start(), scan.maze.exits()[0]]
            .map(|Point { x, y }| serde_json::json!({"x": x, "y": y}));
        if endpoints == [label["start"].clone(), label["end"].clone()] {
            Ok(())
        } else {
            Err(format!("the endpoints are {endpoints:?}"))
        }
    };
    let labels = load_import_labels();
    let failures: Vec<String> = labels
        .iter()
        .filter_map(|(file_name, label)| {
            Some(format!("{file_name}: {}", check_import(file_name, label).err()?))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn low_angle_photo_reaches_its_map_through_hints() {
    let file_name = "oblique-contest.jpg";
    let (image, expected) = (load_import(file_name), parse_map(&load_import_labels()[file_name]));
    let corners = Some([(561.0, 191.0), (1233.0, 279.0), (499.0, 778.0), (36.0, 361.0)].map(Into::into));
    let samples = Some(Samples { wall: (400.0, 687.0).into(), floor: (500.0, 680.0).into() });
    let cell_count = Some(CellCount { columns: 16, rows: 16 });
    for cell_count in [cell_count, None] {
        let scan =
            scan_with_hints(&image, Hints { corners, samples, cell_count, ..Hints::default() }).unwrap();
        assert_eq!(check_tiles(scan.maze.grid(), &expected), Ok(()), "with {cell_count:?}");
    }
}

#[test]
#[ignore = "needs CLEW_CORPUS"]
fn every_image_has_its_labeled_route_and_endpoints() {
    let directory = get_corpus_directory().join("pictures");
    let labels: Vec<Value> =
        serde_json::from_slice(&std::fs::read(directory.join("expected.json")).unwrap()).unwrap();
    assert!(!labels.is_empty());
    let check_label = |label: &Value| {
        let file_name = label["file"].as_str().unwrap();
        Some(format!("{file_name}: {}", check_image(&load_image(&directory.join(file_name)), label).err()?))
    };
    let failures: Vec<String> = labels.iter().filter_map(check_label).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check_image(image: &RgbaImage, label: &Value) -> CheckResult {
    let expected =
        ["entrance", "exit"].map(|key| ["x", "y"].map(|axis| label[key][axis].as_f64().unwrap() as f32));

    let hinted = scan_with_hints(image, build_endpoint_hints(expected))?;
    check_route(&hinted, image, label).map_err(|message| format!("with endpoint hints, {message}"))?;

    let mut scan = scan_confidently(image)?;
    if label["ends_shown"] == true {
        let actual @ [start, end] =
            [scan.maze.start(), scan.maze.exits()[0]].map(|endpoint| tile_center(&scan, endpoint));
        // The 0.5 is the offset between a label, at a pixel's corner, and a tile's center.
        let tolerance = image.width.max(image.height) as f32 / 15.0 + 0.5;
        let is_match = |start, end| distance(start, expected[0]).max(distance(end, expected[1])) < tolerance;
        if !is_match(start, end) && !is_match(end, start) {
            return Err(format!("the endpoints are {actual:.0?}, expected {expected:.0?}"));
        }
        check_route(&scan, image, label).map_err(|message| format!("without hints, {message}"))?;
    }
    let [start, end] = expected.map(|point| nearest_floor(&scan, point));
    scan.maze = scan.maze.with_endpoints(start, vec![end]).unwrap();
    check_route(&scan, image, label)
        .map_err(|message| format!("with the endpoints moved after the scan, {message}"))
}

fn check_route(scan: &Scan, image: &RgbaImage, label: &Value) -> CheckResult {
    let (grid, start, end) = (scan.maze.grid(), scan.maze.start(), scan.maze.exits()[0]);
    let route = BfsTree::new(grid, start).route_from(end).ok_or("there is no route")?;
    let Some(shortest) = label["shortest"].as_u64() else { return check_route_pixels(scan, image, &route) };
    if label["tiles"] != serde_json::json!([grid.width(), grid.height()]) {
        return Err(format!(
            "the grid has {} × {} tiles, expected {}",
            grid.width(),
            grid.height(),
            label["tiles"]
        ));
    }
    // On a lattice the label counts from cell to cell, and an opening adds one move.
    let is_opening =
        |endpoint: &&Point| scan.kind == GridKind::Cells && (endpoint.x * endpoint.y).is_multiple_of(2);
    let expected = shortest + [start, end].iter().filter(is_opening).count() as u64;
    let move_count = route.len() as u64 - 1;
    if move_count == expected {
        Ok(())
    } else {
        Err(format!("the route has {move_count} moves, expected {expected}"))
    }
}

/// For an image without a labeled length: checks that `route` touches no pixel that is clearly wall.
fn check_route_pixels(scan: &Scan, image: &RgbaImage, route: &[Point]) -> CheckResult {
    let is_wall_channel = |&channel: &u8| if scan.is_inverted { channel > 170 } else { channel < 150 };
    for step in route.array_windows() {
        let [from, to] = step.map(|position| tile_center(scan, position));
        let sample_count = (2.0 * distance(from, to)).ceil();
        for fraction in (0..sample_count as u32).map(|index| index as f32 / sample_count) {
            let [x, y] = [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * fraction) as usize);
            let pixel = &image.rgba[4 * (y * image.width as usize + x)..][..4];
            if pixel[3] > 128 && pixel[..3].iter().all(is_wall_channel) {
                return Err(format!("the route crosses a wall at ({x}, {y})"));
            }
        }
    }
    Ok(())
}
