//! The role of each symbol in imported text, with a button for each other role.

use clew::format::{RoleOverride, SymbolRole};
use clew::text::format_count;
use clew_app::view_model::build_dialog;
use clew_app::{App, Command, Dialog, OpenCommand};
use gloo_events::EventListener;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{Memo, clone_template, element_by_id};

const MAX_ROW_COUNT: usize = 40;

pub struct SymbolsPanel {
    dispatcher: Dispatcher,
    /// The rows are kept while only roles change, so that the pressed button keeps the focus.
    symbols: Memo<Vec<String>>,
    listeners: Vec<EventListener>,
}

impl SymbolsPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        Self { dispatcher: dispatcher.clone(), symbols: Memo::default(), listeners: Vec::new() }
    }
}

impl Panel for SymbolsPanel {
    fn render(&mut self, app: &App) {
        if build_dialog(app).open != Some(Dialog::Symbols) {
            return;
        }
        let (list, symbols) = (element_by_id("symbol-rows"), app.model().document().symbols());
        if let Some(texts) = self
            .symbols
            .update(symbols.iter().take(MAX_ROW_COUNT).map(|symbol| symbol.text.clone()).collect())
        {
            list.clear();
            self.listeners.clear();
            for text in texts {
                for button in list.append(clone_template("symbol-row-template")).find_all("button") {
                    let Ok(role) = button.value().parse::<SymbolRole>() else { continue };
                    // Only a digit can stand for a cost.
                    button.set_visible(role != SymbolRole::Cost || matches!(text.as_bytes(), [b'1'..=b'9']));
                    let command = OpenCommand::SetSymbolRole(RoleOverride { symbol: text.clone(), role });
                    self.listeners.push(self.dispatcher.on_click(&button, Command::Open(command)));
                }
            }
        }
        for (row, symbol) in list.find_all(".symbol-row").iter().zip(symbols) {
            let name = if symbol.text.trim().is_empty() { "blank" } else { &symbol.text };
            row.set_attribute("aria-label", name).find("code").set_text(name);
            row.find("span").set_text(&format_count(symbol.tile_count, "time"));
            for button in row.find_all("button") {
                button.set_attribute(
                    "aria-pressed",
                    &(button.value() == <&str>::from(symbol.role)).to_string(),
                );
            }
        }
    }
}
