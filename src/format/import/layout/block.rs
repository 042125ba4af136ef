//! Splits a text into blocks of consecutive lines that could be the rows of a maze.

use super::prose::{count_metadata_integers, is_blank, is_prose, sample_prefix};
use super::{delimited, labels};
use crate::format::ParseWarning;
use crate::format::import::context::Context;
use crate::format::import::source_text::SourceText;
use crate::{Result, limits};

/// The rows of a maze, as slices of the source.
pub struct Block<'t> {
    pub source: SourceText<'t>,
    pub rows: Vec<&'t str>,
}

impl<'t> Block<'t> {
    /// Returns the rows, without blank lines that are too short to be rows of floor.
    pub fn content_rows(&self) -> Vec<&'t str> {
        let lengths = self.rows.iter().map(|row| row.trim_end().chars().count());
        let min_length = lengths.filter(|&length| length > 0).min().unwrap_or(1);
        self.rows.iter().copied().filter(|row| row.len() >= min_length).collect()
    }

    /// Returns `true` if the input ends in the last row, and that is shorter than the rows above it.
    pub fn is_last_row_cut(&self) -> bool {
        let [.., previous, last] = self.rows[..] else { return false };
        let delimiter = ['\t', ';', ','].into_iter().find(|&it| previous.trim().contains(it));
        let measure = |row: &str| delimiter.map_or(row.chars().count(), |it| row.matches(it).count());
        self.source.text_after(last).is_empty()
            && measure(last) < measure(previous.trim_end_matches([' ', ',']))
            && delimited::find_common_delimiter(previous, last).is_none()
    }

    /// Reports the blank lines that are not among the `row_count` rows. They could be rows of floor or separate
    /// two mazes, unless the text is double-spaced.
    pub fn report_blank_lines(&self, row_count: usize, context: &mut Context) {
        let Some(gap_index) = self.rows.iter().position(|row| row.trim().is_empty() && !row.contains('\t'))
        else {
            return;
        };
        if self.rows.len() > row_count {
            let is_ambiguous = self.rows.len() + 1 < 2 * row_count && context.options.lines.is_none();
            context.report(ParseWarning::BlankLinesIgnored, is_ambiguous);
            let halves = [&self.rows[..gap_index], &self.rows[gap_index + 1..]];
            for rows in halves.into_iter().filter(|rows| is_ambiguous && rows.len() > 1) {
                let span = self.source.join(rows[0], rows[rows.len() - 1]);
                context.add_lines_alternative(self.source.find_line_ranges([span].into_iter())[0]);
            }
        }
    }
}

/// Returns the rows of each block, without labels. If `is_one_block`, the caller has selected the lines.
pub fn find_blocks<'t>(source: SourceText<'t>, is_one_block: bool) -> Result<Vec<Vec<&'t str>>> {
    limits::LINES.check(source.lines().count() as u64)?;
    let mut lines: Vec<&str> = source.lines().collect();
    if is_one_block || source.non_blank_lines().nth(1).is_none() {
        lines.retain(|line| !line.is_empty());
        labels::remove_numbering(&mut lines);
        return Ok(if lines.is_empty() { Vec::new() } else { vec![lines] });
    }
    lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());

    let (mut blocks, mut rows) = (Vec::new(), Vec::new());
    let mut end_block = |rows: &mut Vec<&'t str>| {
        let mut block = std::mem::take(rows);
        labels::remove_labels(&mut block);
        blocks.extend((block.len() > 1).then_some(block));
    };
    for (index, &line) in lines.iter().enumerate() {
        if let Some((before, after)) = split_at_quotes(line) {
            rows.extend(before);
            end_block(&mut rows);
            rows.extend(after);
            continue;
        }
        let row = strip_prose(line, [rows.last().copied(), lines.get(index + 1).copied()]);
        if row.is_none() || starts_another_block(&rows, &lines[index..]) {
            end_block(&mut rows);
        }
        rows.extend(row);
    }
    end_block(&mut rows);
    Ok(blocks)
}

/// If `line` has a Markdown fence or the quotes of a multi-line string, returns the rows on either side of them.
fn split_at_quotes(line: &str) -> Option<(Option<&str>, Option<&str>)> {
    let has_backtick_quote = line.contains("= `")
        || line.trim_end_matches([';', ' ']).ends_with('`') && line.matches('`').count() == 1;
    let mut quotes = ["```", "\"\"\"", "'''"].into_iter().chain(has_backtick_quote.then_some("`"));
    let (before, after) = quotes.find_map(|quote| line.split_once(quote))?;
    let is_row =
        |part: &&str| part.trim().len() > 2 && !part.trim_end().ends_with(['=', '(']) && !is_prose(part);
    Some((Some(before).filter(is_row), Some(after).filter(|it| is_row(it) && !line.contains("```"))))
}

