use clew::solve::Status;
use clew_app::*;

use crate::browser::*;

#[test]
fn auto_speed_plays_a_run_in_5_to_20_seconds() {
    for entry in gallery::ENTRIES {
        for algorithm in ["tremaux", "astar"] {
            let (mut tab, mut seconds) =
                (Tab::open(&format!("?gallery={}&algorithm={algorithm}&play=1", entry.name)), 0.0);
            while tab.model().is_playing() {
                tab.app.advance_time(0.016);
                seconds += 0.016;
            }
            assert_eq!(tab.model().tick(), tab.model().last_tick());
            assert!(
                (5.0..20.0).contains(&seconds) || tab.model().last_tick() < 6,
                "{}: {seconds} s",
                entry.name
            );
        }
    }
}

#[test]
fn robot_walks_the_route_only_above_ground() {
    for (view, walks) in [("above", true), ("underground", false)] {
        let mut tab = Tab::open(&format!("?gallery=garden&view={view}&speed=instant&play=1"));
        tab.app.advance_time(0.016);
        assert_eq!(
            (tab.model().is_playing(), tab.model().is_animating(), tab.model().tick()),
            (false, walks, 622)
        );
    }
}

#[test]
fn playback_waits_for_the_recording_which_resumes_after_cancel() {
    let mut tab = Tab::open("?");
    tab.send(configure("?gallery=large&speed=instant&play=1"));
    (0..3).for_each(|_| assert_eq!(tab.app.advance_jobs(100), JobStatus::Visible));
    tab.app.advance_time(0.016);
    assert!(tab.model().is_playing() && tab.model().tick() < 200 && tab.app.is_up_to_date());
    tab.run(Command::Cancel);
    assert!(!tab.model().is_recorded());
    tab.run(Command::Playback(PlaybackCommand::Seek(LAST_TICK)));
    assert_eq!(tab.model().run(0).unwrap().state(tab.model().tick()).status, Status::Found);
}

#[test]
fn ending_a_race_keeps_the_tick() {
    let mut tab = Tab::open("?gallery=garden&versus=astar&tick=120");
    tab.run(Command::ToggleRace);
    assert_eq!((tab.model().pane_count(), tab.model().tick()), (1, 120));
}

#[test]
fn next_decision_follows_the_second_pane_after_the_first_has_ended() {
    let list_decisions = |link| {
        let mut tab = Tab::open(link);
        [(); 5].map(|()| {
            tab.run(Command::Playback(PlaybackCommand::NextDecision));
            tab.model().tick()
        })
    };
    let expected = list_decisions("?gallery=wrong-turn&tick=100");
    assert!(expected[4] > 105);
    assert_eq!(list_decisions("?gallery=wrong-turn&algorithm=astar&versus=tremaux&tick=100"), expected);
}
