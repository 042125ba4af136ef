//! The header, the zoom buttons, and the classes of `<body>` that select the layout.

use clew_app::view_model::{HeaderView, build_header};
use clew_app::{App, Command, DialogCommand, EditCommand, ViewCommand};

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct HeaderPanel {
    draw_button: ElementHandle,
    side_panel_button: ElementHandle,
    fit_button: ElementHandle,
    view: Memo<HeaderView>,
}

impl HeaderPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        dispatcher.bind_button("zoom-in", Command::View(ViewCommand::ZOOM_IN));
        dispatcher.bind_button("zoom-out", Command::View(ViewCommand::ZOOM_OUT));
        Self {
            draw_button: dispatcher.bind_button("toggle-drawing", Command::Edit(EditCommand::ToggleDrawing)),
            side_panel_button: dispatcher
                .bind_button("toggle-side-panel", Command::Dialog(DialogCommand::ToggleSidePanel)),
            fit_button: dispatcher.bind_button("zoom-to-fit", Command::View(ViewCommand::Fit)),
            view: Memo::default(),
        }
    }
}

impl Panel for HeaderPanel {
    fn render(&mut self, app: &App) {
        let Some(view) = self.view.update(build_header(app)) else { return };
        element_by_id("maze-title").set_text(&view.title);
        element_by_id("maze-size").set_text(&view.size);
        self.draw_button.set_attribute("aria-pressed", &view.is_drawing.to_string());
        self.side_panel_button.set_attribute("aria-expanded", &view.is_side_panel_open.to_string());
        self.fit_button.set_enabled(!view.is_fitted);
        ElementHandle::body()
            .set_class("is-embedded", view.is_embedded)
            .set_class("is-racing", view.is_racing)
            .set_class("is-drawing", view.is_drawing)
            .set_class("is-reviewing-scan", view.is_reviewing_scan)
            .set_class("is-side-panel-open", view.is_side_panel_open);
    }
}
