//! The color of a tile, from its terrain cost and its state at the scene's tick.

use clew::maze::{FLOOR, MAX_COST, Tile, WALL};
use clew::solve::recording::{Recording, SearchDirection};

use crate::{Color, GenerationFrame, Scene, Visibility};

// Row indices of the lookup table. Rows 0 to 2 equal a tile's timestamp count in the forward search.
const UNVISITED: usize = 0;
const REACHED: usize = 1;
/// Added to a tile's timestamp count in the backward search.
const BACKWARD_OFFSET: usize = 2;
const REACHABLE: usize = 5;
const FOG: usize = 6;
const FIRST_BAND: usize = 7;
const BAND_COUNT: usize = 4;
const STATE_COUNT: usize = FIRST_BAND + BAND_COUNT;

/// Computes the tile colors of one scene.
pub struct TileShader<'a> {
    scene: &'a Scene<'a>,
    /// Pixels by state and then by tile value. A row has 16 entries, so a mask replaces the bounds check.
    lookup_table: [[u32; 16]; STATE_COUNT],
    /// The recording, if the state of every tile is just its forward timestamp count.
    fast_path: Option<&'a Recording>,
    band_width: Option<f64>,
}

impl<'a> TileShader<'a> {
    /// Returns the shader of `scene`. If `is_translucent`, for drawing over an image, walls and
    /// unvisited floor are transparent and visited tiles are translucent.
    pub fn new(scene: &'a Scene<'a>, is_translucent: bool) -> Self {
        let palette = scene.palette;
        let state_colors = [
            palette.floor,
            palette.reached,
            palette.finished,
            palette.backward_reached,
            palette.backward_finished,
            palette.reachable,
            palette.fog,
        ];
        let wall_tint_alpha = if scene.crop_corners.is_some() { 150 } else { 0 };
        let visited_alpha = if is_translucent { 170 } else { 255 };
        let mut lookup_table = [[0; 16]; STATE_COUNT];
        for (state, color) in state_colors.into_iter().chain(palette.bands).enumerate() {
            for cost in 0..=MAX_COST {
                // The constant term makes cost 2 distinguishable from cost 1.
                let terrain_weight = if cost > FLOOR { 40 + 24 * u32::from(cost) } else { 0 };
                lookup_table[state][usize::from(cost)] = match (state, cost) {
                    (FOG, _) => color.to_pixel(255),
                    (_, WALL) if is_translucent => palette.shortest_route.to_pixel(wall_tint_alpha),
                    (_, WALL) => palette.wall.to_pixel(255),
                    (UNVISITED, FLOOR) if is_translucent => color.to_pixel(0),
                    (UNVISITED, _) => color.lerp(palette.terrain, terrain_weight).to_pixel(255),
                    _ => color.lerp(palette.terrain, terrain_weight / 2).to_pixel(visited_alpha),
                };
            }
        }
        let band_width = scene.band_width();
        let simple_run = scene.run.filter(|run| {
            let has_extra_states =
                run.settings().algorithm.is_bidirectional() || run.reachable_region(scene.tick).is_some();
            !has_extra_states && band_width.is_none() && scene.visibility == Visibility::Above
        });
        Self { scene, lookup_table, fast_path: simple_run.map(|run| run.recording()), band_width }
    }

    /// Returns the pixel of `tile`, packed as by [`Color::to_pixel`].
    #[inline(always)]
    pub fn pixel(&self, tile: Tile) -> u32 {
        self.pixel_with_cost(tile, self.scene.maze.grid().cost(tile))
    }

    /// Returns the color of `tile`, without its alpha.
    pub fn color(&self, tile: Tile) -> Color {
        Color(u32::from_be(self.pixel(tile)) >> 8)
    }

    /// Like [`Self::pixel`], for a caller that has already loaded the tile's `cost`.
    #[inline(always)]
    pub(crate) fn pixel_with_cost(&self, tile: Tile, cost: u8) -> u32 {
        match self.fast_path {
            Some(recording) => {
                let state = recording.timestamps(SearchDirection::Forward, tile).count_at(self.scene.tick);
                self.lookup_table[usize::from(state)][usize::from(cost & 15)]
            }
            None => self.general_pixel(tile, cost),
        }
    }

    /// Returns the pixel of a visible wall.
    pub(crate) fn wall_pixel(&self) -> u32 {
        self.lookup_table[UNVISITED][usize::from(WALL)]
    }

    #[inline(always)]
    pub(crate) fn is_fog(&self, pixel: u32) -> bool {
        pixel == self.lookup_table[FOG][0]
    }

    fn general_pixel(&self, tile: Tile, cost: u8) -> u32 {
        let (state, cost) = match self.scene.generation {
            Some(GenerationFrame { recording, step }) => match recording.changed_at[tile.index()] {
                changed_at if changed_at > step => (UNVISITED, recording.initial_value),
                // Highlight the latest 0.5% of the steps, to show where the generator is working.
                changed_at if changed_at > 0 && step - changed_at <= recording.step_count / 200 => {
                    (REACHED, cost.max(FLOOR))
                }
                _ => (UNVISITED, cost),
            },
            None => (self.state(tile), cost),
        };
        self.lookup_table[state][usize::from(cost)]
    }

    /// Returns the row of `lookup_table` for `tile`.
    fn state(&self, tile: Tile) -> usize {
        let (Some(run), tick) = (self.scene.run, self.scene.tick) else { return UNVISITED };
        let Some(direction) = run.first_search_direction(tile, tick) else {
            let contains_tile = |region: &Recording| {
                region.timestamps(SearchDirection::Forward, tile).count_at(region.tick_count()) > 0
            };
            return match run.reachable_region(tick) {
                Some(region) if contains_tile(region) => REACHABLE,
                _ if self.scene.is_visible(tile) => UNVISITED,
                _ => FOG,
            };
        };
        let timestamps = run.recording().timestamps(direction, tile);
        match (self.band_width, timestamps.finished_at.tick_if_at_or_before(tick), direction) {
            (Some(band_width), Some(closed_at), _) => {
                FIRST_BAND + (run.closed_f(closed_at) / band_width + 1e-9) as usize % BAND_COUNT
            }
            (_, _, SearchDirection::Forward) => usize::from(timestamps.count_at(tick)),
            (_, _, SearchDirection::Backward) => BACKWARD_OFFSET + usize::from(timestamps.count_at(tick)),
        }
    }
}
