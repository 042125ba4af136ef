//! Seeded mazes in each form are read back, or else the reading is ambiguous. Prefixes are not exact.

use clew::format::{self, FileFormat, ImportOptions, ParsedFile, WriteOptions};
use clew::generate::{Generator, Recipe};
use clew::maze::{FLOOR, Grid, Maze, Point, WALL};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::forms::{format_cells, join_rows, list_rows, write_npy, write_ods, write_tmx, write_xlsx};
use crate::strategies::create_config;
use crate::support::{format_maze, read, read_with};

/// A closed lattice of corridors, with its endpoints in opposite corners.
fn walled_maze(min_side: u32, max_side: u32) -> impl Strategy<Value = Maze> {
    let generators = select(&[Generator::Backtracker, Generator::Prim, Generator::Kruskal][..]);
    (generators, min_side..=max_side, min_side..=max_side, any::<u64>(), 0.0..0.3).prop_map(
        |(generator, column_count, row_count, seed, braid)| {
            let (width, height) = (2 * column_count + 1, 2 * row_count + 1);
            let generated = Recipe { generator, width, height, seed, braid }.generate().unwrap().maze;
            let mut grid = generated.grid().clone();
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                if x % (width - 1) == 0 || y % (height - 1) == 0 || x % 2 + y % 2 == 0 {
                    grid.set(Point::new(x, y), WALL);
                }
            }
            Maze::new(grid, Point::new(1, 1), vec![Point::new(width - 2, height - 2)]).unwrap()
        },
    )
}

/// From 5% to 35% obstacles without an outer wall, with the endpoints in opposite corners.
fn sparse_maze() -> impl Strategy<Value = Maze> {
    (5..14_u32, 5..14_u32, 1..8_u8).prop_flat_map(|(width, height, density)| {
        vec(0..20_u8, (width * height) as usize).prop_map(move |samples| {
            let mut tiles = samples.into_iter().map(|sample| if sample < density { WALL } else { FLOOR });
            let mut grid =
                Grid::from_rows(width, height, |_, row| row.fill_with(|| tiles.next().unwrap())).unwrap();
            let (start, exit) = (Point::new(0, 0), Point::new(width - 1, height - 1));
            [start, exit].into_iter().for_each(|point| grid.set(point, FLOOR));
            [Point::new(2, 1), Point::new(2, 2), Point::new(1, 3)]
                .into_iter()
                .for_each(|point| grid.set(point, WALL));
            Maze::new(grid, start, vec![exit]).unwrap()
        })
    })
}

/// A walled maze without its outer wall.
fn borderless_maze() -> impl Strategy<Value = Maze> {
    walled_maze(3, 7).prop_map(|maze| {
        let (width, height) = (maze.grid().width() - 2, maze.grid().height() - 2);
        let fill_row = |y, row: &mut [u8]| row.copy_from_slice(&maze.grid().row(y + 1)[1..=width as usize]);
        Maze::new(
            Grid::from_rows(width, height, fill_row).unwrap(),
            Point::new(0, 0),
            vec![Point::new(width - 1, height - 1)],
        )
        .unwrap()
    })
}

fn any_tile_maze() -> impl Strategy<Value = Maze> {
    prop_oneof![walled_maze(2, 7), sparse_maze(), borderless_maze()]
}

fn write_literals(maze: &Maze) -> Vec<String> {
    let (numbers, letters) = (list_rows(maze, ["1", "0", "0", "0"]), list_rows(maze, ["#", " ", "S", "E"]));
    let Point { x, y } = maze.exits()[0];
    vec![
        format!("[[{}]]", join_rows(&numbers, ",", "],[")),
        format!("maze = [\n  [{}],\n]", join_rows(&numbers, ", ", "],  # row (1, 0)\n  [")),
        format!(
            "int endRow = {y}, endCol = {x};\nint[][] m = {{\n  {{{}}}\n}}",
            join_rows(&numbers, ", ", "}, /* 0 */\n  {")
        ),
        format!("const maze = [\n  '{}'\n]", join_rows(&letters, "", "',\n  '")),
        format!("char m[][] = {{{{'{}'}}}}", join_rows(&letters, "','", "'},\n{'")),
        format!("M = [{}]", join_rows(&numbers, " ", "; ")),
        format!(
            r#"{{"grid": [[{}]]}}"#,
            join_rows(
                &list_rows(
                    maze,
                    [
                        r#"{"wall": true}"#,
                        r#"{"wall": false}"#,
                        r#"{"wall": false, "isStart": true}"#,
                        r#"{"isEnd": true, "wall": false}"#
                    ]
                ),
                ",",
                "],["
            )
        ),
    ]
}

