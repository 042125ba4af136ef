//! The table of every solver on the open maze.

use clew_app::view_model::{ComparisonView, build_comparison};
use clew_app::{App, Column, Command, DialogCommand, LAST_TICK, PlaybackCommand};
use gloo_events::EventListener;
use strum::VariantArray;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct ComparisonPanel {
    dispatcher: Dispatcher,
    headers: Vec<(Column, ElementHandle)>,
    view: Memo<ComparisonView>,
    listeners: Vec<EventListener>,
}

impl ComparisonPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        let headers: Vec<_> = Column::VARIANTS
            .iter()
            .copied()
            .zip(element_by_id("comparison-columns").find_all("th"))
            .collect();
        for (column, header) in &headers {
            dispatcher
                .on_click(&header.find("button"), Command::Dialog(DialogCommand::SortComparison(*column)))
                .forget();
        }
        Self { dispatcher: dispatcher.clone(), headers, view: Memo::default(), listeners: Vec::new() }
    }
}

impl Panel for ComparisonPanel {
    fn render(&mut self, app: &App) {
        let Some(view) = build_comparison(app).and_then(|view| self.view.update(view)) else { return };
        element_by_id("comparison-options").set_text(&view.options);
        let order = if view.is_descending { "descending" } else { "ascending" };
        for (column, header) in &self.headers {
            header.set_optional_attribute("aria-sort", (*column == view.sort_column).then_some(order));
        }
        let body = element_by_id("comparison-rows");
        body.clear();
        self.listeners.clear();
        for row in &view.rows {
            let cells =
                [&row.title, &row.tick_count, &row.explored_count, &row.cost, &row.turn_count, &row.remark];
            let element = body.append_row(&cells.map(String::as_str), row.has_run);
            let command = row
                .algorithm
                .map_or(Command::Playback(PlaybackCommand::Seek(LAST_TICK)), Command::ShowResult);
            self.listeners.extend(row.has_run.then(|| self.dispatcher.on_click_in_dialog(&element, command)));
        }
    }
}
