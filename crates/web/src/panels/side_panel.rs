//! The side panel's buttons and display options.

use clew_app::options::{DisplayOptions, Parameter};
use clew_app::view_model::{build_dialog, get_error_count};
use clew_app::{App, Command};
use clew_render::Visibility;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

#[derive(PartialEq)]
struct SidePanelKey {
    display: DisplayOptions,
    /// A rejected value is reset when this changes.
    error_count: u32,
    is_racing: bool,
    is_lattice: bool,
    has_image: bool,
    has_scenario: bool,
    has_symbols: bool,
}

pub struct SidePanel {
    options: ElementHandle,
    race_button: ElementHandle,
    key: Memo<SidePanelKey>,
}

impl SidePanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        let options = element_by_id("display-options");
        dispatcher.bind_field(&options, "change", |field| {
            Ok(Command::SetParameter(Parameter::parse(&field.get_attribute("name"), &field.read_field())?))
        });
        Self {
            options,
            race_button: dispatcher.bind_button("toggle-race", Command::ToggleRace),
            key: Memo::default(),
        }
    }
}

impl Panel for SidePanel {
    fn render(&mut self, app: &App) {
        let (model, document) = (app.model(), app.model().document());
        let key = SidePanelKey {
            display: model.options().display,
            error_count: get_error_count(app),
            is_racing: model.pane_count() > 1,
            is_lattice: document.is_lattice(),
            has_image: document.image().is_some(),
            has_scenario: build_dialog(app).has_scenario,
            has_symbols: !document.symbols().is_empty(),
        };
        let Some(key) = self.key.update(key) else { return };
        for parameter in key.display.parameters().map(Parameter::Display) {
            self.options.write_fields(&parameter.name(), &parameter.value());
        }
        element_by_id("view-description").set_text(match key.display.visibility {
            Visibility::Above => {
                "It sees the whole maze, solves it in its head, and then walks only the route."
            }
            Visibility::Underground => {
                "It walks every step in the dark, and does not know where the exit is."
            }
        });
        let wall_style = element_by_id("wall-style");
        wall_style
            .set_visible(key.is_lattice || key.has_image)
            .find("[value=thin-walls]")
            .set_enabled(key.is_lattice);
        self.race_button.set_text(if key.is_racing { "End race" } else { "Race" });
        element_by_id("show-scenario").set_visible(key.has_scenario);
        element_by_id("show-symbols").set_visible(key.has_symbols);
    }
}
