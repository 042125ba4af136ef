//! The gallery's cards. Their thumbnails are drawn by the same code as the panes.

use clew_app::gallery::{ENTRIES, Entry, IMAGE_NAME};
use clew_app::options::{MazeSource, Request};
use clew_app::view_model::build_dialog;
use clew_app::{App, Command, Dialog, OpenCommand, Origin, Result};
use clew_render::{Camera, Color, Palette, Projection, Rasterizer, Scene, View, Viewport};
use kurbo::Size;

use super::Panel;
use crate::canvas;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, clone_template, element_by_id};

/// Larger than a card, so that the endpoints' markers come out small.
const THUMBNAIL_VIEWPORT: Viewport =
    Viewport { size: Size::new(330.0, 220.0), pixel_ratio: 1.5, margin: 4.0 };

pub struct GalleryPanel {
    dispatcher: Dispatcher,
    /// Each card with its maze's name. They are created when the dialog first opens.
    cards: Vec<(&'static str, ElementHandle)>,
    /// The floor color of the palette that the thumbnails were drawn with.
    palette: Memo<Color>,
}

impl GalleryPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        Self { dispatcher: dispatcher.clone(), cards: Vec::new(), palette: Memo::default() }
    }

    fn add_card(&mut self, template: &str, name: &'static str, source: MazeSource) -> ElementHandle {
        let card = element_by_id("gallery-tab").append(clone_template(template));
        let request = Request { source: Some(source), ..Request::default() };
        self.dispatcher.on_click(&card, Command::Open(OpenCommand::Choose(request))).forget();
        self.cards.push((name, card.clone()));
        card
    }
}

impl Panel for GalleryPanel {
    fn render(&mut self, app: &App) {
        if build_dialog(app).open != Some(Dialog::Mazes) {
            return;
        }
        if self.cards.is_empty() {
            for entry in ENTRIES {
                let card = self.add_card("gallery-card-template", entry.name, MazeSource::Gallery(entry));
                card.find("strong").set_text(entry.title);
                card.find("span").set_text(entry.description);
            }
            self.add_card("gallery-image-template", IMAGE_NAME, MazeSource::GalleryImage);
        }
        let palette = canvas::get_palette();
        if self.palette.update(palette.floor).is_some() {
            // A card without a thumbnail still works.
            ENTRIES
                .iter()
                .zip(&self.cards)
                .for_each(|(entry, (_, card))| _ = draw_thumbnail(entry, card, palette));
        }
        for (name, card) in &self.cards {
            let is_open = *app.model().document().origin() == Origin::Gallery(name);
            card.set_optional_attribute("aria-current", is_open.then_some("true"));
        }
    }
}

fn draw_thumbnail(entry: &Entry, card: &ElementHandle, palette: &Palette) -> Result<()> {
    let maze = entry.build_maze()?;
    let view = View::new(
        maze.grid(),
        Projection::from_thin_walls(entry.has_thin_walls()),
        THUMBNAIL_VIEWPORT,
        Camera::Fit,
    );
    let context = canvas::get_context(card.find("canvas").cast(), THUMBNAIL_VIEWPORT.pixel_size())?;
    canvas::paint_scene(&context, &mut Rasterizer::default(), &Scene::new(&maze, palette), &view, None, 0)
}
