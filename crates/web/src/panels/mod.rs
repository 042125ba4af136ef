//! The parts of the page. Each panel sends commands and renders a view model, and imports no other panel.

mod catalog;
mod comparison;
mod dialogs;
mod gallery;
mod header;
mod inspector;
mod lessons;
mod maze_forms;
mod messages;
mod panes;
mod playback_bar;
mod race_chart;
mod scenario;
mod share;
mod side_panel;
mod solver;
mod symbols;
mod toolbar;
mod trace;

use clew_app::{App, Result};
use clew_render::Viewport;

use crate::browser::print::PrintPage;
use crate::dispatcher::Dispatcher;

/// A part of the page other than the canvases.
trait Panel {
    /// Makes the panel's elements show the state of `app`.
    fn render(&mut self, app: &App);
}

pub struct Panels {
    /// In rendering order: a dialog opens before its contents take the focus.
    controls: Vec<Box<dyn Panel>>,
    inspector: inspector::InspectorPanel,
    panes: panes::PanesPanel,
}

impl Panels {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        let controls: Vec<Box<dyn Panel>> = vec![
            Box::new(header::HeaderPanel::new(dispatcher)),
            Box::new(toolbar::ToolbarPanel::new(dispatcher)),
            Box::new(playback_bar::PlaybackBarPanel::new(dispatcher)),
            Box::new(dialogs::DialogsPanel::new(dispatcher)),
            Box::new(messages::MessagesPanel::new(dispatcher)),
            Box::new(side_panel::SidePanel::new(dispatcher)),
            Box::new(solver::SolversPanel::new(dispatcher)),
            Box::new(race_chart::RaceChartPanel::new()),
            Box::new(lessons::LessonsPanel::new(dispatcher)),
            Box::new(gallery::GalleryPanel::new(dispatcher)),
            Box::new(maze_forms::MazeFormsPanel::new(dispatcher)),
            Box::new(catalog::CatalogPanel::new(dispatcher)),
            Box::new(symbols::SymbolsPanel::new(dispatcher)),
            Box::new(comparison::ComparisonPanel::new(dispatcher)),
            Box::new(scenario::ScenarioPanel::new(dispatcher)),
            Box::new(trace::TracePanel::new(dispatcher, PrintPage::new(dispatcher))),
            Box::new(share::SharePanel::new(dispatcher)),
        ];
        Self {
            controls,
            inspector: inspector::InspectorPanel::new(dispatcher),
            panes: panes::PanesPanel::new(dispatcher),
        }
    }

    /// Renders everything that affects the layout, and returns the room that is left for each canvas.
    pub fn render_controls(&mut self, app: &App) -> Viewport {
        self.controls.iter_mut().for_each(|panel| panel.render(app));
        self.panes.layout(app)
    }

    /// Renders what depends on the viewport. Fails if a canvas cannot be allocated.
    pub fn render_canvases(&mut self, app: &App) -> Result<()> {
        self.inspector.render(app);
        self.panes.render(app)
    }

    pub fn get_canvas_origin(&self, pane: usize) -> kurbo::Point {
        self.panes.get_canvas_origin(pane)
    }
}