#[track_caller]
fn assert_exact(input: impl AsRef<[u8]>, expected: &Maze) {
    let reading = read(&input);
    let actual = (format_maze(&reading.parsed.maze), reading.is_ambiguous);
    let context = String::from_utf8_lossy(input.as_ref());
    assert_eq!(actual, (format_maze(expected), false), "{:?}\n{context}", reading.parsed.warnings);
}

/// Asserts that the reading is `expected`, or is ambiguous with a rival that selects `expected`.
#[track_caller]
fn assert_correct_or_offered(input: impl AsRef<[u8]>, expected: &Maze) {
    let reading = read(&input);
    let is_offered = reading
        .rivals
        .iter()
        .any(|it| it.maze == *expected && read_with(&input, &it.options).parsed.maze == it.maze);
    let context = String::from_utf8_lossy(input.as_ref());
    assert!(reading.parsed.maze == *expected || is_offered, "{:?}\n{context}", reading.parsed.warnings);
}

/// Returns the lengths of the proper prefixes of `bytes` that have an exact reading.
fn list_exact_prefixes(bytes: &[u8]) -> Vec<usize> {
    let is_exact = |&len: &usize| matches!(format::import(&bytes[..len], &ImportOptions::default()), Ok(ParsedFile::Maze(it)) if !it.is_ambiguous);
    (0..bytes.trim_ascii_end().len()).filter(is_exact).collect()
}

/// Returns `true` if `prefix` is the top of `maze` down to a row of walls with one gap. That is also a whole maze,
/// with one marked endpoint and the gap as the other.
fn is_whole_maze_with_gap(prefix: &str, maze: &Maze) -> bool {
    let top = read(prefix).parsed.maze;
    let row_count = top.grid().height();
    top.grid().rows().eq(maze.grid().rows().take(row_count as usize))
        && top.grid().row(row_count - 1).iter().filter(|&&tile| tile != WALL).count() == 1
        && top.start().y.max(top.exits()[0].y) == row_count - 1
        && prefix.contains(['S', '2'])
}

