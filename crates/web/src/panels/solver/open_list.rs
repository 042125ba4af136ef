//! The first entries of a search's open list. Finding them takes a pass over the recording.

use clew::run::Run;
use clew::text::format_decimal;
use clew_app::App;
use clew_app::view_model::{describe_open_list_order, get_runs_revision};
use gloo_timers::callback::Timeout;

use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, get_monotonic_time};

const ROW_COUNT: usize = 6;
/// Up to this many tiles, the pass fits in a frame while playing.
const MAX_PLAYING_TILES: u32 = 50_000;
/// Up to this many, it fits in a frame while scrubbing. Beyond it, the list is debounced.
const MAX_SCRUBBING_TILES: u32 = 500_000;
const DEBOUNCE_MS: u32 = 150;

pub struct OpenList {
    element: ElementHandle,
    dispatcher: Dispatcher,
    /// The runs' revision and the tick.
    position: Memo<(u32, u32)>,
    /// When the playhead last moved on a large maze, and the timer that ends the debounce.
    debounce: Option<(f64, Timeout)>,
    /// The position, and whether its entries are listed.
    rendered: Memo<((u32, u32), bool, bool)>,
}

impl OpenList {
    pub fn new(element: ElementHandle, dispatcher: &Dispatcher) -> Self {
        Self {
            element,
            dispatcher: dispatcher.clone(),
            position: Memo::default(),
            debounce: None,
            rendered: Memo::default(),
        }
    }

    /// Shows the open list of `run`, or with `None` hides the element.
    pub fn render(&mut self, app: &App, run: Option<&Run>) {
        self.element.set_visible(run.is_some());
        let Some(run) = run else { return };
        let (area, position) = (run.maze().grid().area(), (get_runs_revision(app), app.model().tick()));
        if self.position.update(position).is_some() && area > MAX_SCRUBBING_TILES {
            let dispatcher = self.dispatcher.clone();
            self.debounce = Some((
                get_monotonic_time(),
                Timeout::new(DEBOUNCE_MS + 10, move || dispatcher.request_frame()),
            ));
        }
        self.debounce.take_if(|(moved_at, _)| get_monotonic_time() - *moved_at > DEBOUNCE_MS.into());
        let is_paused = !app.model().is_playing() && app.is_up_to_date();
        let is_listed = area <= MAX_PLAYING_TILES
            || is_paused && self.debounce.is_none() && self.element.0.client_width() > 0;
        if self.rendered.update((position, is_listed, is_paused)).is_none() {
            return;
        }
        let (body, entries) =
            (self.element.find("tbody"), is_listed.then(|| run.open_list(position.1, ROW_COUNT)));
        self.element.find("p").set_text(&match &entries {
            None if !is_paused => "Pause to see it.".to_owned(),
            Some(None) => "It is too long to list.".to_owned(),
            _ => describe_open_list_order(run.settings()),
        });
        body.clear();
        for entry in entries.flatten().unwrap_or_default() {
            let [g, h, f] = [entry.scores.g, entry.scores.h, entry.scores.f].map(format_decimal);
            body.append_row(&[&entry.point.to_string(), &g, &h, &f], false);
        }
    }
}
