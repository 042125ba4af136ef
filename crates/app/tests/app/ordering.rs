//! Calls take effect in order, whichever finishes first.

use clew::solve::Algorithm;
use clew_app::*;

use crate::browser::*;

const SHORT: &str = "#####\n#S.E#\n#####";
const LONG: &str = "#######\n#S...E#\n#######";

fn open_text(text: &str) -> Command {
    Command::Open(OpenCommand::Text(text.into()))
}

/// Returns a tab for each order of delivery, after `commands` have been called without waiting.
fn call_all(commands: &[Command]) -> [(Tab, Vec<Result<Reply>>); 2] {
    [false, true].map(|is_newest_first| {
        let mut tab = Tab::open("?gallery=cup");
        let ids: Vec<_> = commands.iter().map(|command| tab.call(command.clone())).collect();
        while is_newest_first && !tab.work.is_empty() {
            tab.deliver_work(tab.work.len() - 1);
        }
        tab.settle();
        let replies = ids.iter().map(|id| tab.replies.remove(id).expect("every call is answered")).collect();
        (tab, replies)
    })
}

#[test]
fn later_open_wins() {
    for (tab, replies) in call_all(&[open_file("a.txt", LONG.to_owned()), open_text(SHORT)]) {
        assert_eq!(tab.maze().grid().width(), 5);
        assert!(replies.iter().all(Result::is_ok));
    }
}

#[test]
fn later_open_that_fails_leaves_the_earlier_one() {
    for bad in [open_text("This is no maze."), configure("?gallery=mud&algorithm=jps")] {
        for (tab, replies) in call_all(&[open_file("a.txt", LONG.to_owned()), bad]) {
            assert_eq!((tab.title(), replies[0].is_ok(), replies[1].is_ok()), ("a.txt", true, false));
        }
    }
}

#[test]
fn seek_applies_to_the_maze_that_is_being_opened() {
    for (tab, _) in
        call_all(&[open_file("a.txt", LONG.to_owned()), Command::Playback(PlaybackCommand::Seek(LAST_TICK))])
    {
        assert_eq!((tab.title(), tab.model().tick()), ("a.txt", 4));
    }
}

#[test]
fn later_option_wins_over_a_generators() {
    for (tab, _) in call_all(&[configure("?generate=prim&algorithm=astar"), configure("?algorithm=bfs")]) {
        assert_eq!(tab.app.link().unwrap(), format!("{PAGE}?generate=prim&algorithm=bfs"));
    }
}

#[test]
fn superseded_load_passes_its_options_on() {
    for (tab, _) in
        call_all(&[configure("?generate=prim&width=9&algorithm=astar"), configure("?generate=eller")])
    {
        assert_eq!(tab.app.link().unwrap(), format!("{PAGE}?generate=eller&width=9&algorithm=astar"));
    }
}

#[test]
fn solve_runs_the_maze_that_is_open_at_its_turn() {
    let solve = Command::Solve(Default::default());
    for (_, replies) in
        call_all(&[open_file("a.txt", LONG.to_owned()), solve.clone(), open_text(SHORT), solve])
    {
        let get_cost = |reply: &Result<Reply>| match reply {
            Ok(Reply::Solved(solution)) => solution.route.as_ref().map(|route| route.cost),
            _ => None,
        };
        assert_eq!(replies.iter().map(get_cost).collect::<Vec<_>>(), [None, Some(4.0), None, Some(2.0)]);
    }
}

#[test]
fn slow_load_does_not_delay_or_replace_a_later_choice() {
    let mut tab = Tab::open("?");
    tab.send(configure("?gallery=sketch"));
    tab.send(configure("?gallery=cup"));
    assert_eq!(tab.title(), "The cup");
    tab.settle();
    assert_eq!((tab.title(), tab.error()), ("The cup", None));
}

#[test]
fn option_chosen_during_a_load_stays() {
    let mut tab = Tab::open("?");
    tab.send(configure("?generate=prim&algorithm=astar"));
    tab.run(set_parameter("algorithm", "dijkstra"));
    assert_eq!((tab.title(), tab.model().options().run.algorithm), ("Prim, seed 1", Algorithm::Dijkstra));
}

#[test]
fn cancel_rejects_the_load_and_the_calls_behind_it() {
    let mut tab = Tab::open("?gallery=cup");
    let ids =
        [open_file("a.txt", LONG.to_owned()), configure("?algorithm=bfs")].map(|command| tab.call(command));
    tab.run(Command::Cancel);
    assert!(ids.iter().all(|id| matches!(tab.replies[id], Err(Error::Cancelled))));
    assert_eq!(tab.app.link().unwrap(), format!("{PAGE}?gallery=cup"));
}

#[test]
fn failed_worker_rejects_the_call() {
    let mut tab = Tab::open("?");
    let id = tab.call(open_text(SHORT));
    tab.work.clear();
    tab.update(|app| app.complete(id, Completion::Task(Err(Error::WorkerFailed))));
    assert!(matches!(tab.replies[&id], Err(Error::WorkerFailed)));
}
