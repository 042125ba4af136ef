//! Finds the posts of a drawing: the largest pitch that puts every wall character on a cell boundary.

use crate::Result;
use crate::format::import::source_text::SourceText;
use crate::format::{ParseError, SyntaxErrorKind};

const MAX_COLUMN_PITCH: usize = 8;
const MAX_LINE_PITCH: usize = 4;
/// The number of lines that are searched for wall characters.
const SAMPLE_LINE_COUNT: usize = 9;

/// The positions of the posts, in characters and lines.
pub struct PostLattice {
    /// The character of the top left post.
    pub post: char,
    /// The column of the first post.
    pub left: usize,
    /// The distance from the first column of posts to the last.
    pub span: usize,
    /// The distance between adjacent columns of posts.
    pub column_pitch: usize,
    /// The distance between adjacent lines of posts.
    pub line_pitch: usize,
}

impl PostLattice {
    /// Returns `None` if `lines` are not a drawing, and fails if they are a malformed one.
    pub fn detect(source: SourceText, lines: &[&str]) -> Result<Option<Self>> {
        let Some(mut lattice) = Self::from_top_line(lines) else { return Ok(None) };
        // Three or more evenly spaced posts are conclusive.
        let is_conclusive = !is_box_drawing(lattice.post)
            && (2..=MAX_COLUMN_PITCH).contains(&lattice.column_pitch)
            && lattice.span > lattice.column_pitch;
        if !is_conclusive && sample_contains(lines, |it| it == '#' || it == '█') {
            return Ok(None);
        }
        for (line_index, line) in lines.iter().enumerate() {
            for (column, (offset, character)) in
                line.char_indices().skip(lattice.left).take(lattice.span + 1).enumerate()
            {
                if lattice.implies_post_column(character) && !column.is_multiple_of(lattice.column_pitch) {
                    if is_conclusive {
                        return Err(source.error_at(&line[offset..], SyntaxErrorKind::MisalignedWall));
                    }
                    lattice.column_pitch = gcd(lattice.column_pitch, column);
                }
                if lattice.implies_post_line(character, column)
                    && !line_index.is_multiple_of(lattice.line_pitch)
                {
                    lattice.line_pitch = gcd(lattice.line_pitch, line_index);
                }
            }
        }
        if is_conclusive && lattice.column_pitch > 2 && lattice.line_pitch == 1 {
            return Err(ParseError::AdjacentPostLines.into());
        }
        if !lattice.can_represent_walls(lines) {
            return Ok(None);
        }
        if !(lines.len() - 1).is_multiple_of(lattice.line_pitch) {
            return Err(source.error_at(lines[lines.len() - 1], SyntaxErrorKind::MissingBottomWall));
        }
        let bottom = lines[lines.len() - 1].trim_end();
        if is_conclusive && bottom.chars().count() <= lattice.left + lattice.span {
            return Err(source.error_at(&bottom[bottom.len()..], SyntaxErrorKind::ShortBottomWall));
        }
        Ok(Some(lattice))
    }

    fn from_top_line(lines: &[&str]) -> Option<Self> {
        let [top, _, ..] = lines else { return None };
        let (left, post) = top.chars().enumerate().find(|(_, it)| !it.is_whitespace())?;
        let has_walls = "+oO*.·•".contains(post)
            && sample_contains(lines, is_horizontal_wall)
            && sample_contains(lines, is_vertical_wall);
        let is_micromouse = top.starts_with('o')
            && top.split('o').all(|wall| matches!(wall.len(), 0 | 3))
            && !top.contains("oo")
            && top.chars().all(|it| "o- SG".contains(it));
        let mut lattice = Self { post, left, span: 0, column_pitch: 0, line_pitch: 0 };
        for (column, character) in top.chars().skip(left).enumerate() {
            if character == post && !is_box_drawing(post) || lattice.implies_post_column(character) {
                (lattice.span, lattice.column_pitch) = (column, gcd(lattice.column_pitch, column));
            }
        }
        (lattice.span > 0 && (is_box_drawing(post) || has_walls || is_micromouse)).then_some(lattice)
    }

    /// Returns `true` if `character` can only occur in a column of posts.
    fn implies_post_column(&self, character: char) -> bool {
        character == '|'
            || is_box_drawing(self.post) && is_box_drawing(character) && !is_horizontal_wall(character)
    }

    /// Returns `true` if `character`, at `column`, can only occur in a line of posts.
    fn implies_post_line(&self, character: char, column: usize) -> bool {
        character == '-'
            || column == 0 && character == self.post
            || is_box_drawing(character) && !is_vertical_wall(character)
    }

    /// A pitch of 1 leaves no space for wall characters, so the posts must be box-drawing characters.
    fn can_represent_walls(&self, lines: &[&str]) -> bool {
        let has_box_posts =
            |line: &&str| line.chars().skip(self.left).step_by(self.column_pitch).all(is_box_drawing);
        (1..=MAX_COLUMN_PITCH).contains(&self.column_pitch)
            && (1..=MAX_LINE_PITCH).contains(&self.line_pitch)
            && (self.column_pitch > 1 && self.line_pitch > 1
                || lines.iter().step_by(self.line_pitch).all(has_box_posts))
    }
}

fn sample_contains(lines: &[&str], predicate: fn(char) -> bool) -> bool {
    lines.iter().take(SAMPLE_LINE_COUNT).any(|line| line.chars().any(predicate))
}

pub fn is_horizontal_wall(character: char) -> bool {
    matches!(character, '-' | '=' | '_' | '─' | '━' | '═' | '—' | '–')
}

pub fn is_vertical_wall(character: char) -> bool {
    matches!(character, '|' | '!' | '│' | '┃' | '║')
}

fn is_box_drawing(character: char) -> bool {
    matches!(character, '─'..='╿')
}

pub fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
