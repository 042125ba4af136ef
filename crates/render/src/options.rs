//! Display options. `FromStr` and `Display` use the values of the link parameters.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// Which tiles are visible: the `view` parameter.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Visibility {
    /// All tiles. The robot plans on the full map, and then walks only the route.
    #[default]
    Above,
    /// Only the tiles that the walker has entered, and their four neighbors.
    Underground,
}

/// Which values of a search the tiles show: the `labels` parameter.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Labels {
    /// Parent arrows, and then g, h and f, as the zoom increases.
    #[default]
    Auto,
    /// No numbers and no arrows.
    None,
    /// g, h and f wherever they fit.
    Ghf,
    /// The tick at which each tile was closed, or first entered by a walker.
    Order,
    /// Colored bands of equal f.
    Contours,
}

/// How walls are drawn: the `look` parameter.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum WallStyle {
    /// The style of the maze's source.
    #[default]
    Auto,
    /// Square tiles.
    Tiles,
    /// Cells with thin walls between them.
    ThinWalls,
}
