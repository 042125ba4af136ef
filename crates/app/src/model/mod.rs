//! The open maze with its options, its runs and the playhead.

mod change;
mod playback;
mod run_set;

pub(crate) use change::BaseOptions;
use clew::maze::Maze;
use clew::run::Run;
use clew::solve::Settings;
use clew_render::{Visibility, WallStyle};
pub(crate) use playback::Playback;
pub use playback::{LAST_TICK, PlaybackCommand};
pub(crate) use run_set::RunSet;

use crate::options::{DisplayParameter, Options, Parameter, Speed};
use crate::{Document, Notice, Result};

/// The speeds that the faster and slower keys step through, in ticks per second.
const SPEED_STEPS: [f64; 11] = [1.0, 2.0, 5.0, 10.0, 30.0, 100.0, 1e3, 1e4, 1e5, 1e6, f64::INFINITY];

/// What the panes show.
pub struct Model {
    pub(crate) document: Document,
    pub(crate) options: Options,
    pub(crate) runs: RunSet,
    pub(crate) playback: Playback,
    /// They explain the last change of options, so the next one clears them.
    pub(crate) notices: Vec<Notice>,
    /// The number of times that the document has been replaced.
    pub(crate) open_count: u32,
    /// The first pane's settings from before a scenario imposed its own.
    settings_before_scenario: Option<Settings>,
}

impl Model {
    pub(crate) fn new(document: Document) -> Self {
        let mut model = Self {
            document,
            options: Options::default(),
            runs: RunSet::default(),
            playback: Playback::default(),
            notices: Vec::new(),
            open_count: 0,
            settings_before_scenario: None,
        };
        model.sync_runs();
        model
    }

    /// Returns the open maze.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Returns the current options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Returns 2 in a race, and otherwise 1.
    pub fn pane_count(&self) -> usize {
        1 + usize::from(self.options.versus.is_some())
    }

    /// Returns the run of the pane with index `pane`, once its tick 0 is recorded.
    pub fn run(&self, pane: usize) -> Option<&Run> {
        self.runs.get(pane).filter(|run| run.is_tick_available(0))
    }

    /// Returns the tick that is shown.
    pub fn tick(&self) -> u32 {
        self.playback.target_tick.min(self.runs.last_tick())
    }

    /// Returns the end of the timeline: what every pane has recorded, or the longest run once all have ended.
    pub fn last_tick(&self) -> u32 {
        self.runs.last_tick()
    }

    /// Returns `true` if every run is recorded to its end.
    pub fn is_recorded(&self) -> bool {
        self.runs.is_complete()
    }

    /// Returns `true` if the playhead is at the end, or will be once that is recorded.
    pub fn is_at_end(&self) -> bool {
        self.playback.target_tick == LAST_TICK || self.is_recorded() && self.tick() == self.last_tick()
    }

    /// Returns `true` if the playhead is moving.
    pub fn is_playing(&self) -> bool {
        self.playback.is_playing
    }

    /// Returns `true` if the user prefers reduced motion, so that nothing plays by itself.
    pub fn is_motion_reduced(&self) -> bool {
        self.playback.is_motion_reduced
    }

    /// Returns `true` if time changes what is shown.
    pub fn is_animating(&self) -> bool {
        self.playback.is_playing || self.playback.robot_progress.is_some() || self.playback.is_replaying()
    }

    /// Returns `true` if the maze is drawn as cells with thin walls, when no image is under it.
    pub fn has_thin_walls(&self) -> bool {
        let style = self.options.display.wall_style;
        self.document.is_lattice
            && (style == WallStyle::ThinWalls || style == WallStyle::Auto && self.document.has_thin_walls)
    }

