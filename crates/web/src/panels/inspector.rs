//! The card that describes one tile.

use clew_app::view_model::{InspectorView, build_inspector};
use clew_app::{App, Command, PlaybackCommand, ViewCommand};
use gloo_events::EventListener;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct InspectorPanel {
    dispatcher: Dispatcher,
    view: Memo<Option<InspectorView>>,
    announcement: Memo<String>,
    listeners: Vec<EventListener>,
}

impl InspectorPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        dispatcher.bind_button("close-inspector", Command::View(ViewCommand::ClearCursor));
        Self {
            dispatcher: dispatcher.clone(),
            view: Memo::default(),
            announcement: Memo::default(),
            listeners: Vec::new(),
        }
    }
}

impl Panel for InspectorPanel {
    fn render(&mut self, app: &App) {
        let view = build_inspector(app);
        if let Some(view) = view.as_ref().filter(|view| view.is_pinned && !app.model().is_playing()) {
            let rows = view.panes.iter().flat_map(|(_, rows)| rows);
            let text =
                rows.fold(view.title.clone(), |text, row| format!("{text}. {}: {}", row.label, row.value));
            self.announcement
                .update(text)
                .into_iter()
                .for_each(|text| _ = element_by_id("announcer").set_text(text));
        }
        let Some(view) = self.view.update(view) else { return };
        let (card, content) = (element_by_id("inspector"), element_by_id("inspector-rows"));
        card.set_visible(view.is_some());
        let Some(view) = view else { return };
        card.set_class("is-pinned", view.is_pinned).set_class("is-left", view.is_on_left);
        element_by_id("inspector-title").set_text(&view.title);
        content.clear();
        self.listeners.clear();
        for (title, rows) in &view.panes {
            content.append_text("h3", title).set_visible(view.panes.len() > 1);
            let list = content.append(ElementHandle::new("dl"));
            for row in rows {
                let group = list.append(ElementHandle::new("div"));
                group.append_text("dt", row.label);
                let value = group.append(ElementHandle::new("dd"));
                match row.tick.map(|tick| Command::Playback(PlaybackCommand::Seek(tick))) {
                    Some(seek) => self
                        .listeners
                        .push(self.dispatcher.on_click(&value.append_text("button", &row.value), seek)),
                    None => _ = value.set_text(&row.value),
                }
            }
        }
    }
}
