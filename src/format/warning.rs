//! Warnings from the parsers.

use super::SymbolRole;
use crate::maze::Point;
use crate::text::{format_count, format_list, quote_truncated};

/// A heuristic decision that a parser made. `Display` gives one sentence. Lines are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment describes its fields")]
pub enum ParseWarning {
    /// The JSON key `map` has `height` rows, fewer than `declared_height`.
    #[error(
        "The map has {}, not {declared_height}, so the maze is {width} × {height}.",
        format_count(*height as u64, "row")
    )]
    MissingRows { declared_height: usize, width: usize, height: usize },
    /// The JSON key `map` has no `*`, but has a `symbol` that looks like a wall (`None` if not printable ASCII).
    #[error(
        "Only * is a wall in this format, so every {} is floor.",
        symbol.map_or("other symbol".into(), String::from)
    )]
    UnsupportedWallSymbol { symbol: Option<char> },
    /// `symbols` were assigned a `role` that is not conventional for them.
    #[error("{} taken for {}.", format_symbols_with_verb(symbols), describe_role(*role))]
    InferredRole { symbols: Vec<String>, role: SymbolRole },
    /// The start symbol occurs more than once. `exit` is the occurrence used as the exit, if none is marked.
    #[error(
        "Several tiles have the start's symbol, so {start} is the start{}.",
        exit.map_or_default(|exit| format!(" and {exit} is the exit"))
    )]
    MultipleStarts { start: Point, exit: Option<Point> },
    /// No endpoint is marked, so `start` and `exits` are the layout's defaults.
    #[error("No ends are marked, so the start is at {start} and the exit is {}.", describe_exits(exits))]
    DefaultEndpoints { start: Point, exits: Vec<Point> },
    /// No start is marked, so `start` is the layout's default.
    #[error("No start is marked, so it is at {start}.")]
    DefaultStart { start: Point },
    /// No exit is marked, so `exits` are the layout's default.
    #[error("No exit is marked, so it is {}.", describe_exits(exits))]
    DefaultExits { exits: Vec<Point> },
    /// Unlabeled coordinates outside the rows were interpreted as `start` and `exit`.
    #[error("The numbers beside the maze were taken to put {}.", describe_endpoints(*start, *exit))]
    DeclaredEndpointsUsed { start: Option<Point>, exit: Option<Point> },
    /// Unlabeled coordinates outside the rows are not floor tiles in any axis order or origin.
    #[error("The numbers beside the maze are not floor tiles, so they were not used as its ends.")]
    DeclaredEndpointsIgnored,
    /// The size declared outside the rows, in the text's order, is not `width` × `height` in either order.
    #[error("The text gives a size of {first_side} by {second_side}, but its rows make {width} × {height}.")]
    DeclaredSizeMismatch { first_side: u32, second_side: u32, width: u32, height: u32 },
    /// A common indent of `char_count` characters was removed.
    #[error("An indent of {} was left out.", format_count(*char_count as u64, "character"))]
    IndentRemoved { char_count: usize },
    /// Rows were padded to `width` tiles, starting on `first_line`, with walls or else with blanks.
    #[error(
        "Rows shorter than {width} tiles, the first on line {first_line}, were filled out with {}.",
        if *is_wall_padding { "wall" } else { "blanks" }
    )]
    ShortRowsPadded { width: usize, first_line: usize, is_wall_padding: bool },
    /// Each pair of columns was merged into one.
    #[error("Each two characters were taken for one tile.")]
    DoubleWidthTiles,
    /// An incomplete row of an array literal was ignored.
    #[error("Part of the array is cut short or is not tiles, and was left out.")]
    PartialRowIgnored,
    /// The text before `first_line` and after `last_line` was ignored.
    #[error("Only {} taken for the maze.", format_lines_with_verb(*first_line, *last_line))]
    SurroundingTextIgnored { first_line: usize, last_line: usize },
    /// Blank lines between the rows were ignored.
    #[error("Blank lines between the rows were left out.")]
    BlankLinesIgnored,
    /// Adjacent cells disagree about the wall between them, first at `position`. The wall was kept.
    #[error("Where only one of two cells has a wall between them, first at {position}, it was kept.")]
    OneSidedWall { position: Point },
    /// The file has `part_count` mazes, sheets or layers that could be the maze, and `name` was read.
    #[error("This file has {part_count} possible mazes, and {} was read.", quote_truncated(name))]
    SeveralParts { part_count: usize, name: String },
    /// `symbols` were assigned `role`, and another role is about as likely.
    #[error("{} taken for {}, but could mean something else.", format_symbols_with_verb(symbols), describe_role(*role))]
    UncertainRole { symbols: Vec<String>, role: SymbolRole },
    /// The maze has three outer walls, and more gaps in the fourth than its endpoints explain.
    #[error("The bottom wall is open, so the file may be cut short.")]
    OpenBottom,
    /// The input ends within `line`, which is shorter than the row above.
    #[error("The text ends partway through line {line}, so the file may be cut short.")]
    ShortLastRow { line: usize },
    /// Blank rows or columns around the content were removed.
    #[error("Blank rows and columns around the maze were left out.")]
    MarginRemoved,
    /// The header on `line` has a name for each column.
    #[error("Line {line} names the columns, so this table may be data and not a maze.")]
    NamedColumns { line: usize },
    /// The tiles were in one row, and were split into a square.
    #[error("The rows are not marked, so the tiles were taken for a square of {side} × {side}.")]
    SingleRowWrapped { side: usize },
    /// Each row was taken for the coordinates of a wall. The size is declared, or the smallest that holds them.
    #[error("Each pair of numbers was taken for a wall, in a maze of {width} × {height}.")]
    WallList { width: usize, height: usize },
    /// Each entry was taken for four flags, which are walls if `is_set_wall` and otherwise openings.
    #[error("Each entry was taken for the {} of one cell.", if *is_set_wall { "walls" } else { "openings" })]
    CellFlags { is_set_wall: bool },
    /// The order of a cell's flags is unusual, which is also how a transposed maze looks.
    #[error("The cells could be listed by row or by column.")]
    UnknownCellOrder,
    /// A Tiled layer does not say which tile ids are walls.
    #[error("This map does not say which tiles block the way.")]
    BlockingTilesUnknown,
}