    /// Returns the notices about the options, and then those about the maze.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.notices.iter().chain(&self.document.notices)
    }

    /// Returns a link to `page` that reopens this maze with these options, at this tick if `with_tick`.
    ///
    /// # Errors
    /// If the link would be too long.
    pub(crate) fn link(&self, page: &str, with_tick: bool) -> Result<String> {
        let mut pairs = self.options.to_pairs();
        if with_tick && self.tick() > 0 {
            pairs.push(("tick".into(), self.tick().to_string()));
        }
        self.document.format_link(page, pairs)
    }

    /// Restarts the runs that belong to another maze or other settings.
    pub(crate) fn sync_runs(&mut self) {
        self.runs.sync(self.document.maze_revision, &self.options.panes());
    }

    /// Returns the maze for an edit. Afterwards, call [`finish_edit`](Self::finish_edit).
    pub(crate) fn edit_maze(&mut self) -> &mut Maze {
        // The runs share the grid, which would otherwise be copied.
        self.runs.clear_keeping_routes(self.is_at_end());
        self.document.maze_mut()
    }

    /// Starts the runs on the edited maze, and shows their routes.
    pub(crate) fn finish_edit(&mut self) {
        self.adapt_options();
        self.seek(LAST_TICK);
    }

    fn adapt_options(&mut self) {
        let notices = self.options.adapt_to(self.document.maze().grid(), &[]);
        if !notices.is_empty() {
            self.notices = notices;
        }
        self.sync_runs();
    }

    /// Pauses at `tick`, and resumes a recording that was cancelled.
    pub(crate) fn seek(&mut self, tick: u32) {
        self.runs.is_halted = false;
        self.playback.seek(tick);
    }

    /// Pauses, and stops recording until the next seek.
    pub(crate) fn halt(&mut self) {
        self.seek(self.tick());
        self.runs.is_halted = true;
    }

    /// Records about `budget` units of work, and returns `true` if there was any.
    pub(crate) fn advance_recording(&mut self, budget: u32) -> Result<bool> {
        self.runs.advance(self.document.maze(), budget).inspect_err(|_| {
            self.runs.clear_keeping_routes(false);
            self.halt();
        })
    }

    /// Returns `true` if the target tick is recorded, or recording has been stopped.
    pub(crate) fn has_target_tick(&self) -> bool {
        self.runs.is_halted || self.runs.is_tick_available(self.playback.target_tick)
    }

    /// Returns the ticks per second: as set, or such that the run takes 5 to 16 seconds.
    fn speed(&self) -> f64 {
        let tick_count = f64::from(self.last_tick());
        match self.options.display.speed {
            Speed::Auto => (tick_count / (tick_count / 30.0).clamp(5.5, 16.0)).max(1.0),
            Speed::TicksPerSecond(speed) => speed,
        }
    }

    pub(crate) fn advance_time(&mut self, seconds: f64) {
        let walks_route = self.options.display.visibility == Visibility::Above;
        self.playback.advance_time(seconds, self.speed(), &self.runs, walks_route);
    }

    pub(crate) fn dispatch_playback(&mut self, command: PlaybackCommand) {
        match command {
            PlaybackCommand::Toggle if self.is_playing() => self.seek(self.tick()),
            PlaybackCommand::Play | PlaybackCommand::Toggle => {
                self.seek(if self.is_recorded() && self.is_at_end() { 0 } else { self.tick() });
                self.playback.is_playing = true;
            }
            PlaybackCommand::Pause => self.seek(self.tick()),
            PlaybackCommand::Seek(tick) => self.seek(tick),
            PlaybackCommand::Step(tick_count) => {
                // Steps accumulate even while the recording lags behind them.
                let from = if self.is_at_end() { self.tick() } else { self.playback.target_tick };
                self.seek(i64::from(from).saturating_add(tick_count).clamp(0, LAST_TICK.into()) as u32);
            }
            PlaybackCommand::NextDecision => self.seek(self.runs.next_decision_tick(self.tick())),
            PlaybackCommand::Faster => {
                self.set_speed(SPEED_STEPS.iter().find(|&&speed| speed > self.speed()))
            }
            PlaybackCommand::Slower => {
                self.set_speed(SPEED_STEPS.iter().rfind(|&&speed| speed < self.speed()))
            }
            PlaybackCommand::SkipReplay => self.playback.start_replay(None),
            PlaybackCommand::SetReducedMotion(is_reduced) => self.playback.is_motion_reduced = is_reduced,
        }
    }

    fn set_speed(&mut self, speed: Option<&f64>) {
        if let Some(&speed) = speed {
            self.options.set(Parameter::Display(DisplayParameter::Speed(Speed::TicksPerSecond(speed))));
        }
    }
}
