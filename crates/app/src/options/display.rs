//! The parameters that change how a run is shown, and never the run.

use std::fmt;

use clew_render::{Labels, Visibility, WallStyle};
use serde::{Deserialize, Serialize};

use super::values::{ParameterError, RawParameter};

/// How fast a run plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Speed {
    /// A speed that depends on the run's length.
    #[default]
    Auto,
    /// This many ticks per second. `instant` is infinite.
    TicksPerSecond(f64),
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => formatter.write_str("auto"),
            Self::TicksPerSecond(f64::INFINITY) => formatter.write_str("instant"),
            Self::TicksPerSecond(speed) => speed.fmt(formatter),
        }
    }
}

/// How a run is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DisplayOptions {
    /// Whether the whole maze is visible, or only what the robot has sensed.
    pub visibility: Visibility,
    /// What tiles show of a search.
    pub labels: Labels,
    /// How walls are drawn.
    pub wall_style: WallStyle,
    /// Whether a shortest route is drawn beside a longer one.
    pub shows_shortest: bool,
    /// How fast it plays.
    pub speed: Speed,
    /// Whether the page shows only the panes and the playback bar.
    pub is_embedded: bool,
}

impl DisplayOptions {
    /// Returns every parameter with its value.
    pub fn parameters(&self) -> [DisplayParameter; 6] {
        [
            DisplayParameter::View(self.visibility),
            DisplayParameter::Labels(self.labels),
            DisplayParameter::Look(self.wall_style),
            DisplayParameter::Shortest(self.shows_shortest),
            DisplayParameter::Speed(self.speed),
            DisplayParameter::Embed(self.is_embedded),
        ]
    }
}

/// One field of [`DisplayOptions`], with its value. The variants have the names that links use.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum DisplayParameter {
    /// [`DisplayOptions::visibility`].
    View(Visibility),
    /// [`DisplayOptions::labels`].
    Labels(Labels),
    /// [`DisplayOptions::wall_style`].
    Look(WallStyle),
    /// [`DisplayOptions::shows_shortest`].
    Shortest(bool),
    /// [`DisplayOptions::speed`].
    Speed(Speed),
    /// [`DisplayOptions::is_embedded`].
    Embed(bool),
}

impl DisplayParameter {
    /// Returns `None` if `raw` does not name a display parameter.
    pub(super) fn parse(raw: RawParameter) -> Result<Option<Self>, ParameterError> {
        Ok(Some(match raw.name {
            "view" => Self::View(raw.parse_or(Visibility::default(), RawParameter::parse_variant)?),
            "labels" => Self::Labels(raw.parse_or(Labels::default(), RawParameter::parse_variant)?),
            "look" => Self::Look(raw.parse_or(WallStyle::default(), RawParameter::parse_variant)?),
            "shortest" => Self::Shortest(raw.parse_flag()?),
            "embed" => Self::Embed(raw.parse_flag()?),
            "speed" => Self::Speed(match (raw.value, raw.value.parse()) {
                ("" | "auto", _) => Speed::Auto,
                ("instant", _) => Speed::TicksPerSecond(f64::INFINITY),
                (_, Ok(speed)) if speed > 0.0 => Speed::TicksPerSecond(speed),
                _ => return Err(raw.invalid("a positive number of ticks per second, auto or instant")),
            }),
            _ => return Ok(None),
        }))
    }

    pub(super) fn value(self) -> String {
        match self {
            Self::View(value) => value.to_string(),
            Self::Labels(value) => value.to_string(),
            Self::Look(value) => value.to_string(),
            Self::Shortest(value) | Self::Embed(value) => u8::from(value).to_string(),
            Self::Speed(value) => value.to_string(),
        }
    }

    pub(super) fn apply(self, display: &mut DisplayOptions) {
        match self {
            Self::View(value) => display.visibility = value,
            Self::Labels(value) => display.labels = value,
            Self::Look(value) => display.wall_style = value,
            Self::Shortest(value) => display.shows_shortest = value,
            Self::Speed(value) => display.speed = value,
            Self::Embed(value) => display.is_embedded = value,
        }
    }
}