fn format_symbols_with_verb(symbols: &[String]) -> String {
    let quoted_symbols: Vec<String> = symbols.iter().map(|symbol| quote_truncated(symbol)).collect();
    format!("{} {}", format_list(&quoted_symbols, "and"), if symbols.len() == 1 { "was" } else { "were" })
}

fn format_lines_with_verb(first_line: usize, last_line: usize) -> String {
    if first_line == last_line {
        format!("line {first_line} was")
    } else {
        format!("lines {first_line} to {last_line} were")
    }
}

fn describe_role(role: SymbolRole) -> &'static str {
    match role {
        SymbolRole::Wall => "wall",
        SymbolRole::Floor => "floor",
        SymbolRole::Start => "the start",
        SymbolRole::Exit => "an exit",
        SymbolRole::Cost => "the cost of entering a tile",
    }
}

/// A default with several exits is the center of a micromouse maze, or the gaps in the outer wall.
fn describe_exits(exits: &[Point]) -> String {
    match exits {
        [exit] => format!("at {exit}"),
        [first, .., last] if first.x.abs_diff(last.x) <= 2 && first.y.abs_diff(last.y) <= 2 => {
            "in the centre".into()
        }
        _ => "any gap in the outer wall".into(),
    }
}

fn describe_endpoints(start: Option<Point>, exit: Option<Point>) -> String {
    let start = start.map(|start| format!("the start at {start}"));
    let exit = exit.map(|exit| format!("the exit at {exit}"));
    start.into_iter().chain(exit).collect::<Vec<_>>().join(" and ")
}
