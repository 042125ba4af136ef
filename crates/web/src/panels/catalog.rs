//! The "My mazes" tab: saved mazes, their versions and the trash.

use clew_app::store::{CatalogCommand, CatalogList, MazeId};
use clew_app::view_model::{CatalogAction, CatalogRow, build_catalog, get_catalog_key};
use clew_app::{App, Command, OpenCommand};
use clew_render::PixelSize;
use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, UiEvent};

use super::Panel;
use crate::canvas;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, build_object, clone_template, element_by_id};

pub struct CatalogPanel {
    dispatcher: Dispatcher,
    key: Memo<Option<(u32, MazeId)>>,
    rows: Vec<RowElement>,
}

impl CatalogPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        let bind = |id, command| dispatcher.bind_button(id, Command::Catalog(command));
        bind("catalog-back", CatalogCommand::Show(CatalogList::Saved));
        bind("catalog-trash", CatalogCommand::Show(CatalogList::Trash));
        bind("catalog-export", CatalogCommand::Export);
        dispatcher.bind_button("save-open-maze", Command::SaveOpenMaze);
        dispatcher.bind_dynamic_button("catalog-previous", |app| {
            Some(Command::Catalog(CatalogCommand::ShowPage(build_catalog(app).page.checked_sub(1)?)))
        });
        dispatcher.bind_dynamic_button("catalog-next", |app| {
            Some(Command::Catalog(CatalogCommand::ShowPage(build_catalog(app).page + 1)))
        });
        dispatcher.bind_field(&element_by_id("catalog-search"), "input", |field| {
            Ok(Command::Catalog(CatalogCommand::Search(field.value())))
        });
        Self { dispatcher: dispatcher.clone(), key: Memo::default(), rows: Vec::new() }
    }
}

impl Panel for CatalogPanel {
    fn render(&mut self, app: &App) {
        let Some(Some(_)) = self.key.update(get_catalog_key(app)) else { return };
        let (view, tab) = (build_catalog(app), element_by_id("saved-tab"));
        let (is_main_list, had_focus) = (view.list == CatalogList::Saved, tab.contains_focus());
        let trash_label =
            if view.trash_count == 0 { "Trash".into() } else { format!("Trash ({})", view.trash_count) };
        element_by_id("catalog-back").set_visible(!is_main_list);
        element_by_id("catalog-search").set_visible(is_main_list).set_value(&view.query);
        element_by_id("catalog-trash").set_visible(is_main_list).set_text(&trash_label);
        element_by_id("catalog-purge").set_visible(view.list == CatalogList::Trash && view.trash_count > 0);
        element_by_id("catalog-actions").set_visible(is_main_list);
        element_by_id("catalog-pager").set_visible(view.page > 0 || view.has_next_page);
        element_by_id("catalog-previous").set_enabled(view.page > 0);
        element_by_id("catalog-next").set_enabled(view.has_next_page);
        element_by_id("catalog-range").set_text(&view.range);
        let status = element_by_id("catalog-status");
        status.set_text(&view.status);

        self.rows.resize_with(self.rows.len().max(view.rows.len()), RowElement::new);
        self.rows.drain(view.rows.len()..).for_each(|row| row.element.0.remove());
        self.rows.iter_mut().zip(view.rows).for_each(|(element, row)| element.render(row, &self.dispatcher));
        if had_focus && tab.try_find(":focus:not([hidden], [hidden] *, :disabled)").is_none() {
            status.focus();
        }
    }
}

/// A row is updated in place, so that it keeps the focus while thumbnails arrive.
struct RowElement {
    element: ElementHandle,
    row: Memo<CatalogRow>,
    /// The row without its thumbnail.
    controls: Memo<CatalogRow>,
    listeners: Vec<EventListener>,
}

impl RowElement {
    fn new() -> Self {
        let element = element_by_id("catalog").append(clone_template("catalog-row-template"));
        Self { element, row: Memo::default(), controls: Memo::default(), listeners: Vec::new() }
    }

    fn render(&mut self, row: CatalogRow, dispatcher: &Dispatcher) {
        let Some(row) = self.row.update(row) else { return };
        let (width, rgba) =
            row.thumbnail.as_ref().map_or((1, &[0; 4][..]), |image| (image.width, &image.rgba));
        let size = PixelSize { width, height: rgba.len() as u32 / 4 / width };
        // A row without a thumbnail still works.
        let _ = canvas::get_context(self.element.find("canvas").cast(), size)
            .and_then(|context| canvas::put_pixels(&context, rgba, width));
        let Some(row) = self.controls.update(CatalogRow { thumbnail: None, ..row.clone() }) else { return };

        self.element
            .set_class("is-deleted", row.is_deleted)
            .set_optional_attribute("aria-current", row.is_open.then_some("true"));
        let (open_button, actions) =
            (self.element.find(".catalog-open"), self.element.find(".catalog-row-actions"));
        open_button
            .set_enabled(row.can_open)
            .find("strong")
            .set_text(&row.title)
            .set_attribute("title", &row.title);
        open_button.find("span").set_text(&format!("{}\n{}", row.details, format_time(row.saved_at)));
        self.listeners =
            vec![dispatcher.on_click(&open_button, Command::Open(OpenCommand::Saved(row.id.clone())))];
        let had_focus = actions.contains_focus();
        actions.clear();
        for &action in &row.actions {
            let (text, label, command) = describe_action(action, row);
            let button = actions.append_text("button", text);
            button.set_attribute("aria-label", &label);
            // The second click of a double click would land on whatever has replaced the button.
            let parse = move |event: &Event| {
                (event.unchecked_ref::<UiEvent>().detail() < 2).then(|| Ok(command.clone()))
            };
            self.listeners.push(dispatcher.on_event(&button.0, "click", parse));
            if had_focus {
                button.focus();
            }
        }
    }
}

/// Returns the text, the accessible name and the command of the button for `action`.
fn describe_action(action: CatalogAction, row: &CatalogRow) -> (&'static str, String, Command) {
    let (id, title) = (row.id.clone(), &row.title);
    match action {
        CatalogAction::ShowVersions => (
            "Versions",
            format!("Versions of {title}"),
            Command::Catalog(CatalogCommand::Show(CatalogList::Versions(id))),
        ),
        CatalogAction::Delete => {
            ("Delete", format!("Delete {title}"), Command::Catalog(CatalogCommand::Delete(id)))
        }
        CatalogAction::UndoDelete => {
            ("Undo", "Undo the deletion".into(), Command::Catalog(CatalogCommand::Restore(id)))
        }
        CatalogAction::Restore => {
            ("Restore", format!("Restore {title}"), Command::Catalog(CatalogCommand::Restore(id)))
        }
        CatalogAction::RestoreVersion => (
            "Restore",
            format!("Restore the version of {}", format_time(row.saved_at)),
            Command::Open(OpenCommand::RestoreVersion(id, row.revision.clone())),
        ),
    }
}

/// Formats `unix_ms` in the user's locale.
fn format_time(unix_ms: u64) -> String {
    let options: JsValue = build_object(&[("dateStyle", &"medium".into()), ("timeStyle", &"short".into())]);
    js_sys::Date::new(&(unix_ms as f64).into()).to_locale_string("default", &options).into()
}
