//! No view outlives the state that it describes.

use clew::solve::Algorithm;
use clew_app::view_model::*;
use clew_app::*;

use crate::browser::*;

const MAP: &str = "type octile\nheight 4\nwidth 4\nmap\n....\n....\n....\n@...\n";
const SCENARIO: &str =
    "version 1\n0\tm.map\t4\t4\t0\t0\t3\t3\t4.24264069\n0\tm.map\t4\t4\t1\t0\t3\t1\t2.41421356\n";

fn get_outcome(tab: &mut Tab) -> String {
    tab.run(Command::Playback(PlaybackCommand::Seek(LAST_TICK)));
    build_pane_text(&tab.app, 0).outcome
}

#[test]
fn trace_fills_in_when_opened_before_the_run_has_begun() {
    let mut tab = Tab::open("?gallery=cup&algorithm=bfs");
    tab.send(set_parameter("order", "wsen"));
    tab.send(open_dialog(Dialog::Trace));
    assert!(build_trace(&tab.app).unwrap().ticks.is_empty());
    tab.settle();
    assert_eq!(build_trace(&tab.app).unwrap().ticks, 1..=100);
}

#[test]
fn back_closes_the_share_dialog() {
    let mut tab = Tab::open("?gallery=cup");
    tab.run(configure("?gallery=mud"));
    tab.run(open_dialog(Dialog::Share));
    tab.go(-1);
    assert_eq!(build_dialog(&tab.app).open, None);
}

#[test]
fn lesson_card_ends_with_a_change_of_options_endpoints_or_tiles() {
    let changes: [fn(&mut Tab); 3] = [
        |tab| tab.run(set_parameter("algorithm", "dfs")),
        |tab| tab.run(configure("?start=3,3")),
        |tab| tab.toggle_wall(3, 3),
    ];
    for change in changes {
        let mut tab = Tab::open("?");
        tab.run(Command::Open(OpenCommand::Lesson(0)));
        tab.run(set_parameter("labels", "none"));
        assert_eq!(build_dialog(&tab.app).lesson, Some(0));
        change(&mut tab);
        assert_eq!(build_dialog(&tab.app).lesson, None);
    }
}

#[test]
fn notices_end_when_they_stop_being_true() {
    let mut tab = Tab::open("?gallery=rocks&algorithm=jps");
    tab.run(configure("?gallery=mud"));
    assert!(tab.notices()[0].ends_with("Switched to A*."));
    tab.run(set_parameter("algorithm", "bfs"));
    assert_eq!(tab.notices(), [""; 0]);
    tab.run(configure("?generate=prim&width=40"));
    assert_eq!(tab.notices().len(), 1);
    tab.run(resize("", 21, 21));
    assert_eq!(tab.notices(), [""; 0]);
}

#[test]
fn error_ends_with_the_next_change() {
    let changes: [fn(&mut Tab); 3] =
        [|tab| tab.run(set_parameter("algorithm", "dfs")), |tab| tab.toggle_wall(3, 3), |tab| tab.go(-1)];
    for change in changes {
        let mut tab = Tab::open("?gallery=cup");
        tab.run(configure("?gallery=mud"));
        tab.run(set_parameter("algorithm", "jps"));
        tab.run(Command::Playback(PlaybackCommand::Step(1)));
        assert!(tab.error().is_some());
        change(&mut tab);
        tab.settle();
        assert_eq!(tab.error(), None);
    }
}

#[test]
fn comparison_names_its_options_and_has_a_row_for_the_second_pane() {
    let mut tab =
        Tab::open("?gallery=cup&algorithm=astar&ties=oldest&versus=astar&versus.diagonals=no-corner-cutting");
    tab.run(open_dialog(Dialog::Comparison));
    let view = build_comparison(&tab.app).unwrap();
    assert!(view.options.contains("ties: oldest"), "{}", view.options);
    let rows = view.rows.iter().filter(|row| row.title.starts_with("A*"));
    let costs: Vec<_> = rows.map(|row| (&row.title[..], &row.cost[..])).collect();
    assert_eq!(costs, [("A*", "53"), ("A* · diagonals: no corner cutting", "42.46")]);
}

#[test]
fn race_never_becomes_an_algorithm_against_itself() {
    for (link, command) in [
        ("?algorithm=astar&versus=tremaux", set_parameter("view", "underground")),
        ("?algorithm=right-hand&versus=astar", set_parameter("view", "underground")),
        ("?algorithm=bfs&versus=astar", set_parameter("view", "underground")),
        ("?algorithm=astar&versus=tremaux", Command::ShowResult(Algorithm::Tremaux)),
        ("?algorithm=jps&versus=astar", configure("?gallery=mud")),
    ] {
        let mut tab = Tab::open(link);
        tab.run(command);
        let panes = tab.model().options().panes();
        assert_eq!(tab.error(), None);
        assert_ne!(panes[0].algorithm, panes[1].algorithm, "{link}");
    }
}

#[test]
fn two_shortest_costs_name_their_move_rules() {
    let tab =
        Tab::open("?gallery=cup&algorithm=astar&versus=astar&versus.diagonals=no-corner-cutting&tick=end");
    assert_eq!(
        build_pane_text(&tab.app, 0).outcome,
        "Route found. Cost 53, the shortest possible without diagonals."
    );
    assert!(
        build_pane_text(&tab.app, 1)
            .outcome
            .starts_with("Route found. Cost 42.46, the shortest possible with diagonals")
    );
}

#[test]
fn scenario_settings_apply_at_once_and_end_with_the_map() {
    for reloads in [false, true] {
        let mut tab = Tab::open("?");
        tab.run(open_file("m.map", MAP.to_owned()));
        tab.run(open_file("m.map.scen", SCENARIO.to_owned()));
        assert_eq!(get_outcome(&mut tab), "Route found. Cost 4.24, the shortest possible.");
        tab.run(Command::ShowScenarioEntry(1));
        if reloads {
            tab.reload();
        }
        assert_eq!(get_outcome(&mut tab), "Route found. Cost 2.41, the shortest possible.");
        tab.run(open_dialog(Dialog::Scenario));
        assert_eq!(build_scenario(&tab.app).unwrap().rows.len(), 2);
        tab.run(configure("?gallery=cup"));
        assert_eq!(tab.app.link().unwrap(), format!("{PAGE}?gallery=cup"));
    }
}

#[test]
fn scenario_for_another_map_of_the_same_size_is_refused() {
    let mut tab = Tab::open("?");
    tab.run(open_file("other.map", MAP.replace("....\n....\n....", "....\n.@@.\n....")));
    let reply = tab.await_call(open_file("m.map.scen", SCENARIO.to_owned()));
    assert!(matches!(reply, Err(Error::Core(clew::Error::Scenario(_)))), "{reply:?}");
    assert!(!build_dialog(&tab.app).has_scenario);
}
