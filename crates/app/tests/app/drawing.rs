use clew::maze::{FLOOR, Point, WALL};
use clew::solve::{Algorithm, Status};
use clew_app::view_model::{build_header, build_toolbar};
use clew_app::*;
use proptest::prelude::*;
use proptest::sample::select;
use strum::VariantArray;

use crate::browser::*;
use crate::strategies::{build_config, valid_link};

#[derive(Clone, Debug)]
struct StrokeInput {
    kind: ToolKind,
    shape: Shape,
    points: [(u32, u32); 3],
    starts_on_exit: bool,
}

fn strokes() -> impl Strategy<Value = Vec<StrokeInput>> {
    let points = [(); 3].map(|()| (0..800u32, 0..600u32));
    let stroke =
        (select(ToolKind::VARIANTS), select(Shape::VARIANTS), points, proptest::bool::weighted(0.25))
            .prop_map(|(kind, shape, points, starts_on_exit)| StrokeInput {
                kind,
                shape,
                points,
                starts_on_exit,
            });
    proptest::collection::vec(stroke, 12)
}

fn draw(tab: &mut Tab, stroke: &StrokeInput) {
    let mut points = stroke.points.map(|(x, y)| kurbo::Point::new(x.into(), y.into()));
    if stroke.starts_on_exit {
        points[0] = tab.get_screen_point(tab.maze().exits()[0].x, tab.maze().exits()[0].y);
    }
    tab.stroke(stroke.kind, stroke.shape, &points);
    tab.settle();
}

proptest! {
    #![proptest_config(build_config(150))]

    #[test]
    fn undo_and_redo_retrace_strokes(link in valid_link(25), strokes in strokes()) {
        let mut tab = Tab::open(&link);
        let get_state = |tab: &Tab| (tab.maze(), tab.model().document().is_lattice());
        let mut states = vec![get_state(&tab)];
        for stroke in &strokes {
            draw(&mut tab, stroke);
            states.extend(Some(get_state(&tab)).filter(|state| state.0 != states[states.len() - 1].0));
        }
        for state in states.iter().rev().skip(1) {
            tab.run(UNDO);
            prop_assert_eq!(&get_state(&tab), state);
        }
        prop_assert!(!build_toolbar(&tab.app).unwrap().can_undo);
        for state in &states[1..] {
            tab.run(REDO);
            prop_assert_eq!(&get_state(&tab), state);
        }
    }

    #[test]
    fn strokes_leave_a_valid_maze_with_its_route_shown(link in valid_link(25), strokes in strokes()) {
        let mut tab = Tab::open(&link);
        for stroke in &strokes {
            let had_thin_walls = tab.model().has_thin_walls();
            draw(&mut tab, stroke);
            let maze = tab.maze();
            prop_assert!(maze.with_endpoints(maze.start(), maze.exits().to_vec()).is_ok());
            prop_assert!(*tab.model().run(0).unwrap().maze() == maze && tab.model().is_at_end());
            prop_assert!(tab.model().has_thin_walls() || !had_thin_walls);
        }
    }
}

#[test]
fn slanted_wall_blocks_diagonal_moves() {
    for top in 1..29 {
        let mut tab = Tab::open("?algorithm=astar&diagonals=always");
        tab.run(create_blank("", 30, 12));
        tab.stroke(
            ToolKind::Wall,
            Shape::Brush,
            &[tab.get_screen_point(top, 0), tab.get_screen_point(29 - top, 11)],
        );
        tab.settle();
        assert_eq!(tab.model().run(0).unwrap().state(LAST_TICK).status, Status::NoRoute, "from column {top}");
    }
}

#[test]
fn terrain_under_jump_point_search_switches_to_astar() {
    let mut tab = Tab::open("?gallery=rocks&algorithm=jps");
    tab.stroke(ToolKind::Terrain, Shape::Brush, &[tab.get_screen_point(1, 1)]);
    assert_eq!(tab.model().options().run.algorithm, Algorithm::AStar);
    assert!(tab.notices()[0].ends_with("Switched to A*."));
}

#[test]
fn shrinking_keeps_remaining_tiles_and_can_be_undone() {
    let mut tab = Tab::open("?gallery=garden");
    let original = tab.maze();
    tab.run(resize("", 10, 8));
    let shrunk = tab.maze();
    assert_eq!(shrunk.exits(), [Point::new(9, 7)]);
    assert_ne!(shrunk.grid().get(Point::new(9, 7)), WALL);
    assert!((0..7).all(|y| shrunk.grid().row(y) == &original.grid().row(y)[..10]));
    tab.run(UNDO);
    assert_eq!(tab.maze(), original);
}

