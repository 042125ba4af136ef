//! Finds the endpoints and the wall symbol that source code or prose declares by name.

use std::collections::VecDeque;

use super::CoordinateOrder;
use super::classify::find_endpoint_role;
use super::symbol_grid::DeclaredEndpoints;
use crate::format::SymbolRole;

/// Words that can accompany the name of an endpoint, as in `start_pos` or `the exit is at`.
const FILLER_WORDS: &str = "pos position point node cell coord coords coordinate coordinates location loc state \
    tile maze m the is at new int index idx";

/// Returns the digit in a legend such as `WALL = 0`, `1 is a wall` or `the 0 values represent walls`.
pub fn find_declared_wall(text: &str) -> Option<u8> {
    let is_wall = |word: &&str| {
        ["wall", "obstacle", "blocked"].iter().any(|it| it.eq_ignore_ascii_case(word.trim_end_matches('s')))
    };
    let parse_digit = |word: &str| word.trim_end_matches('s').parse().ok().filter(|&digit: &u8| digit < 10);
    let clauses = text
        .split(['\n', ',', ';', '.'])
        .flat_map(|clause| clause.split(" and "))
        .filter(|it| it.len() < 200);
    clauses.filter(|clause| !clause.contains(['[', '<', '>'])).find_map(|clause| {
        let words: Vec<&str> =
            clause.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let index = words.iter().position(is_wall)?;
        let mut preceding = words[..index].iter().rev().take(4);
        preceding.find_map(|word| parse_digit(word)).or_else(|| parse_digit(words.get(index + 1)?))
    })
}

/// Returns the lowercase words of a name in snake case or camel case.
pub fn split_name(name: &str) -> Vec<String> {
    let words = name
        .as_bytes()
        .chunk_by(|&left, &right| left != b'_' && !(left.is_ascii_lowercase() && right.is_ascii_uppercase()));
    words
        .map(|word| String::from_utf8_lossy(word).trim_matches('_').to_lowercase())
        .filter(|it| !it.is_empty())
        .collect()
}

/// Returns 0 for a name of the x axis, and 1 for a name of the y axis.
pub fn parse_axis(word: &str) -> Option<usize> {
    ["x col column c j", "y row r i"].iter().position(|names| names.split(' ').any(|name| name == word))
}

/// An endpoint that has been named, and whose coordinates are expected next.
#[derive(Clone, Copy)]
struct Target {
    role: SymbolRole,
    /// The axis of the next number, if it is labeled.
    axis: Option<usize>,
    /// Whether the name includes the axis, as `startX` does, and therefore takes only one number.
    is_scalar: bool,
}

/// Parses a name such as `goal`, `start_pos`, `endRow` or `sx`.
fn parse_target(name: &str) -> Option<Target> {
    let mut words = split_name(name);
    words.retain(|word| !FILLER_WORDS.split(' ').any(|filler| filler == word));
    let (stem, axis) = match &words[..] {
        [word] if find_endpoint_role(word.trim_end_matches('s')).is_some() => {
            (word.trim_end_matches('s'), None)
        }
        [word] => word.split_at_checked(word.len() - 1).map(|(stem, axis)| (stem, Some(axis)))?,
        [axis, stem] | [stem, axis] if parse_axis(axis).is_some() => (&**stem, Some(&**axis)),
        _ => return None,
    };
    let role = match stem {
        "s" => SymbolRole::Start,
        "e" | "g" => SymbolRole::Exit,
        _ => find_endpoint_role(stem)?,
    };
    let axis = match axis {
        Some(axis) => Some(parse_axis(axis)?),
        None => None,
    };
    Some(Target { role, axis, is_scalar: axis.is_some() })
}

/// Adds the endpoints that `declared` lacks from spellings such as `start = (0, 1)`, `"end": {"x": 3, "y": 0}`,
/// `start, goal = (0, 0), (5, 2)`, `startRow = 1` and `Point exit = new Point(4, 4)`.
pub fn parse_named_endpoints(text: &str, declared: &mut DeclaredEndpoints) {
    let mut targets: VecDeque<Target> = VecDeque::new();
    // The coordinates so far of the start and of an exit.
    let mut partial_pairs = [[None; 2]; 2];
    let (mut previous_end, mut has_number, mut accepts_exits) = (0, false, declared.exits.is_empty());
    for word in
        text.split(|it: char| !(it.is_ascii_alphanumeric() || it == '_')).filter(|word| !word.is_empty())
    {
        let range = text.substr_range(word).unwrap_or_default();
        let (gap, rest) =
            (&text[std::mem::replace(&mut previous_end, range.end)..range.start], &text[range.end..]);
        let Ok(number) = word.parse::<u32>() else {
            let is_constructor = rest.starts_with(['(', '{', '<']) && word != "len";
            let lowercase = word.to_ascii_lowercase();
            if let Some(target) = parse_target(word).filter(|_| !rest.starts_with('[')) {
                if std::mem::take(&mut has_number) || gap.contains(['\n', '=']) {
                    targets.clear();
                }
                accepts_exits &= declared.exits.is_empty();
                targets.push_back(target);
            } else if let (Some(axis), Some(target)) = (parse_axis(&lowercase), targets.front_mut()) {
                target.axis = Some(axis);
            } else if !(is_constructor || FILLER_WORDS.split(' ').any(|filler| filler == lowercase)) {
                targets.clear();
            }
            continue;
        };
        if gap.trim_end().ends_with(['-', '+', '*', '/'])
            || rest.trim_start_matches(' ').starts_with(['-', '+', '*'])
        {
            targets.clear();
        }
        let Some(target) = targets.front_mut().filter(|_| gap != ".") else { continue };
        let (Target { role, axis, is_scalar }, is_first_number) =
            (*target, !std::mem::replace(&mut has_number, true));
        let pair = &mut partial_pairs[usize::from(role == SymbolRole::Exit)];
        if is_first_number && axis.is_none() {
            *pair = [None; 2];
        }
        // A labeled coordinate is stored at its index in the default order.
        let index =
            target.axis.take().map(|axis| axis ^ usize::from(declared.order == CoordinateOrder::RowColumn));
        pair[index.unwrap_or(usize::from(pair[0].is_some()))] = Some(number);
        let complete_pair = pair[0].zip(pair[1]).map(<[u32; 2]>::from);
        if let Some(coordinates) = complete_pair {
            *pair = [None; 2];
            match role {
                SymbolRole::Start => declared.start = declared.start.or(Some(coordinates)),
                _ => declared.exits.extend(accepts_exits.then_some(coordinates)),
            }
        }
        // The last target stays for a list of exits.
        let is_list = role == SymbolRole::Exit
            && targets.len() == 1
            && rest.trim_start_matches([')', ']', '}']).starts_with(',');
        if is_scalar || complete_pair.is_some() && !is_list {
            targets.pop_front();
        }
    }
}
