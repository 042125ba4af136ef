//! Images that show no maze.

use clew_scan::{Hints, NoMazeReason, ScanError, scan_image};

use crate::canvas::{BLACK, Canvas, WHITE};
use crate::geometry::Point2;
use crate::rng::TestRng;
use crate::scoring::{check_seeds, scan_with_hints, scan_without_hints};

fn assert_no_maze(salt: &str, draw: fn(&mut Canvas, &mut TestRng)) {
    check_seeds(salt, |rng| {
        let mut canvas = Canvas::new(200 + rng.random_below(300), 200 + rng.random_below(200), WHITE);
        draw(&mut canvas, rng);
        let image = canvas.to_image(rng.choose(&[None, Some(80)]));
        let result = match scan_image(&image, &Hints::default(), &mut |_| {}) {
            Err(ScanError::NoMaze(NoMazeReason::NoContrast | NoMazeReason::Implausible)) => Ok(()),
            other => Err(format!("expected NoMaze, got {:?}", other.map(|scan| scan.warnings))),
        };
        (result, image)
    });
}

fn random_point(canvas: &Canvas, rng: &mut TestRng) -> Point2 {
    [rng.uniform(0.0, canvas.width as f32), rng.uniform(0.0, canvas.height as f32)]
}

fn draw_random_text(canvas: &mut Canvas, rng: &mut TestRng) {
    let font_size = rng.uniform(8.0, 40.0);
    for line in 1..(canvas.height as f32 / font_size / 1.6) as usize {
        let letter_count = (canvas.width as f32 / font_size) as usize;
        let text: String = (0..letter_count).map(|_| char::from(rng.choose(b"ADEGMNORSTZ  "))).collect();
        canvas.draw_text(&text, [canvas.width as f32 / 2.0, line as f32 * font_size * 1.6], font_size, BLACK);
    }
}

#[test]
fn rejects_blank_page() {
    assert_no_maze("blank", |canvas, rng| {
        if rng.random_below(3) > 0 {
            canvas.apply_lighting(rng, 0.3);
            canvas.add_noise(rng, 6.0);
        }
    });
}

#[test]
fn rejects_text() {
    assert_no_maze("text", draw_random_text);
}

#[test]
fn rejects_noise() {
    assert_no_maze("noise", |canvas, rng| {
        let variant = rng.random_below(3);
        canvas.map_pixels(|_, _| match variant {
            0 => rng.choose(&[BLACK, WHITE]),
            1 => [rng.uniform(0.0, 255.0); 3],
            _ => [(); 3].map(|()| rng.uniform(0.0, 255.0)),
        });
        canvas.blur(rng.choose(&[0, 0, 4]));
    });
}

#[test]
fn rejects_overlapping_colored_shapes() {
    assert_no_maze("still_life", |canvas, rng| {
        for _ in 0..10 + rng.random_below(40) {
            let segment = [(); 2].map(|()| random_point(canvas, rng));
            let color = [(); 3].map(|()| rng.uniform(0.0, 255.0));
            canvas.draw_line(segment, rng.uniform(5.0, 90.0), color);
        }
        canvas.blur(2);
        canvas.apply_lighting(rng, 0.2);
    });
}

#[test]
fn rejects_table_and_empty_box() {
    assert_no_maze("shapes", |canvas, rng| {
        let (cell_count, pitch) = rng.choose(&[(1, 150.0), (6, 25.0), (10, 15.0)]);
        for offset in (0..=cell_count).map(|line| 20.0 + line as f32 * pitch) {
            canvas.fill_rect([[offset, 20.0], [offset, 170.0]], 1.0, BLACK);
            canvas.fill_rect([[20.0, offset], [170.0, offset]], 1.0, BLACK);
        }
    });
}

#[test]
fn threshold_hint_skips_the_plausibility_test() {
    let mut canvas = Canvas::new(300, 200, WHITE);
    draw_random_text(&mut canvas, &mut TestRng::new(1));
    let image = canvas.to_image(None);
    assert!(scan_without_hints(&image).unwrap_err().starts_with("No maze was found"));
    assert!(scan_with_hints(&image, Hints { threshold: Some(0.6), ..Hints::default() }).is_ok());
}
