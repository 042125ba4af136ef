//! Opens and closes the dialogs and the Mazes dialog's tabs, and fills the two dialogs that ask a question.

use clew::text::format_count;
use clew_app::options::values::RawParameter;
use clew_app::view_model::{build_dialog, build_messages};
use clew_app::{App, Command, Dialog, DialogCommand, MazesTab};
use strum::VariantArray;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement, MouseEvent};

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

const CLOSE: Command = Command::Dialog(DialogCommand::Close);
const OPENERS: [(&str, Dialog); 12] = [
    ("show-mazes", Dialog::Mazes),
    ("show-lessons", Dialog::Lessons),
    ("show-share", Dialog::Share),
    ("show-help", Dialog::Help),
    ("show-resize", Dialog::Resize),
    ("show-new-maze", Dialog::NewMaze),
    ("show-comparison", Dialog::Comparison),
    ("show-trace", Dialog::Trace),
    ("show-scenario", Dialog::Scenario),
    ("show-symbols", Dialog::Symbols),
    ("change-symbols", Dialog::Symbols),
    ("catalog-purge", Dialog::EmptyTrash),
];

fn get_element(dialog: Dialog) -> ElementHandle {
    element_by_id(match dialog {
        Dialog::Mazes => "mazes-dialog",
        Dialog::NewMaze | Dialog::Resize => "size-dialog",
        Dialog::Symbols => "symbols-dialog",
        Dialog::Lessons => "lessons-dialog",
        Dialog::Comparison => "comparison-dialog",
        Dialog::Trace => "trace-dialog",
        Dialog::Scenario => "scenario-dialog",
        Dialog::Share => "share-dialog",
        Dialog::Help => "help-dialog",
        Dialog::Unsaved => "unsaved-dialog",
        Dialog::EmptyTrash => "purge-dialog",
    })
}

pub struct DialogsPanel {
    open: Option<Dialog>,
    tab: Memo<MazesTab>,
}

impl DialogsPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        for (id, dialog) in OPENERS {
            dispatcher.bind_button(id, Command::Dialog(DialogCommand::Open(dialog)));
        }
        for element in ElementHandle::body().find_all("dialog") {
            dispatcher.on_click(&element.find(".dialog-close"), CLOSE).forget();
            for event_type in ["click", "cancel", "close"] {
                let (reader, own) = (dispatcher.clone(), element.clone());
                let parse = move |event: &Event| {
                    let is_current =
                        reader.read(build_dialog).open.is_some_and(|dialog| get_element(dialog) == own);
                    (is_current && is_dismissal(event, &own)).then_some(Ok(CLOSE))
                };
                dispatcher.on_event(&element.0, event_type, parse).forget();
            }
        }
        dispatcher.bind_field(&get_element(Dialog::Mazes).find(".tabs"), "change", |radio| {
            Ok(Command::Dialog(DialogCommand::ShowTab(
                RawParameter { name: "tab", value: &radio.value() }.parse_variant()?,
            )))
        });
        dispatcher.bind_button("unsaved-stay", CLOSE);
        dispatcher.bind_button("purge-cancel", CLOSE);
        dispatcher.bind_button("purge-confirm", Command::EmptyTrash);
        Self { open: None, tab: Memo::default() }
    }
}

/// Returns `true` if `event` is Escape, a click on the backdrop, or the browser's closing of `dialog`.
fn is_dismissal(event: &Event, dialog: &ElementHandle) -> bool {
    // A file input's `cancel` event bubbles.
    ElementHandle::from_event(event).as_ref() == Some(dialog)
        && match event.dyn_ref::<MouseEvent>() {
            Some(click) => {
                let (bounds, x, y) =
                    (dialog.0.get_bounding_client_rect(), click.client_x().into(), click.client_y().into());
                !((bounds.left()..=bounds.right()).contains(&x)
                    && (bounds.top()..=bounds.bottom()).contains(&y))
            }
            None => event.type_() == "cancel" || !dialog.cast::<HtmlDialogElement>().open(),
        }
}

impl Panel for DialogsPanel {
    fn render(&mut self, app: &App) {
        let view = build_dialog(app);
        if let Some(&selected) = self.tab.update(view.tab) {
            get_element(Dialog::Mazes).write_fields("tab", selected.into());
            for &tab in MazesTab::VARIANTS {
                element_by_id(&format!("{}-tab", <&str>::from(tab))).set_visible(tab == selected);
            }
        }
        match view.open {
            Some(Dialog::Unsaved) => {
                let reason = build_messages(app).save_failure.map_or_default(|failure| failure.text);
                element_by_id("unsaved-text")
                    .set_text(&format!("{reason} Save it as a file before you open another."));
            }
            Some(Dialog::EmptyTrash) => {
                let mazes = format_count(view.trash_count as u64, "maze");
                element_by_id("purge-text")
                    .set_text(&format!("This deletes {mazes} with every version, and cannot be undone."));
            }
            _ => {}
        }
        let previous = std::mem::replace(&mut self.open, view.open);
        if previous != view.open {
            previous.into_iter().for_each(|dialog| get_element(dialog).cast::<HtmlDialogElement>().close());
            view.open
                .into_iter()
                .for_each(|dialog| _ = get_element(dialog).cast::<HtmlDialogElement>().show_modal());
        }
    }
}