proptest! {
    #![proptest_config(create_config(200))]

    #[test]
    fn tables_with_empty_floor_are_exact(maze in any_tile_maze(), delimiter in select(&[",", ";", "\t"][..])) {
        assert_exact(join_rows(&list_rows(&maze, ["X", "", "Start", "End"]), delimiter, "\r\n") + "\r\n", &maze);
    }

    #[test]
    fn character_grids_are_exact(maze in any_tile_maze(), floor in select(&[".", " "][..])) {
        assert_exact(join_rows(&list_rows(&maze, ["#", floor, "S", "E"]), "", "\n"), &maze);
    }

    #[test]
    fn spreadsheets_are_exact(maze in any_tile_maze()) {
        assert_exact(write_xlsx(&[("A", &list_rows(&maze, ["#", "", "S", "E"]))]), &maze);
        assert_exact(write_xlsx(&[("A", &list_rows(&maze, ["@1", "", "@2", "@3"]))]), &maze);
        assert_exact(write_ods(&list_rows(&maze, ["x", "", "start", "goal"])), &maze);
        assert_exact(write_ods(&list_rows(&maze, ["@1", "", "S", "E"])), &maze);
    }

    #[test]
    fn walled_literals_are_exact(maze in walled_maze(2, 7)) {
        write_literals(&maze).into_iter().for_each(|text| assert_exact(text, &maze));
    }

    #[test]
    fn literals_without_an_outer_wall_are_correct_or_offered(maze in prop_oneof![sparse_maze(), borderless_maze()]) {
        write_literals(&maze).into_iter().for_each(|text| assert_correct_or_offered(text, &maze));
    }

    #[test]
    fn zero_as_wall_is_correct_or_offered(maze in any_tile_maze()) {
        // With only a few walls on its border, the table is also a conventional maze with an outer wall of 1.
        let (width, height) = (maze.grid().width(), maze.grid().height());
        let border = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]).chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
        prop_assume!(border.filter(|&(x, y)| maze.grid().get(Point::new(x, y)) == WALL).count() > 2);
        assert_correct_or_offered(join_rows(&list_rows(&maze, ["0", "1", "1", "1"]), ",", "\n"), &maze);
    }

    #[test]
    fn numpy_arrays_are_correct_or_offered(maze in any_tile_maze()) {
        let (grid, shape) = (maze.grid(), format!("({}, {})", maze.grid().height(), maze.grid().width()));
        let rows: Vec<u8> = grid.rows().flatten().map(|&tile| u8::from(tile == WALL)).collect();
        let columns = (0..grid.width()).flat_map(|x| grid.rows().map(move |row| f64::from(row[x as usize] == WALL)));
        assert_correct_or_offered(write_npy("|b1", false, &shape, &rows), &maze);
        assert_correct_or_offered(write_npy(">f8", true, &shape, &columns.flat_map(f64::to_be_bytes).collect::<Vec<_>>()), &maze);
    }

    #[test]
    fn occupancy_and_tiled_maps_are_exact(maze in any_tile_maze()) {
        let (width, height) = (maze.grid().width(), maze.grid().height());
        let tiles = || maze.grid().rows().flatten().map(|&tile| tile == WALL);
        let pixels = tiles().map(|is_wall| if is_wall { 0 } else { 254 });
        assert_exact(format!("P5\n# map\n{width} {height}\n255\n").bytes().chain(pixels).collect::<Vec<_>>(), &maze);
        assert_exact(format!("P2 {width} {height} 15\n{}", join_rows(&list_rows(&maze, ["0", "15", "15", "15"]), " ", "\n")), &maze);
        assert_exact(format!("P1\n{width} {height}\n{}", join_rows(&list_rows(&maze, ["1", "0", "0", "0"]), "", "\n")), &maze);
        assert_exact(write_tmx("Collisions", width, height, tiles().map(|is_wall| u32::from(is_wall) * 0x8000_0007)), &maze);
        let data = join_rows(&list_rows(&maze, ["7", "0", "0", "0"]), ",", ",");
        assert_exact(format!(r#"{{"tilewidth": 8, "layers": [{{"name": "walls", "width": {width}, "height": {height}, "data": [{data}]}}]}}"#), &maze);
    }

    #[test]
    fn bit_masks_in_any_order_are_correct_or_offered(maze in walled_maze(4, 7), bits in Just([0, 1, 2, 3]).prop_shuffle(), is_set_wall: bool) {
        let to_mask = |walls: [bool; 4]| (0..4).map(|side| u8::from(walls[side] == is_set_wall) << bits[side]).sum::<u8>();
        let (hex, decimal) = (format_cells(maze.grid(), |_, it| format!("{:X}", to_mask(it))), format_cells(maze.grid(), |_, it| to_mask(it).to_string()));
        assert_correct_or_offered(join_rows(&hex, "", "\n") + "\n", &maze);
        assert_correct_or_offered(join_rows(&decimal, " ", "\n") + "\n", &maze);
    }

    #[test]
    fn cell_objects_and_borders_are_exact(maze in walled_maze(3, 7)) {
        let format = |format_cell: fn(Point, [bool; 4]) -> String| format_cells(maze.grid(), format_cell);
        let objects = format(|_, [n, e, s, w]| format!("{{walls: {{top: {n}, right: {e}, bottom: {s}, left: {w}}}}}"));
        let passages = format(|Point { x, y }, [n, e, s, w]| format!("{{PosX: {x}, PosY: {y}, N: {}, E: {}, S: {}, W: {}}}", !n, !e, !s, !w));
        let two_walls = format(|_, [_, e, s, _]| format!("{{rightWall: {e}, bottomWall: {s}}}"));
        let quads = format(|_, walls| format!("{:?}", walls.map(u8::from)));
        for cells in [objects, two_walls, quads] {
            assert_exact(format!("[[{}]]", join_rows(&cells, ", ", "],\n[")), &maze);
        }
        assert_exact(format!("[{}]", join_rows(&passages, ", ", ", ")), &maze);
        let borders = format(|_, walls| format!("@{}", 16 + (0..4).map(|bit| u8::from(walls[bit]) << bit).sum::<u8>()));
        assert_exact(write_xlsx(&[("A", &borders)]), &maze);
    }

    #[test]
    fn maz_round_trips(maze in prop_oneof![walled_maze(16, 16), walled_maze(32, 32)]) {
        let reading = read(format::write(&maze, FileFormat::Maz, WriteOptions::default())?);
        prop_assert_eq!((reading.parsed.maze.grid(), reading.is_ambiguous), (maze.grid(), false));
    }
}

proptest! {
    #![proptest_config(create_config(24))]

    #[test]
    fn no_prefix_of_a_literal_is_exact(maze in prop_oneof![walled_maze(2, 4), sparse_maze()]) {
        for text in write_literals(&maze) {
            let prefixes: Vec<&str> = list_exact_prefixes(text.as_bytes()).into_iter().map(|len| &text[..len]).collect();
            prop_assert!(prefixes.is_empty(), "{:?}", prefixes[0]);
        }
    }

    #[test]
    fn no_prefix_of_a_walled_maze_is_exact(maze in walled_maze(3, 6)) {
        let write = |format| String::from_utf8(format::write(&maze, format, WriteOptions::default()).unwrap()).unwrap();
        let hex = format_cells(maze.grid(), |_, walls| format!("{:X}", (0..4).map(|bit| u8::from(walls[bit]) << bit).sum::<u8>()));
        let texts = [
            write(FileFormat::Text),
            write(FileFormat::Micromouse),
            write(FileFormat::MovingAi),
            write(FileFormat::Json),
            join_rows(&list_rows(&maze, ["#", " ", " ", " "]), "", "\n"),
            join_rows(&list_rows(&maze, ["1", "0", "0", "0"]), ",", "\n"),
            join_rows(&list_rows(&maze, ["1", "0", "2", "3"]), " ", "\n"),
            join_rows(&list_rows(&maze, ["X", "", "S", "E"]), ",", "\n"),
            join_rows(&hex, "", "\n"),
        ];
        for text in texts {
            let mut prefixes: Vec<&str> = list_exact_prefixes(text.as_bytes()).into_iter().map(|len| &text[..len]).collect();
            prefixes.retain(|prefix| !is_whole_maze_with_gap(prefix, &maze));
            prop_assert!(prefixes.is_empty(), "{:?}", prefixes[0]);
        }
    }

    #[test]
    fn no_prefix_of_a_binary_file_is_exact(maze in walled_maze(16, 16)) {
        let tiles: Vec<u8> = maze.grid().rows().flatten().copied().collect();
        let files = [
            format::write(&maze, FileFormat::Maz, WriteOptions::default())?,
            write_npy("|u1", false, "(33, 33)", &tiles),
            [b"P5 33 33 1\n", &tiles[..]].concat(),
            write_xlsx(&[("A", &list_rows(&maze, ["#", "", "S", "E"]))]),
            write_tmx("walls", 33, 33, tiles.iter().map(|&tile| tile.into())).into_bytes(),
        ];
        files.iter().for_each(|bytes| assert_eq!(list_exact_prefixes(bytes), [0; 0]));
    }
}
