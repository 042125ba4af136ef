//! Parsers for one parameter's value. The error for an invalid value describes the valid ones.

use clew::maze::Point;
use clew::text::{format_list, quote_truncated};
use strum::VariantArray;

/// Why parameters could not be parsed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParameterError {
    /// No parameter has this name.
    #[error("There is no parameter called {}.", quote_truncated(.0))]
    UnknownName(String),
    /// A parameter has a value outside its domain.
    #[error("{name} cannot be {}. Use {expected}.", quote_truncated(.value))]
    InvalidValue {
        /// The parameter's name.
        name: String,
        /// The rejected value.
        value: String,
        /// A description of the valid values.
        expected: String,
    },
    /// More than one parameter names a maze.
    #[error("Name only one of maze, gallery and generate, and only once.")]
    MultipleSources,
}

/// A parameter's name and unparsed value. Every parser fails with [`ParameterError::InvalidValue`].
#[derive(Clone, Copy, Debug)]
pub struct RawParameter<'a> {
    /// The name that errors use.
    pub name: &'a str,
    /// The text of the value. Empty text requests the default.
    pub value: &'a str,
}

type Result<T> = std::result::Result<T, ParameterError>;

impl RawParameter<'_> {
    /// Returns the error that says that the value should be `expected`.
    pub fn invalid(self, expected: &str) -> ParameterError {
        let (name, value) = (self.name.to_owned(), self.value.to_owned());
        ParameterError::InvalidValue { name, value, expected: expected.to_owned() }
    }

    /// Returns the index of the value in `names`, ignoring case.
    pub(crate) fn parse_index(self, names: &mut dyn Iterator<Item = &'static str>) -> Result<usize> {
        let names: Vec<String> = names.map(String::from).collect();
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(self.value));
        index.ok_or_else(|| self.invalid(&format_list(&names, "or")))
    }

    /// Returns the variant that the value names.
    pub fn parse_variant<T: VariantArray + Copy + Into<&'static str>>(self) -> Result<T> {
        Ok(T::VARIANTS[self.parse_index(&mut T::VARIANTS.iter().map(|&variant| variant.into()))?])
    }

    /// Returns the value as an integer. One beyond 32 bits saturates, and every limit then rejects it.
    pub fn parse_u32(self) -> Result<u32> {
        let number =
            self.value.parse().ok().filter(|number: &f64| *number >= 0.0 && *number == number.floor());
        number.map(|number| number as u32).ok_or_else(|| self.invalid("a whole number, 0 or more"))
    }

    pub(super) fn parse_or<T>(self, default: T, parse: fn(Self) -> Result<T>) -> Result<T> {
        if self.value.is_empty() { Ok(default) } else { parse(self) }
    }

    pub(super) fn parse_flag(self) -> Result<bool> {
        match self.value {
            "" | "0" | "false" => Ok(false),
            "1" | "true" => Ok(true),
            _ => Err(self.invalid("0 or 1")),
        }
    }

    pub(super) fn parse_seed(self) -> Result<u64> {
        self.value.parse().map_err(|_| self.invalid("a whole number from 0 to 18446744073709551615"))
    }

    pub(super) fn parse_f64_up_to(self, max: f64) -> Result<f64> {
        let number = self.value.parse().ok().filter(|number| (0.0..=max).contains(number));
        number.ok_or_else(|| self.invalid(&format!("a number from 0 to {max}")))
    }

    /// Parses `3,4`, or several such points separated by `;`.
    pub(super) fn parse_points(self) -> Result<Vec<Point>> {
        let parse_point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let points: Option<_> = self.value.split(';').map(parse_point).collect();
        points.ok_or_else(|| self.invalid("a tile's x and y, as whole numbers from 0"))
    }
}

/// The inverse of [`RawParameter::parse_points`].
pub(super) fn format_points(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x},{y}")).collect::<Vec<_>>().join(";")
}
