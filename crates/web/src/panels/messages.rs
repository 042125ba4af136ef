//! Errors, notices and the progress indicator.

use clew_app::view_model::{MessagesView, build_dialog, build_header, build_messages};
use clew_app::{App, Command, Dialog, OpenCommand, PlaybackCommand};
use gloo_timers::callback::Timeout;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id, get_monotonic_time};

/// Work that ends sooner than this gets no progress indicator.
const PROGRESS_DELAY_MS: u32 = 150;

pub struct MessagesPanel {
    dispatcher: Dispatcher,
    view: Memo<(MessagesView, bool, bool)>,
    dialog: Memo<Option<Dialog>>,
    error_count: Memo<u32>,
    notices: Memo<Vec<String>>,
    /// When the current work began, and the timer that shows its indicator.
    progress_start: Option<(f64, Timeout)>,
}

impl MessagesPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        dispatcher.bind_button("dismiss-error", Command::DismissError);
        dispatcher.bind_button("force-scan", Command::Open(OpenCommand::ForceScan));
        dispatcher.bind_button("dismiss-notice", Command::DismissNotices);
        dispatcher.bind_button("cancel", Command::Cancel);
        dispatcher.bind_button("skip-replay", Command::Playback(PlaybackCommand::SkipReplay));
        dispatcher.bind_button("save-failure-retry", Command::RetrySaves);
        dispatcher.bind_dynamic_button("save-failure-open", |app| {
            Some(Command::Open(OpenCommand::Saved(build_messages(app).save_failure?.id)))
        });
        for id in ["save-failure-download", "unsaved-download"] {
            dispatcher.bind_dynamic_button(id, |app| {
                Some(Command::DownloadUnsaved(build_messages(app).save_failure?.id))
            });
        }
        for id in ["save-failure-discard", "unsaved-discard"] {
            dispatcher.bind_dynamic_button(id, |app| {
                Some(Command::DiscardUnsaved(build_messages(app).save_failure?.id))
            });
        }
        Self {
            dispatcher: dispatcher.clone(),
            view: Memo::default(),
            dialog: Memo::default(),
            error_count: Memo::default(),
            notices: Memo::default(),
            progress_start: None,
        }
    }

    /// Returns `true` if work has been in progress for long enough to be shown.
    fn is_progress_due(&mut self, has_work: bool) -> bool {
        self.progress_start.take_if(|_| !has_work);
        let (now, dispatcher) = (get_monotonic_time(), self.dispatcher.clone());
        let start_timer = || (now, Timeout::new(PROGRESS_DELAY_MS + 10, move || dispatcher.request_frame()));
        has_work && now - self.progress_start.get_or_insert_with(start_timer).0 > PROGRESS_DELAY_MS.into()
    }
}

impl Panel for MessagesPanel {
    fn render(&mut self, app: &App) {
        let mut view = build_messages(app);
        let is_progress_due = self.is_progress_due(view.progress.is_some());
        view.progress.take_if(|_| !is_progress_due);
        let dialog = build_dialog(app).open;
        // Solving goes on behind a dialog, and would push its content around.
        view.progress.take_if(|_| dialog.is_some() && !view.is_blocking);
        if self.dialog.update(dialog).is_some() {
            move_into_open_dialog();
        }
        // The scan bar shows the notices itself, and the dialog shows the failure.
        let key = (view, build_header(app).is_reviewing_scan, dialog == Some(Dialog::Unsaved));
        let Some((view, is_reviewing_scan, is_asking)) = self.view.update(key) else { return };

        let error = element_by_id("error");
        error.set_visible(view.error.is_some());
        element_by_id("error-text").set_text(view.error.as_deref().unwrap_or_default());
        element_by_id("force-scan").set_visible(view.can_force_scan);
        if self.error_count.update(view.error_count).is_some() && view.error.is_some() {
            error.0.scroll_into_view_with_bool(false);
        }

        let failure = view.save_failure.as_ref().filter(|_| !is_asking);
        element_by_id("save-failure").set_visible(failure.is_some());
        element_by_id("save-failure-text").set_text(failure.map_or("", |failure| &failure.text));
        for id in ["save-failure-open", "save-failure-discard"] {
            element_by_id(id).set_visible(failure.is_some_and(|failure| !failure.is_open));
        }

        element_by_id("notice").set_visible(!view.notices.is_empty() && !is_reviewing_scan);
        element_by_id("change-symbols").set_visible(view.has_symbols);
        if let Some(notices) = self.notices.update(view.notices.clone()) {
            let list = element_by_id("notice-text");
            list.clear();
            notices.iter().for_each(|notice| _ = list.append_text("p", notice));
        }

        element_by_id("generation-replay").set_visible(view.is_replaying);
        element_by_id("progress").set_visible(view.progress.is_some());
        if let Some(progress) = &view.progress {
            element_by_id("progress-text").set_text(&progress.label);
            let percent = progress.fraction.map(|fraction| ((fraction * 100.0) as u32).to_string());
            element_by_id("progress-bar").set_optional_attribute("value", percent.as_deref());
        }
    }
}

/// A modal dialog makes the rest of the page inert, so the error and the progress indicator go inside it.
fn move_into_open_dialog() {
    let (error, progress) = (element_by_id("error").0, element_by_id("progress").0);
    let _ = match ElementHandle::body().try_find("dialog[open] > header") {
        Some(header) => header.0.after_with_node_2(&error, &progress),
        None => element_by_id("notice")
            .0
            .after_with_node_1(&progress)
            .and(element_by_id("messages").0.prepend_with_node_1(&error)),
    };
}
