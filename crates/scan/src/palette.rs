//! The dominant colors of a set of samples, and classification by color.

use serde::{Deserialize, Serialize};

use crate::Samples;
use crate::color::{Rgb, chroma, color_distance, distance_to_blend, luma, median_color};
use crate::polygon::{self, from_kurbo};
use crate::preprocess::CroppedImage;
use crate::statistics::{percentile, stratified_samples};

const MAX_CLUSTER_COUNT: usize = 5;
/// The smallest radius of a cluster, which absorbs noise and compression artifacts.
const MIN_CLUSTER_RADIUS: f32 = 14.0;

/// The smallest distance in the chromaticity plane from a wall color with a hue to gray, and to the floor.
const MIN_WALL_CHROMA: f32 = 50.0;

/// A group of similar colors.
#[derive(Clone, Copy)]
pub struct Cluster {
    pub color: Rgb,
    /// Its fraction of the samples.
    pub fraction: f32,
}

/// Returns the largest clusters of `colors`, in decreasing size. Their radius is proportional to the
/// spread of all colors, so that a texture or a gradient forms one cluster.
pub fn find_clusters(colors: &[Rgb]) -> Vec<Cluster> {
    let center = median_color(colors);
    let mut distances: Vec<f32> = colors.iter().map(|&color| color_distance(color, center)).collect();
    let radius = (0.3 * percentile(&mut distances, 0.9).unwrap_or(0.0)).max(MIN_CLUSTER_RADIUS);
    let (mut remaining, mut clusters) = (colors.to_vec(), Vec::new());
    while clusters.len() < MAX_CLUSTER_COUNT {
        let is_near = |a: Rgb, b: Rgb| color_distance(a, b) <= radius;
        let seeds = stratified_samples(0..remaining.len(), 24).map(|index| remaining[index]);
        let Some(seed) =
            seeds.max_by_key(|&seed| remaining.iter().filter(|&&color| is_near(color, seed)).count())
        else {
            break;
        };
        let members: Vec<Rgb> = remaining.extract_if(.., |color| is_near(*color, seed)).collect();
        clusters.push(Cluster {
            color: median_color(&members),
            fraction: members.len() as f32 / colors.len() as f32,
        });
    }
    clusters
}

/// The color of the walls and that of the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WallColors {
    pub wall: Rgb,
    pub floor: Rgb,
}

impl WallColors {
    /// Returns the colors at `samples`. If the wall point narrowly misses a line, it takes the line's color.
    pub fn from_samples(image: &CroppedImage, samples: Samples) -> Self {
        let [width, height] = polygon::quad_size(image.corners());
        let radius = (width.max(height) / 250.0) as i32;
        let read_window = |point| {
            let [x, y] = from_kurbo(point);
            let offsets = (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy)));
            offsets.map(|(dx, dy)| image.sample([x + dx as f32, y + dy as f32])).collect::<Vec<_>>()
        };
        let floor = median_color(&read_window(samples.floor));
        let clicked = image.sample(from_kurbo(samples.wall));
        let farthest =
            read_window(samples.wall).into_iter().max_by_key(|&color| color_distance(color, floor) as u32);
        let wall =
            farthest.filter(|&color| 0.35 * color_distance(color, floor) > color_distance(clicked, floor));
        Self { wall: wall.unwrap_or(clicked), floor }
    }

    pub fn contrast(self) -> f32 {
        color_distance(self.wall, self.floor)
    }

    /// Returns `true` if the walls are the lighter color.
    pub fn is_inverted(self) -> bool {
        luma(self.wall) > luma(self.floor)
    }

    /// Returns `true` if `color` differs from the floor in about the same direction as the wall color does.
    pub fn is_on_axis(self, color: Rgb) -> bool {
        let offset = |color: Rgb, channel: usize| f32::from(color[channel]) - f32::from(self.floor[channel]);
        let dot: f32 = (0..3).map(|channel| offset(color, channel) * offset(self.wall, channel)).sum();
        dot > 0.97 * self.contrast() * color_distance(color, self.floor)
    }

    /// Returns the share of the wall color in `color`. If the walls have a hue of their own, only the chroma
    /// counts, so that shading and blending with any gray do not hide them.
    pub fn wall_share(self, color: Rgb) -> f32 {
        let (wall, floor, point) = (chroma(self.wall), chroma(self.floor), chroma(color));
        let length = polygon::distance(wall, floor);
        if length.min(polygon::distance(wall, [0.0; 2])) < MIN_WALL_CHROMA {
            return (self.wall_likeness(color) - 0.15) / 0.7;
        }
        let along =
            (point[0] - floor[0]) * (wall[0] - floor[0]) + (point[1] - floor[1]) * (wall[1] - floor[1]);
        (along - 1.5 * polygon::cross_product(floor, wall, point).abs()) / length.powi(2)
    }

    /// Returns 1 for the wall color, 0.5 for an even blend with the floor, and 0 for the floor and for any
    /// unrelated color, such as that of a route or a marker.
    #[inline]
    pub fn wall_likeness(self, color: Rgb) -> f32 {
        let off_axis = (distance_to_blend(color, self.wall, self.floor) - MIN_CLUSTER_RADIUS).max(0.0);
        (1.0 - (color_distance(color, self.wall) + 2.0 * off_axis) / self.contrast().max(1.0)).max(0.0)
    }
}
