//! The printed page: a puzzle sheet, unless something else has been put there.

use std::cell::Cell;
use std::rc::Rc;

use clew_app::Model;
use clew_render::export::render_svg;
use clew_render::{Palette, Scene};
use gloo_events::EventListener;
use gloo_utils::window;

use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, element_by_id};

pub struct PrintPage {
    element: ElementHandle,
    has_content: Cell<bool>,
}

impl PrintPage {
    pub fn new(dispatcher: &Dispatcher) -> Rc<Self> {
        let page = Rc::new(Self { element: element_by_id("print-page"), has_content: Cell::new(false) });
        let (before, after, dispatcher) = (page.clone(), page.clone(), dispatcher.clone());
        // The browser's own Print command cannot wait for a worker, so the sheet is rendered here.
        let fill = move |_: &_| {
            if !before.has_content.get() {
                dispatcher.read(|app| before.fill_puzzle(app.model()));
            }
        };
        EventListener::new(&window(), "beforeprint", fill).forget();
        let clear = move |_: &_| {
            after.has_content.set(false);
            after.element.clear();
        };
        EventListener::new(&window(), "afterprint", clear).forget();
        page
    }

    /// Starts a page with this `title`, and returns it. It replaces the puzzle sheet for one print.
    pub fn begin(&self, title: &str) -> &ElementHandle {
        self.has_content.set(true);
        self.element.clear().append_text("h2", title);
        &self.element
    }

    fn fill_puzzle(&self, model: &Model) {
        let document = model.document();
        let figure = self.begin(document.title()).append(ElementHandle::new("div"));
        match render_svg(
            &Scene::new(document.maze(), &Palette::PRINT),
            model.has_thin_walls(),
            document.title(),
        ) {
            // The title is the only text in it that is not generated, and `render_svg` escapes it.
            Ok(svg) => figure.0.set_inner_html(&svg),
            Err(error) => _ = figure.set_text(&error.to_string()),
        }
        self.element.append_text("p", "Find a way from the disc to the flag.");
    }
}
