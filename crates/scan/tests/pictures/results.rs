//! The parts of a `Scan`: its transform, its warnings and its serialization.

use clew_scan::{
    Ambiguity, CellCount, DefaultPosition, EndpointSource, Hints, Hue, MazeSide, Samples, Scan, ScanWarning,
};

use crate::canvas::BLACK;
use crate::fixture::{Fixture, Markers, Style};
use crate::geometry::distance;
use crate::rng::TestRng;
use crate::scoring::{build_endpoint_hints, nearest_floor, scan_without_hints};

#[test]
fn nearest_floor_maps_a_point_beyond_an_opening_to_the_opening() {
    let fixture = Fixture::with_style(&mut TestRng::new(5), |style| style.markers = Markers::Arrows(BLACK));
    let (scan, opening) = (scan_without_hints(&fixture.image).unwrap(), fixture.endpoints[0]);
    let cell = *fixture
        .truth
        .centers
        .iter()
        .find(|&&cell| distance(cell, opening) < 0.6 * fixture.style.pitch)
        .unwrap();
    let arrow_tail = [0, 1].map(|axis| cell[axis] + 4.0 * (opening[axis] - cell[axis]));
    assert_eq!(nearest_floor(&scan, arrow_tail), scan.maze.start());
}

#[test]
fn scan_and_hints_round_trip_through_postcard() {
    let fixture = Fixture::with_style(&mut TestRng::new(4), Style::add_perspective);
    let scan = scan_without_hints(&fixture.image).unwrap();
    let hints = Hints {
        corners: Some(scan.corners),
        threshold: Some(0.4),
        tile_size: Some(2.5),
        samples: Some(Samples { wall: scan.corners[0], floor: scan.corners[2] }),
        cell_count: Some(CellCount { columns: 3, rows: 4 }),
        ..build_endpoint_hints(fixture.endpoints)
    };
    let bytes = postcard::to_vec(&(&scan, &hints)).unwrap();
    assert_eq!(postcard::from_bytes::<(Scan, Hints)>(&bytes).unwrap(), (scan, hints));
}

#[test]
fn warnings_display_as_sentences() {
    let mut warnings = vec![
        ScanWarning::ReadAsCells { width: 16, height: 11 },
        ScanWarning::ReadAsBlocks { width: 41, height: 21 },
        ScanWarning::Traced { width: 120, height: 118 },
        ScanWarning::Inverted,
        ScanWarning::NoRoute,
        ScanWarning::StartDetected(EndpointSource::InnerMarker),
        ScanWarning::EndDetected(EndpointSource::ColoredMarker(Hue::Green)),
    ];
    let sides = [MazeSide::Top, MazeSide::Left, MazeSide::Right, MazeSide::Bottom];
    warnings.extend(sides.map(EndpointSource::Opening).map(ScanWarning::StartDetected));
    let defaults = [DefaultPosition::TopLeft, DefaultPosition::BottomRight, DefaultPosition::Center];
    warnings.extend(defaults.map(EndpointSource::Default).map(ScanWarning::EndDetected));
    let sentences: Vec<String> = warnings.iter().map(ToString::to_string).collect();
    insta::assert_snapshot!(sentences.join("\n"), @"
    The picture was read as 16 × 11 cells.
    The picture was read as 41 × 21 blocks.
    The walls follow no square grid, so they were traced on 120 × 118 tiles.
    The light parts were taken as walls.
    As the picture was read, no route joins the start to the end.
    The start is the mark inside the maze.
    The end is the green mark.
    The start is the opening at the top.
    The start is the opening on the left.
    The start is the opening on the right.
    The start is the opening at the bottom.
    The end is a guess, at the top left.
    The end is a guess, at the bottom right.
    The end is a guess, at the centre.
    ");
}

#[test]
fn ambiguities_display_as_sentences() {
    let causes = [
        Ambiguity::WallColor,
        Ambiguity::CloseRival,
        Ambiguity::SeveralMazes,
        Ambiguity::UncertainTiles { count: 3 },
        Ambiguity::DisconnectedFloor { percent: 25 },
        Ambiguity::Unsolvable,
        Ambiguity::OpenOutline,
        Ambiguity::LowAngle,
        Ambiguity::WeakEvidence,
    ];
    insta::assert_snapshot!(causes.map(|cause| ScanWarning::Ambiguous(cause).to_string()).join("\n"), @"
    Either the dark parts or the light parts could be the walls.
    Another reading of the picture fits about as well.
    The picture seems to show more than one maze.
    3 of the tiles could be either wall or floor.
    As the picture was read, 25% of the floor is cut off from the rest.
    No route was found, so a wall may have been misread.
    Much of the outer wall was not found.
    The maze is seen from a low angle, so walls may be hidden.
    The walls that were found do not clearly form a maze.
    ");
}
