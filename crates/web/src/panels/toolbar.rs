//! The drawing tools, and the controls that correct a scan.

use clew::text::format_decimal;
use clew_app::options::values::RawParameter;
use clew_app::view_model::{ScanBarView, ToolbarView, build_scan_bar, build_toolbar};
use clew_app::{App, Command, EditCommand, Result, Tool, ToolKind};
use web_sys::HtmlInputElement;

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct ToolbarPanel {
    toolbar: ElementHandle,
    tools: Memo<Option<ToolbarView>>,
    scan: Memo<Option<ScanBarView>>,
}

impl ToolbarPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        let (toolbar, reader) = (element_by_id("toolbar"), dispatcher.clone());
        let parse = move |event: &_| {
            Some(parse_tool(reader.read(build_toolbar)?.tool, &ElementHandle::from_event(event)?))
        };
        dispatcher.on_event(&toolbar.0, "change", parse).forget();
        dispatcher.bind_button("undo", Command::Edit(EditCommand::Undo));
        dispatcher.bind_button("redo", Command::Edit(EditCommand::Redo));
        dispatcher.bind_button("finish-drawing", Command::Edit(EditCommand::ToggleDrawing));
        dispatcher.bind_button("accept-scan", Command::Edit(EditCommand::AcceptScan));
        dispatcher.bind_field(&element_by_id("scan-threshold"), "input", |slider| {
            Ok(Command::Edit(EditCommand::SetThreshold(
                slider.cast::<HtmlInputElement>().value_as_number() as f32
            )))
        });
        dispatcher.bind_field(&element_by_id("scan-invert"), "change", |checkbox| {
            Ok(Command::Edit(EditCommand::SetInverted(checkbox.is_checked())))
        });
        Self { toolbar, tools: Memo::default(), scan: Memo::default() }
    }
}

/// Returns the command that selects `tool` with the new value of `field`.
fn parse_tool(tool: Tool, field: &ElementHandle) -> Result<Command> {
    let (name, value) = (field.get_attribute("name"), field.value());
    let raw = RawParameter { name: &name, value: &value };
    Ok(Command::Edit(EditCommand::SetTool(match raw.name {
        "shape" => Tool { shape: raw.parse_variant()?, ..tool },
        "cost" => Tool { cost: raw.parse_u32()? as u8, ..tool },
        _ => Tool { kind: raw.parse_variant()?, ..tool },
    })))
}

impl Panel for ToolbarPanel {
    fn render(&mut self, app: &App) {
        if let Some(view) = self.tools.update(build_toolbar(app)) {
            self.toolbar.set_visible(view.is_some());
            view.iter().for_each(|view| render_tools(&self.toolbar, view));
        }
        if let Some(view) = self.scan.update(build_scan_bar(app)) {
            element_by_id("scan-bar").set_visible(view.is_some());
            view.iter().for_each(render_scan_bar);
        }
    }
}

fn render_tools(toolbar: &ElementHandle, view: &ToolbarView) {
    let Tool { kind, shape, cost } = view.tool;
    toolbar.write_fields("tool", kind.into());
    let has_shape = matches!(kind, ToolKind::Wall | ToolKind::Floor | ToolKind::Terrain);
    toolbar.find_field("shape").set_value(shape.into()).set_enabled(has_shape);
    toolbar.find_field("cost").set_value(&cost.to_string()).set_visible(kind == ToolKind::Terrain);
    element_by_id("undo").set_enabled(view.can_undo);
    element_by_id("redo").set_enabled(view.can_redo);
    element_by_id("finish-drawing").set_visible(!view.has_image);
}

fn render_scan_bar(view: &ScanBarView) {
    element_by_id("scan-warnings").set_text(&view.warnings);
    element_by_id("scan-threshold").set_value(&format_decimal(view.threshold.into()));
    element_by_id("scan-invert").set_checked(view.is_inverted);
}
