//! Draws clutter in the margin of a fixture.

use crate::canvas::{BLACK, Canvas};
use crate::rng::TestRng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surroundings {
    Blank,
    /// Lines of text, and a table.
    Page,
    /// A framed board among objects on a desk.
    Desk,
}

/// Draws within `margin` of the border of `canvas`, and leaves a blank band around the maze.
pub fn draw_surroundings(canvas: &mut Canvas, surroundings: Surroundings, margin: f32, rng: &mut TestRng) {
    let (width, height) = (canvas.width as f32, canvas.height as f32);
    match surroundings {
        Surroundings::Blank => {}
        Surroundings::Page => {
            for line in 1..(margin / 20.0) as usize - 1 {
                let text: String =
                    (0..width as usize / 11).map(|_| char::from(rng.choose(b"ADEGMNORSTZ  "))).collect();
                canvas.draw_text(&text, [width / 2.0, 20.0 * line as f32], 11.0, BLACK);
            }
            let (top, bottom) = (height - margin + 40.0, height - 15.0);
            for fraction in (0..=6).map(|line| line as f32 / 6.0) {
                let (x, y) = (15.0 + fraction * (width - 30.0), top + fraction * (bottom - top));
                canvas.fill_rect([[x, top], [x, bottom]], 0.7, BLACK);
                canvas.fill_rect([[15.0, y], [width - 15.0, y]], 0.7, BLACK);
            }
        }
        Surroundings::Desk => {
            let mut desk = Canvas::new(canvas.width, canvas.height, [150.0, 95.0, 50.0]);
            for _ in 0..25 {
                let from = [rng.uniform(0.0, width), rng.uniform(0.0, height)];
                let to = from.map(|coordinate| coordinate + rng.uniform(-120.0, 120.0));
                let color = [(); 3].map(|()| rng.uniform(0.0, 200.0));
                desk.draw_line([from, to], rng.choose(&[3.0, 6.0, 40.0]), color);
            }
            let board = [[margin; 2], [width - margin, height - margin]];
            desk.fill_rect(board, 42.0, [50.0, 70.0, 140.0]);
            desk.fill_rect(board, 34.0, [225.0, 230.0, 225.0]);
            *canvas = desk;
        }
    }
}
