//! Builds a maze from the keys of a JSON object.

use super::char_grid::{CharGrid, DeclaredSize};
use super::value::Value;
use super::{JsonError, lexer};
use crate::format::{ParseWarning, ParsedMaze};
use crate::maze::{FLOOR, Grid, Maze, Point, WALL};
use crate::{Result, limits};

/// Parses `text` as maze JSON. Text from a URL must already be percent-decoded.
///
/// # Errors
/// [`JsonError`] if `text` is malformed. Also fails if an endpoint is invalid, a [limit](crate::limits) is
/// exceeded, or allocation fails.
pub fn read(text: &str) -> Result<ParsedMaze> {
    limits::TEXT_BYTES.check(text.len() as u64)?;
    let text = lexer::normalize(text)?;
    let object = Value::parse(&text)?;
    if !matches!(object, Value::Object(_)) {
        return Err(JsonError::NotAnObject.into());
    }
    let mut warnings = Vec::new();
    let grid = parse_grid(&object, &mut warnings)?;
    let start = parse_point("start", get_required(&object, "start")?)?;
    let exits = match get_required(&object, "end")? {
        Value::Array(exits) if exits.first().and_then(Value::as_number).is_none() => {
            exits.iter().map(|exit| parse_point("end", exit)).collect::<Result<_>>()?
        }
        exit => vec![parse_point("end", exit)?],
    };
    Ok(ParsedMaze {
        maze: Maze::new(grid, start, exits)?,
        warnings,
        tick_duration_ms: object
            .get("speed")
            .and_then(Value::as_number)
            .filter(|&ms| ms > 0.0 && ms.is_finite()),
        has_thin_walls: object.get("thinWalls").is_some_and(Value::is_true),
        symbols: Vec::new(),
    })
}

fn parse_grid(object: &Value, warnings: &mut Vec<ParseWarning>) -> Result<Grid> {
    let parse_side =
        |key| object.get(key).map(|value| parse_u32(key, value).map(|side| side as usize)).transpose();
    let declared = DeclaredSize { width: parse_side("width")?, height: parse_side("height")? };
    Grid::check_size(declared.width.unwrap_or(1) as u64, declared.height.unwrap_or(1) as u64)?;

    let map = CharGrid::parse("map", get_required(object, "map")?, declared)?;
    let (width, height) = (map.width(), map.height());
    if let Some(declared_height) = declared.height.filter(|&declared_height| declared_height > height) {
        warnings.push(ParseWarning::MissingRows { declared_height, width, height });
    }
    if !map.contains(b'*')
        && let Some(byte) = map.find_wall_like_symbol()
    {
        warnings.push(ParseWarning::UnsupportedWallSymbol {
            symbol: byte.is_ascii_graphic().then_some(byte.into()),
        });
    }

    let map_size = DeclaredSize { width: Some(width), height: Some(height) };
    let costs = object.get("costs").map(|costs| CharGrid::parse("costs", costs, map_size)).transpose()?;
    if let Some(costs) = costs.as_ref().filter(|costs| costs.height() != height) {
        return Err(JsonError::LengthMismatch {
            key: "costs",
            char_count: costs.height() * width,
            width,
            height,
        }
        .into());
    }
    Grid::from_rows(width as u32, height as u32, |y, row| {
        for (tile, &symbol) in row.iter_mut().zip(map.row(y)) {
            *tile = if symbol == b'*' { WALL } else { FLOOR };
        }
        for (tile, &digit) in row.iter_mut().zip(costs.as_ref().map_or(&[][..], |costs| costs.row(y))) {
            if *tile != WALL && matches!(digit, b'1'..=b'9') {
                *tile = digit - b'0';
            }
        }
    })
}

fn get_required<'v, 't>(object: &'v Value<'t>, key: &'static str) -> Result<&'v Value<'t>> {
    Ok(object.get(key).ok_or(JsonError::MissingKey { key })?)
}

fn parse_point(key: &'static str, value: &Value) -> Result<Point> {
    let (x, y) = match (value, value.get("x"), value.get("y")) {
        (_, Some(x), Some(y)) => (x, y),
        (Value::Array(pair), ..) if pair.len() == 2 => (&pair[0], &pair[1]),
        _ => return Err(JsonError::InvalidPoint { key }.into()),
    };
    Ok(Point::new(parse_u32(&format!("{key}.x"), x)?, parse_u32(&format!("{key}.y"), y)?))
}

fn parse_u32(key: &str, value: &Value) -> Result<u32> {
    match value.as_number() {
        Some(number) if f64::from(number as u32) == number => Ok(number as u32),
        Some(number) if number > f64::from(u32::MAX) => {
            Err(JsonError::IntegerOverflow { key: key.into(), found: value.describe() }.into())
        }
        _ => Err(JsonError::InvalidInteger { key: key.into(), found: value.describe() }.into()),
    }
}
