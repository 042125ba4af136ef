//! Images of a few colors in blocks of any size, with any hints.
#![no_main]

use clew_scan::{CellCount, Hints, NoMazeReason, RgbaImage, Samples, ScanError, scan_image};

const COLORS: [[u8; 4]; 8] = [
    [255, 255, 255, 255],
    [0, 0, 0, 255],
    [250, 245, 240, 255],
    [20, 25, 30, 255],
    [128, 128, 128, 255],
    [220, 20, 20, 255],
    [20, 180, 40, 255],
    [0, 0, 0, 0],
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[column_count, scale, hint_mask, last_resort_mask, ref hint_bytes @ ..], blocks)) =
        bytes.split_first_chunk::<24>()
    else {
        return;
    };
    let (column_count, scale) = (usize::from(column_count % 48) + 1, usize::from(scale % 12) + 2);
    let (width, height) = (column_count * scale / 2, (blocks.len() / column_count).min(48) * scale / 2);
    let color_at = |index: usize| {
        COLORS[usize::from(blocks[index / width * 2 / scale * column_count + index % width * 2 / scale] % 8)]
    };
    let image = RgbaImage {
        width: width as u32,
        height: height as u32,
        rgba: (0..width * height).flat_map(color_at).collect(),
    };
    let decode_point = |index: usize| {
        let [x, y] = [(0, width), (1, height)]
            .map(|(axis, side)| (f64::from(hint_bytes[2 * index + axis]) - 20.0) * side as f64 / 200.0);
        (x, y).into()
    };
    let hints = Hints {
        corners: (hint_mask & 1 != 0).then(|| [0, 1, 2, 3].map(decode_point)),
        invert: (hint_mask & 2 != 0).then_some(hint_mask & 4 != 0),
        threshold: (hint_mask & 8 != 0).then(|| f32::from(hint_bytes[12]) / 255.0),
        start: (hint_mask & 16 != 0).then(|| decode_point(4)),
        end: (hint_mask & 32 != 0).then(|| decode_point(5)),
        tile_size: (last_resort_mask & 7 == 1).then(|| f64::from(hint_bytes[13]) / 8.0),
        samples: (last_resort_mask & 8 != 0)
            .then(|| Samples { wall: decode_point(7), floor: decode_point(8) }),
        cell_count: (last_resort_mask & 16 != 0)
            .then(|| CellCount { columns: hint_bytes[18].into(), rows: hint_bytes[19].into() }),
        method: None,
    };
    match scan_image(&image, &hints, &mut |_| {}) {
        Ok(scan) => {
            assert!(scan.transform.nearest_floor(scan.maze.grid(), decode_point(4)).is_some());
            for rival in scan.rivals {
                assert_eq!(scan_image(&image, &rival.hints, &mut |_| {}).unwrap().maze, rival.maze);
            }
        }
        Err(ScanError::NoMaze(reason)) if !matches!(reason, NoMazeReason::TooNarrow { .. }) => {
            assert!(hints.tile_size.is_none() && hints.samples.is_none() && hints.cell_count.is_none());
        }
        Err(_) => {}
    }
});
