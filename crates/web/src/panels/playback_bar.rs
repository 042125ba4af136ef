//! The playback buttons, the timeline and the speed menu.

use clew_app::options::values::RawParameter;
use clew_app::options::{Parameter, Speed};
use clew_app::view_model::{PlaybackView, build_playback};
use clew_app::{App, Command, LAST_TICK, PlaybackCommand};

use super::Panel;
use crate::dispatcher::Dispatcher;
use crate::dom::{ElementHandle, Memo, element_by_id};

pub struct PlaybackBarPanel {
    play_button: ElementHandle,
    timeline: ElementHandle,
    counter: ElementHandle,
    speed_menu: ElementHandle,
    view: Memo<PlaybackView>,
    speed: Memo<Speed>,
}

impl PlaybackBarPanel {
    pub fn new(dispatcher: &Dispatcher) -> Self {
        let bind = |id, command| dispatcher.bind_button(id, Command::Playback(command));
        bind("seek-start", PlaybackCommand::Seek(0));
        bind("step-back", PlaybackCommand::Step(-1));
        bind("step-forward", PlaybackCommand::Step(1));
        bind("next-decision", PlaybackCommand::NextDecision);
        bind("seek-end", PlaybackCommand::Seek(LAST_TICK));
        let (timeline, speed_menu) = (element_by_id("timeline"), element_by_id("speed"));
        dispatcher.bind_field(&timeline, "input", |slider| {
            Ok(Command::Playback(PlaybackCommand::Seek(
                RawParameter { name: "tick", value: &slider.value() }.parse_u32()?,
            )))
        });
        dispatcher.bind_field(&speed_menu, "change", |menu| {
            Ok(Command::SetParameter(Parameter::parse("speed", &menu.value())?))
        });
        Self {
            play_button: bind("play", PlaybackCommand::Toggle),
            timeline,
            counter: element_by_id("tick-counter"),
            speed_menu,
            view: Memo::default(),
            speed: Memo::default(),
        }
    }
}

impl Panel for PlaybackBarPanel {
    fn render(&mut self, app: &App) {
        let Some(view) = self.view.update(build_playback(app)) else { return };
        let (label, icon) = if view.is_playing { ("Pause", "#icon-pause") } else { ("Play", "#icon-play") };
        self.play_button.set_attribute("aria-label", label).find("use").set_attribute("href", icon);
        self.timeline.set_attribute("max", &view.last_tick.to_string()).set_value(&view.tick.to_string());
        self.counter.set_text(&view.counter);
        if let Some(speed) = self.speed.update(view.speed).map(Speed::to_string) {
            // A speed that the menu lacks is shown in an extra option.
            let custom = element_by_id("custom-speed");
            custom.set_visible(false).set_attribute("value", "");
            if self.speed_menu.set_value(&speed).value() != speed {
                custom.set_visible(true).set_attribute("value", &speed).set_text(&format!("{speed} / s"));
                self.speed_menu.set_value(&speed);
            }
        }
    }
}
