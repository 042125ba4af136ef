//! Short lessons, each with a link that opens its run.

use crate::options::{MazeSource, Options, Request};
use crate::{Model, Origin};

/// A point about solving mazes, and the run that makes it.
#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The point, in a few words.
    pub title: &'static str,
    /// A few sentences. Every number in them comes from the run.
    pub text: &'static str,
    /// Link parameters.
    pub link: &'static str,
}

impl Lesson {
    /// Returns `true` if `model` shows this lesson's maze and runs, so that its text is true.
    pub(crate) fn matches(&self, model: &Model) -> bool {
        let (Origin::Gallery(name), false) = (&model.document.origin, model.document.has_moved_endpoints)
        else {
            return false;
        };
        Request::from_link(self.link).is_ok_and(|request| {
            matches!(request.source, Some(MazeSource::Gallery(entry)) if entry.name == *name)
                && request.apply_to(Options::default()).panes() == model.options.panes()
        })
    }
}

/// The lessons, in the order to take them.
pub const LESSONS: &[Lesson] = &[
    Lesson {
        title: "A hand on the wall is not enough",
        text: "Keep a hand on the wall and you see every side of that wall, and of no other. This exit is on \
               an island, so after 374 steps the right hand is about to start its round again. Trémaux marks \
               where it has been, lets go of the wall, and arrives in 443.",
        link: "gallery=island&algorithm=right-hand&versus=tremaux&play=1",
    },
    Lesson {
        title: "No passage more than twice",
        text: "Trémaux chalks a passage each time he walks it, and never enters one with two marks. That \
               bounds the worst case, which is this one: there is no way out. After 478 steps he is back at \
               the start, having walked every passage he could reach once in each direction.",
        link: "gallery=no-route&algorithm=tremaux-passages&play=1",
    },
    Lesson {
        title: "Winding corridors blind A*",
        text: "A* prefers tiles that look close to the exit, but here the route keeps leading away from it. \
               A* explores 613 tiles, where a search with no heuristic at all explores 617. Trémaux commits \
               to one corridor at a time, happens to choose well, and explores 303.",
        link: "gallery=winding&algorithm=astar&versus=tremaux&play=1",
    },
    Lesson {
        title: "Trémaux's luck can run out",
        text: "The same race in a maze of the same kind goes the other way. The heuristic still barely \
               helps: A* explores 230 tiles, against 249 without it. But Trémaux passes the right turning \
               and explores 373 of the 375. In corridors, neither method is always ahead.",
        link: "gallery=classic&algorithm=astar&versus=tremaux&play=1",
    },
    Lesson {
        title: "On open ground A* wins by far",
        text: "With few walls in the way, the distance to the exit is a good guess at the cost of getting \
               there. A* explores 190 tiles and finds a shortest route, of 47 moves. Trémaux cannot tell \
               where the exit lies: it explores 990 tiles, and its route takes 335 moves.",
        link: "gallery=rocks&algorithm=astar&versus=tremaux&play=1",
    },
    Lesson {
        title: "Four ways or eight",
        text: "What is shortest depends on which moves are allowed. Going only north, east, south and west, \
               the way round the cup costs 53. A diagonal move does the work of two straight ones for about \
               1.41, which brings the cost down to 42.46. Each route is the best under its own rules.",
        link: "gallery=cup&algorithm=astar&versus=astar&versus.diagonals=no-corner-cutting&play=1",
    },
    Lesson {
        title: "Quick, but not shortest",
        text: "A* is sure of a shortest route only if its heuristic never guesses too high. Twice the \
               diagonal distance does, so the second search rushes at the exit. It explores 49 tiles instead \
               of 144, and pays with a route that costs 44.8 instead of 40.56.",
        link: "gallery=rocks&algorithm=astar&diagonals=no-corner-cutting\
               &versus=astar&versus.heuristic=diagonal&versus.weight=2&play=1",
    },
    Lesson {
        title: "Mud fools breadth-first search",
        text: "Breadth-first search counts moves and ignores what they cost. It wades straight through the \
               bog in 36 moves, at a cost of 144. Dijkstra's algorithm always takes the cheapest tile next, \
               so it goes round: 54 moves, at a cost of 54.",
        link: "gallery=mud&algorithm=bfs&versus=dijkstra&play=1",
    },
];
