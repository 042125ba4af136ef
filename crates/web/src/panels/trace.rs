//! The trace table: one page on the screen, and all of it to copy or print.

use std::ops::RangeInclusive;
use std::rc::Rc;

use clew::run::Run;
use clew_app::view_model::{TraceView, build_trace};
use clew_app::{App, Command, DialogCommand, PlaybackCommand};
use gloo_events::EventListener;

use super::Panel;
use crate::browser::clipboard::copy_text;
use crate::browser::print::PrintPage;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct TracePanel {
    dispatcher: Dispatcher,
    view: Memo<Option<TraceView>>,
    /// The runs' revision, the pane, the ticks and the current tick of the rows.
    rows: Memo<(u32, usize, RangeInclusive<u32>, u32)>,
    listeners: Vec<EventListener>,
}

fn show_page(page: u32) -> Command {
    Command::Dialog(DialogCommand::ShowTracePage(page))
}

fn get_traced_run(app: &App) -> Option<&Run> {
    app.model().run(build_trace(app)?.pane)
}

impl TracePanel {
    pub fn new(dispatcher: &Dispatcher, print_page: Rc<PrintPage>) -> Self {
        dispatcher.bind_dynamic_button("trace-previous", |app| {
            build_trace(app)?.page.checked_sub(1).map(show_page)
        });
        dispatcher.bind_dynamic_button("trace-next", |app| Some(show_page(build_trace(app)?.page + 1)));
        dispatcher.bind_field(&element_by_id("trace-pane"), "change", |menu| {
            Ok(Command::Dialog(DialogCommand::ShowTracePane(usize::from(menu.value() == "1"))))
        });
        let reader = dispatcher.clone();
        EventListener::new(&element_by_id("trace-copy").0, "click", move |_| reader.read(copy_trace))
            .forget();
        let reader = dispatcher.clone();
        let print = move |_: &_| {
            reader.read(|app| fill_print_page(app, &print_page));
            let _ = gloo_utils::window().print();
        };
        EventListener::new(&element_by_id("trace-print").0, "click", print).forget();
        Self {
            dispatcher: dispatcher.clone(),
            view: Memo::default(),
            rows: Memo::default(),
            listeners: Vec::new(),
        }
    }
}

fn copy_trace(app: &App) {
    let report = |is_copied| {
        element_by_id("trace-status").set_text(match is_copied {
            true => "Copied. It pastes into a spreadsheet.",
            false => "The browser did not allow copying. Print the table instead.",
        });
    };
    copy_text(&get_traced_run(app).map_or_default(|run| run.trace().to_tsv()), Box::new(report));
}

fn fill_print_page(app: &App, print_page: &PrintPage) {
    if let Some(run) = get_traced_run(app) {
        let page = print_page.begin(&format!(
            "{}: {}",
            run.settings().algorithm.title(),
            app.model().document().title()
        ));
        fill_table(&page.append(ElementHandle::new("table")), run, 1..=run.last_tick(), false);
    }
}

/// Appends a header and a row for each of `ticks` to `table`. Returns the rows with their ticks.
fn fill_table(
    table: &ElementHandle,
    run: &Run,
    ticks: RangeInclusive<u32>,
    has_buttons: bool,
) -> Vec<(u32, ElementHandle)> {
    let header = table.append(ElementHandle::new("thead")).append(ElementHandle::new("tr"));
    run.trace().column_names().iter().for_each(|name| _ = header.append_text("th", name));
    let body = table.append(ElementHandle::new("tbody"));
    let append_row = |tick| {
        let cells = run.trace().row(tick)?.cells();
        Some((tick, body.append_row(&cells.iter().map(String::as_str).collect::<Vec<_>>(), has_buttons)))
    };
    ticks.filter_map(append_row).collect()
}

impl Panel for TracePanel {
    fn render(&mut self, app: &App) {
        let Some(view) = self.view.update(build_trace(app)) else { return };
        let Some(view) = view else { return self.rows = Memo::default() };
        element_by_id("trace-pane").set_visible(view.is_racing).set_value(&view.pane.to_string());
        element_by_id("trace-previous").set_enabled(view.page > 0);
        element_by_id("trace-next").set_enabled(view.has_next_page);
        element_by_id("trace-copy").set_enabled(view.is_exportable);
        element_by_id("trace-print").set_enabled(view.is_exportable);
        element_by_id("trace-status").set_text(&view.status);
        let is_first_render = self.rows.is_empty();
        if self.rows.update((view.runs_revision, view.pane, view.ticks.clone(), view.current_tick)).is_none()
        {
            return;
        }
        let table = element_by_id("trace-table");
        table.clear();
        self.listeners.clear();
        for (tick, row) in
            app.model().run(view.pane).map_or_default(|run| fill_table(&table, run, view.ticks.clone(), true))
        {
            self.listeners.push(
                self.dispatcher.on_click_in_dialog(&row, Command::Playback(PlaybackCommand::Seek(tick))),
            );
            row.set_optional_attribute("aria-current", (tick == view.current_tick).then_some("step"));
            if tick == view.current_tick && is_first_render {
                row.find("button").focus();
            }
        }
    }
}
