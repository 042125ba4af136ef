//! Each pane's canvas, legend and explanation.

use clew_app::view_model::{SceneKey, build_pane_text, build_scene, build_view, get_scene_key};
use clew_app::{App, Result};
use clew_render::{Color, LegendEntry, Rasterizer, Viewport, build_legend};
use gloo_events::EventListener;
use gloo_utils::window;
use kurbo::{Point, Size};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

use crate::browser::files::from_handle;
use crate::canvas;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, clone_template, element_by_id};

/// Below this size, a pane has no room for rulers, and gets a narrow margin.
const MIN_RULER_SIDE_CSS_PX: f64 = 400.0;

pub struct PanesPanel {
    panes: Vec<Pane>,
    /// The scene's key, and the palette's floor color.
    scene: Memo<(SceneKey, Color)>,
    announcement: Memo<String>,
}

impl PanesPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        let request_frame = || {
            let dispatcher = dispatcher.clone();
            move |_: &web_sys::Event| dispatcher.request_frame()
        };
        EventListener::new(&window(), "resize", request_frame()).forget();
        if let Ok(Some(query)) = window().match_media(canvas::DARK_SCHEME_QUERY) {
            EventListener::new(&query, "change", request_frame()).forget();
        }
        let dispatcher = dispatcher.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || dispatcher.request_frame()).into_js_value();
        ResizeObserver::new(on_resize.unchecked_ref()).unwrap_throw().observe(&element_by_id("panes").0);
        Self { panes: Vec::new(), scene: Memo::default(), announcement: Memo::default() }
    }

    /// Adds or removes a pane, and returns the viewport. One camera serves all panes, so it is the smallest.
    pub fn layout(&mut self, app: &App) -> Viewport {
        let pane_count = app.model().pane_count();
        self.panes.resize_with(self.panes.len().max(pane_count), Pane::new);
        self.panes.drain(pane_count..).for_each(|pane| pane.element.0.remove());
        let size = self.panes.iter().fold(Size::INFINITY, |size, pane| {
            let bounds = pane.element.find(".viewport").0.get_bounding_client_rect();
            size.min(Size::new(bounds.width(), bounds.height()))
        });
        let margin = if size.min_side() < MIN_RULER_SIDE_CSS_PX { 6.0 } else { 22.0 };
        Viewport { size, pixel_ratio: window().device_pixel_ratio(), margin }
    }

    /// Draws the panes if their scenes have changed. Fails if a canvas cannot be allocated.
    pub fn render(&mut self, app: &App) -> Result<()> {
        let (mut announcement, is_racing) = (Some(String::new()), self.panes.len() > 1);
        for (index, pane) in self.panes.iter().enumerate() {
            let text = build_pane_text(app, index);
            pane.element.find("h2").set_text(&text.title);
            pane.element.find(".outcome").set_text(&text.outcome).set_attribute("title", &text.outcome);
            pane.element.find(".explanation").set_text(&text.explanation);
            pane.canvas.set_attribute("aria-label", &text.label);
            let title = if is_racing { &text.title[..] } else { "" };
            announcement = announcement
                .filter(|_| text.is_announced)
                .map(|all| format!("{all}{title} {} {} ", text.explanation, text.outcome));
        }
        if let Some(text) = announcement.and_then(|text| self.announcement.update(text)) {
            element_by_id("announcer").set_text(text);
        }
        if self.scene.update((get_scene_key(app), canvas::get_palette().floor)).is_none() {
            return Ok(());
        }
        self.panes.iter_mut().enumerate().try_for_each(|(index, pane)| pane.draw(app, index))
    }

    pub fn get_canvas_origin(&self, pane: usize) -> Point {
        let bounds = self.panes[pane].canvas.0.get_bounding_client_rect();
        Point::new(bounds.left(), bounds.top())
    }
}

struct Pane {
    element: ElementHandle,
    canvas: ElementHandle,
    rasterizer: Rasterizer,
    legend: Memo<Vec<LegendEntry>>,
}

impl Pane {
    fn new() -> Self {
        let element = element_by_id("panes").append(clone_template("pane-template"));
        Self {
            canvas: element.find("canvas"),
            element,
            rasterizer: Rasterizer::default(),
            legend: Memo::default(),
        }
    }

    fn draw(&mut self, app: &App, index: usize) -> Result<()> {
        let (scene, view, document) =
            (build_scene(app, index, canvas::get_palette()), build_view(app), app.model().document());
        if let Some(entries) = self.legend.update(build_legend(&scene, &view)) {
            render_legend(&self.element.find(".legend"), entries);
        }
        let size = view.viewport.pixel_size();
        let to_css = |side: u32| format!("{}px", f64::from(side) / view.viewport.pixel_ratio);
        self.canvas.set_style("width", &to_css(size.width)).set_style("height", &to_css(size.height));
        let (context, image) = (
            canvas::get_context(self.canvas.cast(), size)?,
            document.image().map(|image| from_handle(&image.handle)),
        );
        canvas::paint_scene(&context, &mut self.rasterizer, &scene, &view, image, document.maze_revision())
    }
}

fn render_legend(list: &ElementHandle, entries: &[LegendEntry]) {
    list.clear();
    for entry in entries {
        let item = list.append(clone_template("legend-entry-template"));
        item.find("svg")
            .set_style("background", &entry.background.to_string())
            .set_style("color", &entry.foreground.to_string());
        let href = entry.symbol.map(|symbol| format!("#legend-{}", <&str>::from(symbol)));
        item.find("use").set_optional_attribute("href", href.as_deref());
        item.find("span").set_text(entry.label);
    }
}
