//! The playhead. Playing, stepping and scrubbing only ever choose a tick.

use clew::generate::GenerationRecording;
use clew_render::GenerationFrame;

use super::RunSet;

/// The tick that stands for the end of a run of any length.
pub const LAST_TICK: u32 = u32::MAX;

/// A command of the playback bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaybackCommand {
    /// Plays, from tick 0 if the playhead is at the end.
    Play,
    /// Pauses.
    Pause,
    /// Plays if paused, and pauses if playing.
    Toggle,
    /// Pauses this many ticks later, or earlier if negative.
    Step(i64),
    /// Pauses at this tick.
    Seek(u32),
    /// Pauses at the next junction or change of course, in the first pane that has not ended.
    NextDecision,
    /// Selects the next higher speed.
    Faster,
    /// Selects the next lower speed.
    Slower,
    /// Ends the replay of a maze's generation.
    SkipReplay,
    /// Reports the user's `prefers-reduced-motion` setting.
    SetReducedMotion(bool),
}

#[derive(Default)]
pub(crate) struct Playback {
    /// The requested tick, which may lie beyond what is recorded.
    pub target_tick: u32,
    pub is_playing: bool,
    pub is_motion_reduced: bool,
    /// The fraction of the route that the robot has walked, during the closing animation.
    pub robot_progress: Option<f64>,
    /// The fraction of a tick that has elapsed since the last whole one.
    tick_remainder: f64,
    /// The recording of the maze's generation, and the fraction of it that has been shown.
    replay: Option<(GenerationRecording, f64)>,
}

impl Playback {
    pub fn seek(&mut self, tick: u32) {
        *self = Self { target_tick: tick, is_motion_reduced: self.is_motion_reduced, ..Self::default() };
    }

    pub fn start_replay(&mut self, recording: Option<GenerationRecording>) {
        self.replay = recording.map(|recording| (recording, 0.0));
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    pub fn replay_frame(&self) -> Option<GenerationFrame<'_>> {
        let (recording, fraction) = self.replay.as_ref()?;
        Some(GenerationFrame { recording, step: (f64::from(recording.step_count) * fraction) as u32 })
    }

    /// Advances by `seconds` at `speed` ticks per second. With `walks_route`, the robot then walks the route.
    pub fn advance_time(&mut self, seconds: f64, speed: f64, runs: &RunSet, walks_route: bool) {
        if let Some((recording, fraction)) = &mut self.replay {
            *fraction += seconds / (f64::from(recording.step_count) / 60.0).clamp(2.0, 8.0);
            self.replay.take_if(|(_, fraction)| *fraction >= 1.0);
        } else if let Some(fraction) = self.robot_progress {
            let duration = (f64::from(runs.max_move_count().unwrap_or(0)) / 25.0).clamp(1.2, 4.0);
            self.robot_progress = Some(fraction + seconds / duration).filter(|&fraction| fraction < 1.0);
        } else if self.is_playing {
            let elapsed =
                if speed.is_finite() { self.tick_remainder + seconds * speed } else { LAST_TICK.into() };
            self.tick_remainder = elapsed.fract();
            // The playhead waits for the recording, and never moves back.
            let limit = runs.last_tick().max(self.target_tick);
            self.target_tick = self.target_tick.saturating_add(elapsed as u32).min(limit);
            if runs.is_complete() && self.target_tick >= runs.last_tick() {
                let is_animated = walks_route && !self.is_motion_reduced && runs.max_move_count().is_some();
                (self.is_playing, self.robot_progress) = (false, is_animated.then_some(0.0));
            }
        }
    }
}
