//! The legend: one entry for each state that a scene can show.

use clew::maze::FLOOR;
use clew::solve::{AlgorithmKind, MarkingScheme};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::{Color, Labels, Scene, View, Visibility, labels};

/// The symbol of a legend entry. `Display` writes the suffix of its SVG `<symbol>` id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum LegendSymbol {
    /// The start marker.
    Start,
    /// The exit marker.
    Exit,
    /// The stipple of terrain.
    Specks,
    /// One diagonal stroke.
    Once,
    /// Two crossed strokes.
    Twice,
    /// One stroke across a passage.
    PortOnce,
    /// Two strokes across a passage.
    PortTwice,
    /// One dot.
    Dot,
    /// Two dots.
    Dots,
    /// A ring.
    Ring,
    /// An arrow to the parent.
    Arrow,
    /// Contour bands.
    Bands,
    /// Digits.
    Numbers,
    /// A route line.
    Route,
    /// The walker's arrowhead.
    Walker,
    /// A square outline.
    Frame,
}

/// One entry of a legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LegendEntry {
    /// The text.
    pub label: &'static str,
    /// The color of the tile.
    pub background: Color,
    /// The symbol on the tile.
    pub symbol: Option<LegendSymbol>,
    /// The color of the symbol.
    pub foreground: Color,
}

/// Returns the legend of `scene` at the zoom of `view`, in display order.
pub fn build_legend(scene: &Scene, view: &View) -> Vec<LegendEntry> {
    use LegendSymbol as Symbol;

    let palette = scene.palette;
    let plain =
        |label, background| LegendEntry { label, background, symbol: None, foreground: palette.foreground };
    let glyph = |label, background, symbol| LegendEntry { symbol: Some(symbol), ..plain(label, background) };
    let marker =
        |label, foreground, symbol| LegendEntry { foreground, ..glyph(label, palette.floor, symbol) };

    let mut entries =
        vec![marker("Start", palette.start, Symbol::Start), marker("Exit", palette.exit, Symbol::Exit)];
    if scene.maze.grid().max_cost() > FLOOR {
        entries.push(glyph("Harder ground", palette.floor.lerp(palette.terrain, 170), Symbol::Specks));
    }
    if scene.crop_corners.is_some() {
        entries.push(plain("Read as wall", palette.floor.lerp(palette.shortest_route, 150)));
        entries.extend(scene.run.is_none().then(|| marker("Route", palette.route, Symbol::Route)));
    }
    let Some(run) = scene.run else { return entries };

    let algorithm = run.settings().algorithm;
    let [(reached_label, reached_symbol), (finished_label, finished_symbol)] = match algorithm.kind() {
        AlgorithmKind::Walker(MarkingScheme::Tiles) => {
            [("Marked once", Symbol::Once), ("Marked twice", Symbol::Twice)]
        }
        AlgorithmKind::Walker(MarkingScheme::Passages) => {
            [("Marked once", Symbol::PortOnce), ("Marked twice", Symbol::PortTwice)]
        }
        AlgorithmKind::Walker(MarkingScheme::FirstArrivals) => {
            [("Walked one way", Symbol::PortOnce), ("Walked both ways", Symbol::PortTwice)]
        }
        AlgorithmKind::Walker(MarkingScheme::VisitCount) => {
            [("Entered once", Symbol::Dot), ("Entered again", Symbol::Dots)]
        }
        AlgorithmKind::Search(_) => [("Open", Symbol::Ring), ("Closed", Symbol::Arrow)],
        AlgorithmKind::Filling => [("Dead end, waiting", Symbol::Ring), ("Filled", Symbol::Twice)],
    };
    let shows_bands = scene.band_width().is_some();
    if scene.visibility == Visibility::Underground {
        entries.push(plain("Not sensed", palette.fog));
    }
    entries.push(plain("Unvisited", palette.floor));
    entries.push(glyph(reached_label, palette.reached, reached_symbol));
    entries.push(if shows_bands {
        let entry = glyph("Closed, in bands of equal f", palette.bands[0], Symbol::Bands);
        LegendEntry { foreground: palette.bands[3], ..entry }
    } else {
        glyph(finished_label, palette.finished, finished_symbol)
    });
    if algorithm.is_bidirectional() {
        entries.push(glyph("Open from the exit", palette.backward_reached, Symbol::Ring));
        if !shows_bands {
            entries.push(glyph("Closed from the exit", palette.backward_finished, Symbol::Arrow));
        }
    }
    if labels::are_labels_shown(scene, view) {
        let label = if scene.labels == Labels::Order { "Tick" } else { "f, over g and h" };
        entries.push(glyph(label, palette.floor, Symbol::Numbers));
    }
    entries.push(match (scene.route(), algorithm.kind()) {
        (Some(_), _) => marker("Route", palette.route, Symbol::Route),
        (_, AlgorithmKind::Walker(_)) => marker("Walker", palette.walker, Symbol::Walker),
        (_, AlgorithmKind::Search(_)) => marker("Just closed", palette.walker, Symbol::Frame),
        (_, AlgorithmKind::Filling) => marker("Just filled", palette.walker, Symbol::Frame),
    });
    entries.extend(
        scene.shortest_route().map(|_| marker("Shortest route", palette.shortest_route, Symbol::Route)),
    );
    entries.extend(run.reachable_region(scene.tick).map(|_| plain("Within reach", palette.reachable)));
    entries
}