#[test]
fn on_a_lattice_terrain_skips_walls_and_a_cut_is_walled() {
    let mut tab = Tab::open("?gallery=micromouse");
    let floor_count = tab.maze().grid().floor_count();
    tab.stroke(
        ToolKind::Terrain,
        Shape::Rectangle,
        &[tab.get_screen_point(3, 3), tab.get_screen_point(11, 11)],
    );
    assert_eq!((tab.maze().grid().floor_count(), tab.maze().grid().get(Point::new(7, 7))), (floor_count, 4));

    tab.run(resize("", 8, 9));
    let maze = tab.maze();
    assert!(maze.grid().rows().all(|row| row[6] == WALL) && maze.grid().row(8) == [WALL; 7]);
    assert_eq!(tab.notices(), ["Cells with thin walls need odd sides, so the maze is 7 × 9."]);
}

#[test]
fn undo_restores_cells() {
    let mut tab = Tab::open("?gallery=classic");
    let size = build_header(&tab.app).size;
    tab.toggle_wall(5, 5);
    assert!(size.contains("cells") && !build_header(&tab.app).size.contains("cells"));
    tab.run(UNDO);
    assert_eq!(build_header(&tab.app).size, size);
}

#[test]
fn pinch_is_not_an_edit() {
    let mut tab = Tab::open("?gallery=rocks&algorithm=jps");
    tab.run(Command::Edit(EditCommand::SetTool(Tool { kind: ToolKind::Terrain, ..Tool::default() })));
    tab.run(Command::Playback(PlaybackCommand::Seek(3)));
    let (maze, link) = (tab.maze(), tab.app.link());
    tab.send(Command::Pointer(PointerEvent::Down {
        id: 1,
        position: tab.get_screen_point(9, 9),
        is_primary: true,
    }));
    assert_ne!(tab.maze(), maze);
    tab.send(Command::Pointer(PointerEvent::Down {
        id: 2,
        position: tab.get_screen_point(20, 9),
        is_primary: true,
    }));
    [1, 2].into_iter().for_each(|id| tab.run(Command::Pointer(PointerEvent::Up(id))));
    assert_eq!((tab.maze(), tab.app.link(), tab.title(), tab.notices()), (maze, link, "Rocky field", vec![]));
    assert_eq!(tab.profile.borrow().list(), []);
}

#[test]
fn exit_tool_moves_a_dragged_exit_and_removes_a_clicked_one() {
    let mut tab = Tab::open("?");
    tab.run(create_blank("", 9, 9));
    tab.stroke(ToolKind::Exit, Shape::Brush, &[tab.get_screen_point(4, 4)]);
    tab.stroke(ToolKind::Exit, Shape::Brush, &[tab.get_screen_point(4, 4), tab.get_screen_point(6, 2)]);
    assert_eq!(tab.maze().exits(), [Point::new(8, 8), Point::new(6, 2)]);
    tab.stroke(ToolKind::Exit, Shape::Brush, &[tab.get_screen_point(8, 8)]);
    assert_eq!(tab.maze().exits(), [Point::new(6, 2)]);
}

#[test]
fn route_follows_edits_after_back_and_generate() {
    let mut tab = Tab::open("?gallery=cup");
    tab.run(Command::Edit(EditCommand::ToggleDrawing));
    tab.run(Command::Open(OpenCommand::Choose(options::Request::from_link("?generate=cave").unwrap())));
    assert!(tab.model().is_at_end() && !tab.model().is_playing());
    tab.go(-1);
    tab.settle();
    assert!(tab.title() == "The cup" && tab.model().is_at_end());
    tab.run(Command::Playback(PlaybackCommand::Seek(0)));
    tab.toggle_wall(1, 1);
    assert!(tab.model().is_at_end());
}

#[test]
fn moving_a_scans_corner_keeps_brush_work() {
    const TILE_PX: u32 = 12;
    const MARGIN_PX: u32 = 30;
    let original = Tab::open("?generate=kruskal&width=31&height=21").maze();
    let (width, height) = (31 * TILE_PX + 2 * MARGIN_PX, 21 * TILE_PX + 2 * MARGIN_PX);
    let get_pixel = |index: u32| {
        let [x, y] = [index % width, index / width].map(|pixel| pixel.wrapping_sub(MARGIN_PX) / TILE_PX);
        let is_wall =
            original.grid().contains(Point::new(x, y)) && original.grid().get(Point::new(x, y)) == WALL;
        if is_wall { [0, 0, 0, 255] } else { [255; 4] }
    };
    let mut tab = Tab::open("?");
    tab.run(open_file(
        "scan.png",
        clew_scan::RgbaImage { width, height, rgba: (0..width * height).flat_map(get_pixel).collect() },
    ));
    assert_eq!(tab.maze().grid(), original.grid());
    let wall = (2..30).step_by(2).find(|&x| original.grid().get(Point::new(x, 9)) == WALL).unwrap();
    tab.toggle_wall(wall, 9);
    let edited = tab.maze();
    assert_eq!(edited.grid().get(Point::new(wall, 9)), FLOOR);
    for direction in [clew::maze::Direction::North, clew::maze::Direction::West] {
        let revision = tab.model().document().maze_revision();
        tab.run(Command::Edit(EditCommand::NudgeCorner(0, direction)));
        assert_ne!(tab.model().document().maze_revision(), revision);
        assert_eq!(tab.maze().grid(), edited.grid());
    }
}