/// Returns the part of `row` that belongs to a maze: all of it, the part before a comment, or `None`.
fn strip_prose<'t>(row: &'t str, neighbors: [Option<&str>; 2]) -> Option<&'t str> {
    let both_neighbors = |predicate: fn(&str) -> bool| neighbors.iter().all(|it| it.is_some_and(predicate));
    let has_no_digits = |it: &str| !is_blank(it) && !sample_prefix(it).iter().any(u8::is_ascii_digit);
    if count_metadata_integers(row) > Some(1) && both_neighbors(has_no_digits) {
        return None;
    }
    if !is_prose(row) || both_neighbors(|it| ["+-", "o-", "─"].iter().any(|posts| it.contains(posts))) {
        return Some(row);
    }
    let is_row_of_words = |neighbor: &&str| delimited::is_record_like(row, neighbor);
    let is_same_length =
        |neighbor: &Option<&str>| neighbor.is_some_and(|it| it.len() == row.len() && !is_blank(it));
    if neighbors.iter().flatten().any(is_row_of_words)
        || neighbors.iter().all(is_same_length) && !row.contains(' ')
    {
        return Some(row);
    }
    // In a maze of letters, a row can look like a word by chance.
    neighbors.into_iter().flatten().filter(|it| !is_blank(it) && !is_prose(it)).find_map(|neighbor| {
        let (prefix, comment) = row.split_at_checked(neighbor.trim_end().len())?;
        let outer_bytes = |row: &str| (row.bytes().next(), row.trim_end().bytes().last());
        let is_similar = 2 * count_shared_bytes(prefix, neighbor) > sample_prefix(prefix).len();
        let has_comment = || comment.starts_with([' ', '\t']) && !is_prose(prefix) && !is_blank(prefix);
        let is_maze_row = if comment.is_empty() {
            is_similar
        } else {
            has_comment() && (is_similar || outer_bytes(prefix) == outer_bytes(neighbor))
        };
        is_maze_row.then_some(prefix)
    })
}

/// Returns `true` if the first of `next_lines` does not continue `rows`.
fn starts_another_block(rows: &[&str], next_lines: &[&str]) -> bool {
    let (line, measure) = (next_lines[0], |row: &str| row.trim_end().chars().count());
    match *rows {
        _ if line.trim().is_empty() => false,
        // A blank line separates two mazes of different widths, or two outer walls.
        [.., above, last, gap] if is_empty_line(gap, last) && !is_blank(above) => {
            let has_same_width =
                measure(last) == measure(line) || delimited::find_common_delimiter(last, line).is_some();
            !has_same_width || !is_blank(last) && is_outer_wall(last) && is_outer_wall(line)
        }
        // So does a change of both the width and the alphabet, as at a banner or a list of numbers.
        [.., last] if measure(last) != measure(line) && last.len() != line.len() => {
            let [above, below] =
                [&rows[rows.len().saturating_sub(2)..], &next_lines[..next_lines.len().min(2)]]
                    .map(compute_alphabet);
            above != 0 && above & below == 0 && delimited::find_common_delimiter(last, line).is_none()
        }
        _ => false,
    }
}

/// Returns `true` if `line` is whitespace, and not a row of floor like `row`.
fn is_empty_line(line: &str, row: &str) -> bool {
    line.trim().is_empty() && line.len() < row.len() && delimited::find_common_delimiter(line, row).is_none()
}

/// Returns a bit set of the bytes at the start of `lines`, without spaces.
fn compute_alphabet(lines: &[&str]) -> u128 {
    let bytes = lines.iter().flat_map(|line| sample_prefix(line.trim_start_matches(' ')));
    bytes.filter(|&&byte| byte != b' ').fold(0, |alphabet, byte| alphabet | 1 << byte.min(&127))
}

/// Returns `true` if `row` repeats a pattern of up to four bytes, apart from a few openings.
fn is_outer_wall(row: &str) -> bool {
    let bytes = sample_prefix(row);
    (1..=4).any(|period| {
        bytes.iter().zip(bytes.iter().skip(period)).filter(|(a, b)| a != b).count() <= bytes.len() / 8 + 2
    })
}

/// Returns how many sampled bytes of `row` also occur in the sample of `other`.
fn count_shared_bytes(row: &str, other: &str) -> usize {
    sample_prefix(row).iter().filter(|byte| sample_prefix(other).contains(byte)).count()
}
