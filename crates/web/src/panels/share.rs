//! The Share dialog: the link, the snippet and the exports.

use clew_app::task::ExportFormat;
use clew_app::view_model::{ShareKey, ShareView, build_share, get_share_key};
use clew_app::{App, Command};
use gloo_events::EventListener;
use web_sys::HtmlInputElement;

use super::Panel;
use crate::browser::clipboard::copy_text;
use crate::dispatcher::Dispatcher;
use crate::dom::{Memo, element_by_id};

pub struct SharePanel {
    key: Memo<Option<ShareKey>>,
}

impl SharePanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        for (button, field) in [("copy-link", "share-link"), ("copy-snippet", "share-snippet")] {
            EventListener::new(&element_by_id(button).0, "click", move |_| copy_field(field)).forget();
        }
        for button in element_by_id("export-text").find_all("button") {
            if let Ok(format) = button.value().parse() {
                dispatcher.on_click(&button, Command::Export(ExportFormat::Text(format))).forget();
            }
        }
        let with_run = || element_by_id("export-with-run").is_checked();
        let export = |format| Some(Ok(Command::Export(format)));
        dispatcher
            .on_event(&element_by_id("export-png").0, "click", move |_| {
                export(ExportFormat::Png { with_run: with_run() })
            })
            .forget();
        dispatcher
            .on_event(&element_by_id("export-svg").0, "click", move |_| {
                export(ExportFormat::Svg { with_run: with_run() })
            })
            .forget();
        dispatcher.bind_button("export-route", Command::Export(ExportFormat::RouteCsv));
        EventListener::new(&element_by_id("print-maze").0, "click", |_| _ = gloo_utils::window().print())
            .forget();
        Self { key: Memo::default() }
    }
}

fn copy_field(id: &'static str) {
    let report = move |is_copied: bool| {
        if !is_copied {
            element_by_id(id).cast::<HtmlInputElement>().select();
        }
        element_by_id("share-status").set_text(match is_copied {
            true => "Copied.",
            false => "The browser did not allow copying. The text is selected, so copy it yourself.",
        });
    };
    copy_text(&element_by_id(id).value(), Box::new(report));
}

impl Panel for SharePanel {
    fn render(&mut self, app: &App) {
        let Some(Some(_)) = self.key.update(get_share_key(app)) else { return };
        let (link, snippet, status) = match build_share(app) {
            ShareView::Ready { link, snippet } => (link, snippet, String::new()),
            ShareView::Unavailable(reason) => (String::new(), String::new(), reason),
        };
        element_by_id("share-links").set_visible(!link.is_empty());
        element_by_id("share-link").set_value(&link);
        element_by_id("share-snippet").set_value(&snippet);
        element_by_id("share-status").set_text(&status);
    }
}
