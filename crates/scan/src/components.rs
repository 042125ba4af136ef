//! Connected-component labeling. Components are run-length encoded, so their cost depends on the
//! detail of the image and not on its area.

use std::ops::Range;

use clew::Result;

use crate::image::{Image, Position, Rect, find_runs};
use crate::polygon::Point2;

/// Whether diagonal neighbors are connected. Walls use `Eight`, and floor uses `Four`.
#[derive(Clone, Copy, PartialEq)]
pub enum Connectivity {
    Four,
    Eight,
}

/// A horizontal run of pixels.
#[derive(Clone, Copy)]
pub struct PixelRun {
    y: u32,
    start: u32,
    end: u32,
    /// The component's index. During labeling, the index of the run's union-find parent, an earlier run.
    label: u32,
    /// The index of the component's next run, or 0. During labeling, the number of this run's pixels
    /// that have a pixel of the component above them.
    next: u32,
}

impl PixelRun {
    pub fn y(&self) -> usize {
        self.y as usize
    }

    pub fn x(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub struct Component {
    pub bounds: Rect,
    /// The pixel count.
    pub area: usize,
    /// The number of pixel edges on its boundary.
    pub perimeter: usize,
    first_run: u32,
    last_run: u32,
}

impl Component {
    /// Returns `true` if it is elongated and has no loops or hooks, like a wall segment and unlike a dot or a letter.
    pub fn is_bar(&self) -> bool {
        let (width, height) = (self.bounds.x.len(), self.bounds.y.len());
        self.perimeter * 10 <= 22 * (width + height) && width * width + height * height > 3 * self.area
    }
}

pub struct ConnectedComponents {
    /// The components, in row-major order of their first pixels. A label is an index into this list.
    pub list: Vec<Component>,
    runs: Vec<PixelRun>,
}

impl ConnectedComponents {
    /// Returns the components of the pixels of `image` that equal `value`.
    pub fn find(image: &Image, value: u8, connectivity: Connectivity) -> Result<Self> {
        let slack = u32::from(connectivity == Connectivity::Eight);
        let mut runs: Vec<PixelRun> = Vec::new();
        let mut runs_above = 0..0;
        for y in 0..image.height {
            runs.try_reserve(image.width / 2 + 1)?;
            let row_start = runs.len();
            for range in find_runs(image.row(y), value) {
                let (start, end, index) = (range.start as u32, range.end as u32, runs.len());
                runs.push(PixelRun { y: y as u32, start, end, label: index as u32, next: 0 });
                while !runs_above.is_empty() && runs[runs_above.start].end + slack <= start {
                    runs_above.start += 1;
                }
                for above in runs_above.clone() {
                    if runs[above].start >= end + slack {
                        break;
                    }
                    runs[index].next += end.min(runs[above].end) - start.max(runs[above].start);
                    let (a, b) = (find_root(&mut runs, index), find_root(&mut runs, above));
                    runs[a.max(b)].label = a.min(b) as u32;
                }
            }
            runs_above = row_start..runs.len();
        }
        Self::from_labeled_runs(runs)
    }

    /// Replaces each run's parent by its final label, and links the runs of each component.
    fn from_labeled_runs(mut runs: Vec<PixelRun>) -> Result<Self> {
        let mut list: Vec<Component> = Vec::new();
        for index in 0..runs.len() {
            let (run, run_index) = (runs[index], index as u32);
            let bounds = Rect { x: run.x(), y: run.y()..run.y() + 1 };
            let (area, perimeter) = (run.x().len(), 2 + 2 * (run.x().len() - run.next as usize));
            runs[index].next = 0;
            if run.label == run_index {
                runs[index].label = list.len() as u32;
                list.try_reserve(1)?;
                list.push(Component { bounds, area, perimeter, first_run: run_index, last_run: run_index });
            } else {
                runs[index].label = runs[run.label as usize].label;
                let component = &mut list[runs[index].label as usize];
                component.bounds = component.bounds.union(&bounds);
                component.area += area;
                component.perimeter += perimeter;
                runs[std::mem::replace(&mut component.last_run, run_index) as usize].next = run_index;
            }
        }
        Ok(Self { list, runs })
    }

    /// Returns the runs of `component` in row-major order.
    pub fn runs(&self, component: &Component) -> impl Iterator<Item = &PixelRun> + use<'_> {
        let first = &self.runs[component.first_run as usize];
        std::iter::successors(Some(first), |run| (run.next != 0).then(|| &self.runs[run.next as usize]))
    }

    pub fn positions(&self, component: &Component) -> impl Iterator<Item = Position> + use<'_> {
        self.runs(component).flat_map(|run| run.x().map(|x| (x, run.y())))
    }

    pub fn first_position(&self, component: &Component) -> Position {
        let run = &self.runs[component.first_run as usize];
        (run.x().start, run.y())
    }

    pub fn centroid(&self, component: &Component) -> Point2 {
        let sums =
            self.positions(component).fold([0.0; 2], |sum, (x, y)| [sum[0] + x as f64, sum[1] + y as f64]);
        sums.map(|sum| (sum / component.area as f64) as f32 + 0.5)
    }

    /// Returns the label of the component that contains a position.
    pub fn label_at(&self, (x, y): Position) -> Option<usize> {
        let run = self.runs.get(self.runs.partition_point(|run| (run.y(), run.x().end) <= (y, x)))?;
        (run.y() == y && run.x().contains(&x)).then_some(run.label as usize)
    }

    /// Returns the label of the component with the largest area.
    pub fn largest_label(&self) -> Option<usize> {
        (0..self.list.len()).max_by_key(|&label| self.list[label].area)
    }

    pub fn total_area(&self) -> usize {
        self.list.iter().map(|component| component.area).sum()
    }

    /// Sets the pixels of `component` in `image` to `value`.
    pub fn fill(&self, component: &Component, image: &mut Image, value: u8) {
        self.runs(component).for_each(|run| image.row_mut(run.y())[run.x()].fill(value));
    }
}

fn find_root(runs: &mut [PixelRun], mut index: usize) -> usize {
    while runs[index].label as usize != index {
        runs[index].label = runs[runs[index].label as usize].label;
        index = runs[index].label as usize;
    }
    index
}
